"""References to EU acts, such as "2016/679" or "No 1234/2007", which read the same in every language."""

import re

import numpy as np

from lexrubric.jit import kernel
from lexrubric.text.tokens import NUMBER, SLASH

_CELEX = re.compile(r"3(\d{4})([A-Z])(\d{4})")
_ZERO, _NINE = b"09"
_SINGLE_SERIES = 2015  # since then every act is cited as year/number; before, regulations were number/year


def act_of_celex(celex: str) -> int:
    """The number that `cited_acts` gives to citations of this act, or 0."""
    if not (match := _CELEX.fullmatch(celex)):
        return 0
    year = int(match[1])
    return _act(year, int(match[3]), match[2] == "R" and year < _SINGLE_SERIES)


@kernel
def cited_acts(
    codes: np.ndarray, starts: np.ndarray, ends: np.ndarray, breaks: np.ndarray, shapes: np.ndarray, acts: np.ndarray
) -> None:
    """Set `acts` at each token that starts a citation. The other arguments are those of Tokens."""
    for token in range(len(starts) - 1):
        if breaks[token + 1] != SLASH or shapes[token] != NUMBER or breaks[token] == SLASH:
            continue
        first, second = _value(codes, starts[token], ends[token]), _value(codes, starts[token + 1], ends[token + 1])
        suffixed = token + 2 < len(starts) and breaks[token + 2] == SLASH  # 95/46/EC
        if not first or not second or (suffixed and shapes[token + 2] == NUMBER):  # a date
            continue
        if _year(first) and (suffixed or not 0 < _year(second) < _SINGLE_SERIES):
            acts[token] = _act(_year(first), second, False)
        elif _year(second):
            acts[token] = _act(_year(second), first, True)


@kernel
def _act(year: int, number: int, number_first: bool) -> int:
    return (year * 10_000 + number) * 2 + number_first


@kernel
def _year(value: int) -> int:
    if 52 <= value <= 99:
        return 1900 + value
    return value if 1952 <= value <= 2060 else 0


@kernel
def _value(codes: np.ndarray, start: int, end: int) -> int:
    value = 0
    for at in range(start, end):
        if end - start > 4 or not _ZERO <= codes[at] <= _NINE:
            return 0
        value = value * 10 + codes[at] - _ZERO
    return value
