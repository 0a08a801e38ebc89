"""The lines of a judgment's cover: all that stands before its first paragraph."""

import re
from collections.abc import Iterator
from functools import cached_property

from lexrubric.readers.metadata.judgments.name_line import FIRST_ROLES, SECOND_ROLES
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
# Warnings, and a tribunal's catchwords, may stand above the court's name.
_NOTICE = re.compile(
    r"warning|copyright|reporting restriction|anonymity|(?:delivered|handed down|given|heard) in private|rule 14|"
    r"syllabus|important notice|publication ban|embargo|notice: this|publish or (?:disclose|reveal)|"
    r"prohibit\w* (?:the )?publication| [–-] whether |"
    r"editorial (?:revision|correction)|handed down (?:by the judge )?remotely"
)
_FIRST_PARAGRAPH = re.compile(r"\[?0?1[.\])]?\s")
_LATER_PARAGRAPH = re.compile(r"\d\. ")
_FIRST_PROVISION = re.compile(r"(?i)(?:§|art(?:icle|ikel|icolo|ículo)?\.?|section|chapter|part)\s?(?:1|i|premier)\.?$")
_WRAPPED_YEAR = re.compile(r"(?:19|20)\d\d\.?$")
_ORDINALS = ("st", "nd", "rd", "th")  # a PDF may break the line before and after these raised letters
_WRAPPED_DAY = re.compile(r"(?:^|day,? |: ?)\d\d? ?(?:st|nd|rd|th)$")
_ROLE = re.compile(rf"(?i)(?:{FIRST_ROLES}|{SECOND_ROLES})s?")
_LONGEST_BROKEN_END = 3  # letters of a word that a narrow cell puts on the next line
_MENU = re.compile(r"(?:\[[^\]\d]+\] ?){3}")  # of a web page: "[Home] [Databases] [Help]"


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
        if _opens_body(line) or number == _MOST_LINES or heads_appealed_decision(line):
            break
        if _finishes_date(held, line):
            held = f"{held} {line}"
        elif _finishes_role(held, line) or (line in _ORDINALS and held[-1:].isdigit()):
            held += line
        elif line and line != held:  # text taken from markup may give each field twice
            yield from [held] if held else []
            held = line
    yield from [held] if held else []


def _opens_body(line: str) -> bool:
    is_numbered = _FIRST_PARAGRAPH.match(line) or (len(line) > _MOST_PROSE and _LATER_PARAGRAPH.match(line))
    return bool((is_numbered and is_prose(line)) or _FIRST_PROVISION.match(line))


def _finishes_date(start: str, line: str) -> bool:
    if _WRAPPED_YEAR.match(line):
        return start[-1:].isalpha() and bool(re.search(r"\d", start[-30:]))
    return start.endswith(_ORDINALS) and bool(_WRAPPED_DAY.search(start[-20:]))


def _finishes_role(start: str, end: str) -> bool:
    return 0 < len(end) <= _LONGEST_BROKEN_END and bool(_ROLE.fullmatch(start.rpartition(" ")[2] + end))


def is_menu(line: str) -> bool:
    return bool(_MENU.match(line))


def _tidied(raw: str) -> str:
    line = " ".join(raw.replace("\u200b", "").replace("\u2011", "-").replace("\u2010", "-").split()).strip("#*\ufeff ")
    if (line and not line.strip("-–—_=.…*~ ")) or is_menu(line):
        return RULE
    line = line.rpartition(" >> ")[2]  # a web page's trail ends with the case
    start, _, end = line.rpartition(" ")
    if _finishes_role(start, end):
        line = start + end
    is_spaced = line[1:2] == " " and len(line) < _LONGEST_HEADING
    return _LETTER_SPACED.sub(lambda spaced: spaced[0].replace(" ", ""), line) if is_spaced else line
