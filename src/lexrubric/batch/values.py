"""Documents and results as bytes: JSON for the disk, and a quick pickle for a cluster's connections."""

import io
import pickle
from collections.abc import Sequence
from dataclasses import fields, replace
from operator import attrgetter
from typing import Any

import orjson

from lexrubric.document import Catchphrase, Document, Evidence, Failure, Match, Result, Suggestion

_TYPES = {kind.__name__: kind for kind in (Result, Failure, Document, Suggestion, Catchphrase, Match, Evidence)}
_FIELDS = {kind: attrgetter(*(field.name for field in fields(kind))) for kind in _TYPES.values()}


def to_line(outcome: Result | Failure) -> bytes:
    return orjson.dumps(outcome, _tagged, orjson.OPT_PASSTHROUGH_DATACLASS | orjson.OPT_APPEND_NEWLINE)


def from_line(line: bytes) -> Result | Failure:
    return _restored(orjson.loads(line))


def with_text(outcome: Result | Failure, text: str) -> Result | Failure:
    return replace(outcome, document=replace(outcome.document, text=text)) if isinstance(outcome, Result) else outcome


def pickled(items: Sequence[object]) -> bytes:
    """Left to itself, pickle restores a frozen dataclass with slots field by field, several times as slowly."""
    pickler = pickle.Pickler(packed := io.BytesIO())
    pickler.dispatch_table = dict.fromkeys(_FIELDS, lambda value: (type(value), _FIELDS[type(value)](value)))
    pickler.dump(items)
    return packed.getvalue()


def _tagged(value: Any) -> Any:
    kind = type(value)
    return {kind.__name__: _FIELDS[kind](value)} if kind in _FIELDS else value.item()  # else a NumPy number


def _restored(value: Any) -> Any:
    if isinstance(value, dict):
        ((name, values),) = value.items()
        return _TYPES[name](*map(_restored, values))
    return tuple(map(_restored, value)) if isinstance(value, list) else value
