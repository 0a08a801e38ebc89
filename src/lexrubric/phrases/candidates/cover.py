"""Setting aside what surrounds the reasons: the cover page, lists of counsel and the closing certificate."""

import re
from functools import cache
from typing import NamedTuple

from lexrubric.phrases.language_data import items, word_lists

_FRONT, _BACK = 6000, 2500  # characters in which a cover may end, and a closing may start
_PARAGRAPH = 300  # characters: a longer line is prose, whatever its capitals
_PROSE_WORDS, _PROSE_CAPITALS = 7, 0.5  # a line of prose has this many words, and at most this share are capitalised
_PROSE_RUN = 2 * _PARAGRAPH  # so much unbroken prose ends a cover that no numbered paragraph follows
_FIRST_NUMBERED = re.compile(r"^[ \t]*(?:\[1\]|1[.)]?)\s+[^\W\d]+,? [^\n]{0,60}?\b(?!20\d\d)[a-zà-ÿα-ωа-я]{2}", re.M)


class Parts(NamedTuple):
    reasons: str  # the text with the rest blanked, which keeps every offset
    cover: str


def split_cover(text: str, lang: str | None) -> Parts:
    formulas, notices, closings, stamps = _patterns(lang)
    numbered = _FIRST_NUMBERED.search(text, 0, _FRONT)
    lines = text[: numbered.start() if numbered else _FRONT].split("\n")
    cover, run, is_judgment = [], 0, bool(numbered)
    for at, line in enumerate(lines):
        if line.strip():
            if _is_prose(line) and not (formulas if len(line) < _PARAGRAPH else notices).search(line.lower()):
                run += len(line)
            else:
                cover.append(at)
                run = 0
        if run >= _PROSE_RUN and not numbered:
            is_judgment = True
            break
    aside, reasons = [], text
    if is_judgment and cover:
        for at in cover:
            aside.append(lines[at])
            lines[at] = "\n" * len(lines[at])
        front = "\n".join(lines)
        reasons = front + text[len(front) :]
    if closing := closings.search(text, max(len(text) - _BACK, len(text) // 2)):
        aside.append(text[closing.end() :])
        reasons = reasons[: closing.start(1)]
    return Parts(reasons, stamps.sub("", "\n\n".join(aside)))


def _is_prose(line: str) -> bool:
    if len(line) >= _PARAGRAPH:
        return True
    words = [word for word in line.split() if word[0].isalpha()]
    capitalised = sum(word[0].isupper() for word in words)
    if len(words) < _PROSE_WORDS:  # the end of a wrapped paragraph
        return len(words) > 1 and line.rstrip().endswith(".") and words[0][0].islower()
    return capitalised <= _PROSE_CAPITALS * len(words)


@cache
def _patterns(lang: str | None) -> tuple[re.Pattern[str], ...]:
    """A closing starts a line, or a sentence. One that names counsel must be a label, not the start of an argument."""
    lists = word_lists(lang).cover
    names = ("formulas", "notices", "closings", "stamps")
    formulas, notices, closings, stamps = (items(lists.get(name, "")) for name in names)
    starts = [re.escape(start.removesuffix("…")) + (r"[^\n.:]{0,60}:" if "…" in start else "") for start in closings]
    never = "(?!)"
    return (
        re.compile("|".join(map(re.escape, formulas + notices)) or never),
        re.compile("|".join(map(re.escape, notices)) or never),
        re.compile(rf"[\n.][ \t\[]*({'|'.join(starts) or never})"),
        re.compile("|".join(map(re.escape, stamps)) or never),
    )
