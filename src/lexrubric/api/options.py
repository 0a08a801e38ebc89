"""Options that take one value or several."""

from collections.abc import Iterable


def several(values: str | Iterable[str]) -> list[str]:
    return [values] if isinstance(values, str) else list(map(str, values))
