"""The lines of a judgment's cover: all that stands before its first paragraph."""

import re
from collections.abc import Iterator
from functools import cached_property

from lexrubric.text.folding import folded
from lexrubric.text.languages import in_any_language

RULE = "-"  # stands for a line of dashes, which covers draw between their parts

_MOST_CHARACTERS = 7000
_MOST_LINES = 140
_PROSE_WORDS = 7  # in lower case, which make a line prose
_MOST_PROSE = 300  # characters before a heading, beyond which it is part of the body
_MOST_PROSE_WITH_NOTICE = 2000  # a warning about reporting restrictions may come first
_LONGEST_HEADING = 80

_LINE = re.compile(r"\S[^\r\n]*")
_LETTER_SPACED = re.compile(r"(?<!\S)(?:[^\W\d_] ){2,}[^\W\d_](?![^\s:])")
_SMALL_WORDS = re.compile(rf"(?>.{{0,80}}? [a-zà-ÿā-žά-ώа-я]){{{_PROSE_WORDS}}}")
_NOTICE = re.compile(
    r"warning|copyright|reporting restriction|anonymity|(?:delivered|handed down|given|heard) in private|rule 14|"
    r"syllabus|important notice|publication ban|embargo|notice: this|publish or disclose|prohibit\w* (?:the )?publication|"
    r"editorial (?:revision|correction)|handed down (?:by the judge )?remotely"
)
_FIRST_PARAGRAPH = re.compile(r"\[?0?1[.\])]?\s")
_FIRST_PROVISION = re.compile(r"(?i)(?:§|art(?:icle|ikel|icolo|ículo)?\.?|section|chapter|part)\s?(?:1|i|premier)\.?$")
_WRAPPED_YEAR = re.compile(r"(?:19|20)\d\d\.?$")


class Cover:
    """Most texts are no judgment, so the lines below the top are read only when asked for."""

    def __init__(self, text: str) -> None:
        self._unread = _lines_before_body(text)
        self.top: list[str] = []  # the lines before any long prose, which may name the court or give the citation
        prose, allowed = 0, _MOST_PROSE
        for line in self._unread:
            self.top.append(line)
            if is_prose(line):
                prose += len(line)
                allowed = _MOST_PROSE_WITH_NOTICE if _NOTICE.search(line[:200].lower()) else allowed
                if prose > allowed:
                    break

    @cached_property
    def lines(self) -> list[str]:
        return [*self.top, *self._unread]


def is_prose(line: str) -> bool:
    return len(line) > 4 * _PROSE_WORDS and bool(_SMALL_WORDS.match(line))


def heads_appealed_decision(line: str) -> bool:
    """Whether this heading opens an account of the lower court's decision, with its court and date."""
    return len(line) < _LONGEST_HEADING and folded(line).rstrip(": ").endswith(tuple(in_any_language("under_appeal")))


def _lines_before_body(text: str) -> Iterator[str]:
    held = ""
    for number, raw in enumerate(_LINE.finditer(text, 0, _MOST_CHARACTERS)):
        line = _tidied(raw[0])
        is_body = (_FIRST_PARAGRAPH.match(line) and is_prose(line)) or _FIRST_PROVISION.match(line)
        if is_body or number == _MOST_LINES or heads_appealed_decision(line):
            break
        if _WRAPPED_YEAR.match(line) and held[-1:].isalpha() and re.search(r"\d", held[-30:]):
            held = f"{held} {line}"
        elif line and line != held:  # text taken from markup may give each field twice
            yield from [held] if held else []
            held = line
    yield from [held] if held else []


def _tidied(raw: str) -> str:
    line = " ".join(raw.replace("\u200b", "").split()).strip("#*\ufeff ")
    if line and not line.strip("-–—_=.…*~ "):
        return RULE
    is_spaced = line[1:2] == " " and len(line) < _LONGEST_HEADING
    return _LETTER_SPACED.sub(lambda spaced: spaced[0].replace(" ", ""), line) if is_spaced else line
