"""Documents and results as bytes: JSON for the disk, and a quick pickle for a cluster's connections."""

import datetime
import io
import pickle
from collections.abc import Sequence
from dataclasses import fields, is_dataclass, replace
from operator import attrgetter
from typing import Any
from urllib.parse import quote, unquote

import orjson

from lexrubric import document
from lexrubric.document import Failure, Result, Source
from lexrubric.readers.corpora.rows import Row, Table
from lexrubric.writers.jsonl import Encoded


def _source(name: str, place: str, file: str) -> Source:
    """The path is kept quoted, since one that is not UTF-8 has surrogates, which JSON does not take."""
    return Source(name, place, unquote(file, errors="surrogatepass"))


# For each type, the arguments from which a value is made again.
_FIELDS: dict[type, Any] = {
    kind: attrgetter(*(field.name for field in fields(kind)))
    for kind in (*vars(document).values(), Table, Encoded)
    if isinstance(kind, type) and is_dataclass(kind)
} | {
    Source: lambda source: (source.name, source.place, quote(source.file, errors="surrogatepass")),
    Row: lambda row: (Source(row.name, row.place, row.file), row.table, row.cells),
    datetime.date: attrgetter("year", "month", "day"),
    datetime.datetime: attrgetter("year", "month", "day", "hour", "minute", "second", "microsecond"),
}
_MAKERS: dict[str, Any] = {kind.__name__: kind for kind in _FIELDS} | {"Row": Row.keeping, "Source": _source}
_TAG_ALL = orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_PASSTHROUGH_SUBCLASS | orjson.OPT_PASSTHROUGH_DATETIME


def to_line(outcome: Result | Failure) -> bytes:
    return orjson.dumps(outcome, _tagged, _TAG_ALL | orjson.OPT_APPEND_NEWLINE)


def from_line(line: bytes) -> Result | Failure:
    return _restored(orjson.loads(line))


def with_text(outcome: Result | Failure, text: str) -> Result | Failure:
    return replace(outcome, document=replace(outcome.document, text=text)) if isinstance(outcome, Result) else outcome


def pickled(items: Sequence[object]) -> bytes:
    """Left to itself, pickle restores a frozen dataclass with slots field by field, several times as slowly."""
    pickler = pickle.Pickler(packed := io.BytesIO())
    pickler.dispatch_table = dict.fromkeys(
        _FIELDS, lambda value: (_MAKERS[type(value).__name__], _FIELDS[type(value)](value))
    )
    pickler.dump(items)
    return packed.getvalue()


def _tagged(value: Any) -> Any:
    kind = type(value)
    if kind in _FIELDS:
        return {kind.__name__: _FIELDS[kind](value)}
    return str(value) if isinstance(value, str) else value.item()  # a NumPy value


def _restored(value: Any) -> Any:
    if isinstance(value, dict):
        ((name, values),) = value.items()
        return _MAKERS[name](*map(_restored, values))
    return tuple(map(_restored, value)) if isinstance(value, list) else value
