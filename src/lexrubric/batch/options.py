"""Making a task's options, a frozen dataclass, from the keywords of a call."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any, TypeVar

from lexrubric.errors import UsageError

Options = TypeVar("Options")


class UnknownOptionError(UsageError, TypeError):
    """A TypeError too, since that is what Python raises for a wrong keyword."""


def options_from(kind: type[Options], keywords: Mapping[str, Any]) -> Options:
    """`kind(**keywords)`, with a message for a misspelt keyword that names no internal class."""
    known = [field.name for field in fields(kind)]  # type: ignore[arg-type]
    for name in keywords:
        if name not in known:
            from difflib import get_close_matches

            close = get_close_matches(name, known, 1)
            remedy = f"Did you mean {close[0]!r}?" if close else f"Choose from {', '.join(known)}."
            raise UnknownOptionError(f"There is no option {name!r}. {remedy}", code="bad-option")
    return kind(**keywords)


def several(values: str | Iterable[str]) -> list[str]:
    """The values of an option that takes one or several. An id may come as a number."""
    return list(map(str, [values] if isinstance(values, str | int) else values))
