"""JSON Lines, with one line a document, and JSON, with the same records as one array."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, BinaryIO

import orjson

from lexrubric.document import Document, Failure, Result
from lexrubric.writers.formats import Kind, Outcomes, kept_row

_OPTIONS = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY


@dataclass(frozen=True, slots=True, repr=False)
class Encoded(Result):
    """A result that is already its line. Its document keeps only what messages and resuming need."""

    line: bytes = b""


def encoded(result: Result) -> Encoded:
    return Encoded(names_only(result.document), line=_line(result))


def names_only(document: Document) -> Document:
    return Document("", id=document.id, source=document.source, notes=document.notes)


def as_record(outcome: Result | Failure) -> dict[str, Any]:
    record = outcome.to_dict()
    if (row := kept_row(outcome)) is not None:
        record["columns"] = dict(zip(row.table.header, row.cells, strict=False))
    return record


def has_line(outcome: Result | Failure) -> bool:
    """A failure is written only where the user asked for every row of a table back."""
    return isinstance(outcome, Result) or kept_row(outcome) is not None


def write_jsonl(outcomes: Outcomes, stream: BinaryIO, kind: Kind | None = None) -> None:
    for line in _lines(outcomes, stream.isatty()):
        stream.write(line)


def write_json(outcomes: Outcomes, stream: BinaryIO, kind: Kind) -> None:
    stream.write(b"[\n")
    for at, line in enumerate(_lines(outcomes, stream.isatty())):
        stream.write((b"," if at else b" ") + line)
    stream.write(b"]\n")


def _line(outcome: Result | Failure) -> bytes:
    return orjson.dumps(as_record(outcome), option=_OPTIONS)


def _lines(outcomes: Outcomes, on_terminal: bool) -> Iterator[bytes]:
    for outcome in filter(has_line, outcomes):
        line = outcome.line if isinstance(outcome, Encoded) else _line(outcome)
        if on_terminal:  # JSON escapes only the first block of control characters
            line = re.sub("[\x7f-\x9f]", lambda match: f"\\u{ord(match[0]):04x}", line.decode()).encode()
        yield line
