"""Options that take one value or several."""

from collections.abc import Iterable


def several(values: str | Iterable[str]) -> list[str]:
    """An id may come as a number."""
    return list(map(str, [values] if isinstance(values, str | int) else values))
