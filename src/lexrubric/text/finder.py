"""Searching a long text for a pattern that has several possible openings."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from lexrubric.jit import kernel
from lexrubric.text.letters import code_points

_OPENING = re.compile(r"(?:[\w ](?![?*{]))+")
_BUCKETS = 256


class Finder:
    """Finds any of some regular expressions, each of which opens with plain letters, digits or spaces.

    `re` would try them all at every character, holding Python's lock. Here it only tries where an opening stands.
    """

    def __init__(self, patterns: Iterable[str]) -> None:
        patterns = list(patterns)
        self._match = re.compile("|".join(patterns)).match
        openings = sorted(set(map(_opening, patterns)), key=lambda opening: ord(opening[0]) % _BUCKETS)
        self._letters = code_points("".join(openings))
        self._bounds = np.cumsum([0, *map(len, openings)])
        self._buckets = np.searchsorted([ord(opening[0]) % _BUCKETS for opening in openings], np.arange(_BUCKETS + 1))

    def finditer(self, text: str, start: int = 0, end: int | None = None) -> Iterator[re.Match[str]]:
        """As that of a compiled pattern."""
        codes = code_points(text[start:end])
        places = np.empty(len(codes), np.int32)
        count = _find_openings(codes, self._letters, self._bounds, self._buckets, places)
        done, end = start, start + len(codes)
        for place in places[:count].tolist():
            if start + place >= done and (found := self._match(text, start + place, end)):
                done = found.end()
                yield found


def _opening(pattern: str) -> str:
    if not (found := _OPENING.match(pattern)):
        raise ValueError(f"{pattern!r} must open with a plain letter, digit or space.")
    return found[0]


@kernel
def _find_openings(
    codes: np.ndarray, letters: np.ndarray, bounds: np.ndarray, buckets: np.ndarray, places: np.ndarray
) -> int:
    count = 0
    for at in range(len(codes)):
        bucket = codes[at] % _BUCKETS
        for opening in range(buckets[bucket], buckets[bucket + 1]):
            first, length, same = bounds[opening], bounds[opening + 1] - bounds[opening], 0
            while same < length and at + same < len(codes) and codes[at + same] == letters[first + same]:
                same += 1
            if same == length:
                places[count] = at
                count += 1
                break
    return count
