"""JSON Lines: one line a document."""

from collections.abc import Iterable
from typing import Any, BinaryIO

import orjson

from lexrubric.document import Failure, Result


def as_record(result: Result) -> dict[str, Any]:
    """The result as orjson takes it: the values inside stay dataclasses."""
    document = result.document
    record: dict[str, Any] = {"id": document.id, "lang": document.lang, "title": document.title}
    found = {"concepts": result.concepts, "catchphrases": result.catchphrases, "matches": result.matches}
    optional = {"date": document.date, "identifier": document.identifier, "notes": document.notes or None}
    optional |= {"model": result.model, "thesaurus": result.thesaurus}
    if all(value is None for value in found.values()):
        record["text"] = document.text
    return record | {key: value for key, value in (optional | found).items() if value is not None}


def write_jsonl(results: Iterable[Result | Failure], stream: BinaryIO) -> None:
    for result in results:
        if isinstance(result, Result):
            stream.write(orjson.dumps(as_record(result), option=orjson.OPT_APPEND_NEWLINE))
