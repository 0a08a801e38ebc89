"""JSON Lines: one line a document."""

import re
from typing import Any, BinaryIO

import orjson

from lexrubric.document import Result, Suggestion
from lexrubric.writers.formats import Kind, Outcomes

_OPTIONS = orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY


def as_record(result: Result) -> dict[str, Any]:
    """The result as orjson takes it: catchphrases and matches stay dataclasses."""
    document = result.document
    record: dict[str, Any] = {"id": document.id, "lang": document.lang, "title": document.title}
    if result.concepts is None and result.catchphrases is None and result.matches is None:
        record["text"] = document.text
    for key, value in (
        ("date", document.date),
        ("identifier", document.identifier),
        ("notes", document.notes or None),
        ("model", result.model),
        ("thesaurus", result.thesaurus),
        ("concepts", result.concepts and [_concept(concept) for concept in result.concepts]),
        ("catchphrases", result.catchphrases),
        ("matches", result.matches),
    ):
        if value is not None:
            record[key] = value
    return record


def _concept(concept: Suggestion) -> dict[str, Any]:
    """Spelled out, since orjson takes twice as long over a dataclass with slots, and a large batch has millions."""
    evidence = [{"field": e.field, "start": e.start, "end": e.end, "text": e.text} for e in concept.evidence]
    return {"id": concept.id, "uri": concept.uri, "label": concept.label, "score": concept.score, "evidence": evidence}


def write_jsonl(outcomes: Outcomes, stream: BinaryIO, kind: Kind | None = None) -> None:
    on_terminal = stream.isatty()
    for result in outcomes:
        if isinstance(result, Result):
            line = orjson.dumps(as_record(result), option=_OPTIONS)
            if on_terminal:  # JSON escapes only the first block of control characters
                line = re.sub("[\x7f-\x9f]", lambda match: f"\\u{ord(match[0]):04x}", line.decode()).encode()
            stream.write(line)
