"""Corpora in JSON Lines, ours or Annif's, and JSON files of one record or many."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO, Any, NamedTuple

import orjson

from lexrubric.document import Document, Failure, Source
from lexrubric.errors import InputError
from lexrubric.messages import log
from lexrubric.readers import limits
from lexrubric.readers.corpora.nesting import KeyedRecords
from lexrubric.readers.decoding import decode, text_lines
from lexrubric.readers.origin import Columns, Origin


def read_json(
    stream: IO[bytes], head: str, encoding: str, origin: Origin, columns: Columns
) -> Iterator[Document | Failure]:
    records = KeyedRecords(columns)
    if not _is_one_value(head.lstrip(), origin.id):
        plain = encoding == "utf-8" and ("\n" in head or "\r" not in head)
        lines = iter(partial(stream.readline, limits.FILE_BYTES), b"") if plain else text_lines(stream, encoding)
        yield from _read_lines(lines, origin, records)
        return
    text = decode(limits.read_whole(stream))
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        value = _lenient(text, f"not valid JSON at line {error.lineno}. Mend it, or write one record a line.")
    if value == []:
        raise _no_records()
    yield from records.documents(value, origin.id, origin.source, whole_file=True)


def _is_one_value(head: str, name: str) -> bool:
    first, _, rest = head.partition("\n")
    if rest.startswith('{"') and first.strip() != "[" and not first.rstrip().endswith(("},", "[")):
        return False
    if name.lower().endswith(".json") and not head.startswith("{"):
        return True
    if head.startswith("[") or not rest.strip():
        return head.startswith("[") or (name.lower().endswith(".json") and first.rstrip().endswith("}"))
    return first.startswith("{") and not first.rstrip().endswith("}") and ".jsonl" not in name.lower()


class RecordLine(NamedTuple):
    """A line that is not blank. Any process can read it."""

    text: str | bytes
    number: int
    name: str
    file: Source
    records: KeyedRecords

    def documents(self) -> Iterable[Document | Failure]:
        id, source = f"{self.name}:{self.number}", self.file.at(f"line {self.number}")
        try:
            record = orjson.loads(self.text)
        except orjson.JSONDecodeError:
            try:
                text = self.text if isinstance(self.text, str) else decode(self.text)
                record = _lenient(text, "not valid JSON. Mend or remove the line.")
            except InputError as error:
                return [Failure.of(error, id, source)]
        return self.records.documents(record, id, source, whole_file=False)


def _is_blank(line: str | bytes) -> bool:
    if line[:1] in ("{", b"{"):
        return False
    return not (line if isinstance(line, str) else line.decode("utf-8-sig", "replace")).strip()


def _read_lines(lines: Iterable[Any], origin: Origin, records: KeyedRecords) -> Iterator[Any]:
    found, blanks, first_blank = False, 0, ""
    for number, text in enumerate(lines, 1):
        if len(text) >= limits.FILE_BYTES:
            raise limits.too_large(f"line {number} is longer")
        if _is_blank(text):
            blanks, first_blank = blanks + 1, first_blank or origin.source.at(f"line {number}")
            continue
        found, line = True, RecordLine(text, number, origin.id, origin.source, records)
        yield from (line,) if origin.half_read else line.documents()
    if not found:
        raise _no_records()
    if blanks:
        more = f", like {blanks - 1} more" if blanks > 1 else ""
        log.warning("%s: blank%s, and skipped. Remove blank lines to end this message.", first_blank, more)


def _lenient(text: str, refusal: str) -> Any:
    """What other programs write and orjson refuses: NaN, raw control characters, half a surrogate pair."""
    import json

    try:
        record = json.loads(text, strict=False, parse_constant=lambda _: None)
        return orjson.loads(json.dumps(record, ensure_ascii=False).encode(errors="replace"))
    except (ValueError, RecursionError) as error:
        raise InputError(refusal, code="bad-record") from error


def _no_records() -> InputError:
    return InputError("holds no records. Check that it was saved whole.", code="empty")
