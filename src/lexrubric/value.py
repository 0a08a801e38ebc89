"""What all documents and results can do: become plain data, print briefly, and show themselves in a notebook."""

import datetime
from dataclasses import fields
from importlib import import_module
from numbers import Real
from typing import Any

from lexrubric.errors import UsageError

_SHOWN_CHARACTERS = 50
_SHOWN_ITEMS = 3


class Value:
    """The base of the dataclasses in `document`."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """The value as dicts, lists, strings and numbers, in the shape that it has in JSON."""
        return {field.name: _plain(getattr(self, field.name)) for field in _fields(self)}

    def __repr__(self) -> str:
        return _brief(self, 0)

    def _repr_html_(self) -> str | None:
        # Looked up by name, since the writers stand above this module and only a notebook calls it.
        return import_module("lexrubric.writers.notebook").html_of(self)


def is_missing(value: Any) -> bool:
    """None, or one of the ways in which a data frame says so. NaN and NaT differ from themselves."""
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def as_string(value: Any, name: str) -> str | None:
    """The string that a cell stands for, or None if it is empty."""
    if not (
        isinstance(value, str | Real | datetime.date) or name == "id" or type(value).__name__ in ("NoneType", "NAType")
    ):
        raise UsageError(f"A document's {name} is a string, not {type(value).__name__}.", code="wrong-type")
    if is_missing(value):
        return None
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _fields(value: Any) -> Any:
    return fields(value)


def _plain(value: Any) -> Any:
    if isinstance(value, Value):
        return value.to_dict()
    if isinstance(value, tuple | list):
        return list(map(_plain, value))
    return str(value) if isinstance(value, str) else value


def _brief(value: Any, depth: int) -> str:
    """Defaults are left out, long texts and lists are cut, and a value within another shows only its main fields."""
    if isinstance(value, Value):
        shown = [field.name for field in _fields(value) if getattr(value, field.name) != field.default]
        main = [name for name in shown if name in ("id", "title", "label", "phrase", "name", "score")]
        names = (main or [name for name in shown if name == "text"] or shown[:1]) if depth else shown
        parts = [f"{name}={_brief(getattr(value, name), depth + 1)}" for name in names]
        return f"{type(value).__name__}({', '.join(parts + ['...'] * (names != shown))})"
    if isinstance(value, tuple | list):
        parts = [_brief(item, depth) for item in value[:_SHOWN_ITEMS]]
        more = len(value) - len(parts)
        return f"({', '.join(parts)}{f', ... {more} more' if more else ',' * (len(parts) == 1)})"
    if isinstance(value, str) and len(value) > _SHOWN_CHARACTERS:
        return repr(value[:_SHOWN_CHARACTERS] + "...")
    return repr(round(value, 4) if isinstance(value, float) else value)
