"""The letters A to H that law reports print down the margin of each page."""

import re
from collections.abc import Sequence

from lexrubric.readers.formats.typography.line_numbers import is_wrapped

_LETTERS = "ABCDEFGHIJ"
_FEWEST = 6
_AT_START, _AT_END = re.compile(r"([A-J])(?: +|$)"), re.compile(r"(?:^| +)([A-J])$")


def without_margin_letters(page: list[str]) -> list[str]:
    for edge, pattern in ((0, _AT_START.match), (-1, _AT_END.search)):
        if not {line[edge] for line in page if line}.issuperset(_LETTERS[:_FEWEST]):
            continue
        rests: dict[int, str] = {}  # the lines that have a letter, without it
        for at, line in enumerate(page):
            if line and line[edge] == _LETTERS[len(rests) : len(rests) + 1] and (found := pattern(line)):
                rests[at] = line[: found.start()] + line[found.end() :]
        if len(rests) >= _FEWEST and _are_in_the_margin(rests, page):
            return [rests.get(at, line) for at, line in enumerate(page)]
    return page


def _are_in_the_margin(rests: dict[int, str], page: Sequence[str]) -> bool:
    """They are drawn as one block, or else fall amid sentences, which the letters of a list or of annexes do not."""
    if not is_wrapped([rests.get(at, line) for at, line in enumerate(page)]):
        return False
    if max(rests) - min(rests) < len(rests):
        return not any(rests.values())
    running = sum((rest or "".join(page[at + 1 : at + 2]))[:1].islower() for at, rest in rests.items())
    return 2 * running >= len(rests)
