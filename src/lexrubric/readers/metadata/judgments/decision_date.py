"""The day on which a judgment was given, among those of the hearing, the draft and the decision under appeal."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from lexrubric.readers.metadata.act_kinds import DECISION, JUDGMENT, kinds_in
from lexrubric.readers.metadata.dates import dates_in, stated_date
from lexrubric.readers.metadata.judgments.cover import Cover, is_prose
from lexrubric.text.folding import folded
from lexrubric.text.languages import in_any_language

_LABEL_REACH = 70  # characters before a date
_MOST_WORDS_BESIDE = 4  # a date that stands alone, such as a town and a weekday
_LONGEST_LINE = 600
_HEADING_LINES = 3
_SHORT_HEADING = 30
_CLOSING = 700  # characters at the end, where tribunals sign


class _Sign(IntEnum):
    """What shows a date to be the judgment's own, the best first."""

    LABEL = 0
    ALONE = 1
    SENTENCE = 2
    SIGNATURE = 3
    HEARING = 4  # it is not its own, and the judgment cannot be earlier


class _Candidate(NamedTuple):
    sign: _Sign
    iso: str


# The patterns are for the folded text before a date.
_DECIDED = re.compile(
    r"(?:\b(?:(?:judge?ment|decision|determination|ruling|order|reasons|opinion|release|issue|delivery|promulgation)s?"
    r"(?: date)?|date of (?:\w+ ){0,2}(?:judge?ment|decision|determination|ruling|order|reasons|issue|delivery|"
    r"hand)\w*|"
    r"hand(?:ed)?[ -]down|delivered|promulgated|pronounced|rendered|released|issued|filed|given|"
    r"sent to (?:the )?parties|authorised for issue|signed(?: on the original)?|"
    rf"{'|'.join(sorted(in_any_language('decided')))})|^\W*(?:dated?|datum|data|fecha))"
    r"(?:\W|\b(?:on|the|this|le|du|am|date|electronically)\b|\w+day\b)*$"
)
_HANDED_DOWN = re.compile(
    r"(?:(?:this|the) (?:\w+ )?judge?ment (?:was|is|has been|will be)\b.{0,25}hand(?:ed)?[ -]down|"
    r"time (?:for|of) hand[ -]down|judge?ment of .{3,90} delivered|ohne mundliche verhandlung am\W*$)"
)
_MAY_DATE_IT = re.compile(r"[Hh]and(?:ed)?[ -]down|delivered|Verhandlung am")  # the only prose that is read
_HEARD = re.compile(r"\b(?:hear(?:d|ing)|argued|sitting|trial|audience|verhandlung|reserved|submitted|visit)")
_OF_SOMETHING_ELSE = re.compile(
    r"draft|lodged|receiv|submission|correct|amend|revis|updat|against|appeal from|under appeal|birth|\bborn|"
    r"commissioner|\bversion|print|\bfinal\b|\brequest|inscrit|\bvorgehend|previous|(?<!on the )original"
)
_WEEKDAY_OR_DAYS = re.compile(r"\b\w+day\b|\bon\b|\bthe\b")
_EARLIER_DAYS = re.compile(r"\d(?:st|nd|rd|th)?(?: [a-z]+)?\s*(?:[-–&,]|and|to)\s*$")  # "5 and" before "6 October"
_OF_AN_ORDER = (" of the ", " passed by ")
_LOWER_TRIBUNAL = ("Tribunal", "Decision maker", "Traffic Commissioner")  # first rows of a table about it
_COUNSEL = re.compile(
    r"on (?:the )?briefs?\b|amic\w+ curiae|\bfor (?:the )?(?:appell|respondent|petitioner)|^(?:Defender|Respondent)s?:"
)
_RUN_TOGETHER = re.compile(r"(?i)^date ?: ?(\d{8})$")  # Canada


def decision_date(cover: Cover, text: str, cited_year: str | None) -> str | None:
    """`cited_year` is that of the neutral citation."""
    if reported := _reported_date(cover):
        return reported
    day_first = not any("united states" in line.lower() for line in cover.lines[:10])
    found = list(_candidates(cover.lines, len(cover.top), day_first))
    if not any(candidate.sign < _Sign.SIGNATURE for candidate in found):
        found += _signed(text, cover, day_first)
    last_heard = max((iso for sign, iso in found if sign == _Sign.HEARING), default="")
    own = [candidate for candidate in found if candidate.sign != _Sign.HEARING]

    def doubts(candidate: _Candidate) -> int:
        years_early = int(cited_year or candidate.iso[:4]) - int(candidate.iso[:4])
        return 2 * (candidate.iso < last_heard) + (years_early != 0) + (years_early not in (0, 1))

    # A citation may be given in the next year. Any graver doubt is outweighed only by a label, since typists slip.
    likely = [candidate for candidate in own if doubts(candidate) < 2 or candidate.sign == _Sign.LABEL]
    return min(likely, key=lambda candidate: (doubts(candidate), candidate.sign)).iso if likely else None


def date_without_court(cover: Cover) -> str | None:
    """A text that names no court, case or citation needs a heading such as "Appeal Decision", and a labelled date."""
    if reported := _reported_date(cover):
        return reported
    headings = (kind for line in cover.top[:_HEADING_LINES] if len(line) < _SHORT_HEADING for kind, _ in kinds_in(line))
    if next(headings, None) not in (JUDGMENT, DECISION):
        return None
    return next((iso for sign, iso in _candidates(cover.top, 0, True) if sign == _Sign.LABEL), None)


def _reported_date(cover: Cover) -> str | None:
    """Databases of law reports end the first line with the date in brackets: "... 1995 SCC 315 (11 October 1995)"."""
    if not cover.top or not cover.top[0].endswith(")"):
        return None
    dates = dates_in(cover.top[0][-_LABEL_REACH:])
    return dates[-1].iso if dates and dates[-1].before.endswith("(") and dates[-1].after == ")" else None


def _candidates(lines: list[str], headings: int, day_first: bool) -> Iterator[_Candidate]:
    for at, line in enumerate(lines):
        if line.lower() == "on appeal from:" and any(later.startswith(_LOWER_TRIBUNAL) for later in lines[at : at + 3]):
            return  # a table of the lower tribunal's dates follows
        if (figures := _RUN_TOGETHER.match(line)) and (iso := stated_date(figures[1])):
            yield _Candidate(_Sign.LABEL, iso)
        if _heads_two_columns(lines, at):
            yield from _in_two_columns(lines[at + 1 : at + 5], day_first)
            return
        if is_prose(line) and not _MAY_DATE_IT.search(f"{lines[at - 1]} {line}"):
            continue
        for date in dates_in(line[:_LONGEST_LINE], day_first):
            above = _labels_above(lines, at) if not _WEEKDAY_OR_DAYS.sub("", date.before).strip(" ,:") else ""
            sign = _sign(date.before, date.after, above, line, at_top=at == 1)  # a long name above it looks like prose
            if line[-4:].isdigit() and not date.before and _COUNSEL.search(" ".join(lines[max(0, at - 3) : at])):
                yield _Candidate(_Sign.ALONE if sign is None else sign, date.iso)  # it closes the list of counsel
            elif sign is not None and (sign != _Sign.ALONE or at < headings):
                yield _Candidate(sign, date.iso)


def _heads_two_columns(lines: list[str], at: int) -> bool:
    """The immigration tribunals put "Heard at" beside "Decision Promulgated", and both dates below them."""
    return lines[at].lower().endswith(("promulgated", "issued:", "issued", "promulgated:")) and any(
        line.lower().startswith("heard") and not dates_in(line) for line in lines[max(0, at - 1) : at + 1]
    )


def _in_two_columns(lines: list[str], day_first: bool) -> Iterator[_Candidate]:
    dates = [date.iso for line in lines for date in dates_in(line, day_first)]
    for iso in dates:
        yield _Candidate(_Sign.LABEL if len(dates) > 1 and iso == max(dates) else _Sign.HEARING, iso)


def _labels_above(lines: list[str], at: int) -> str:
    """The line above, or the two above if the nearer is a mere "on"."""
    above = " ".join(lines[max(0, at - 2) : at] if at and len(lines[at - 1]) < 4 else lines[max(0, at - 1) : at])
    return "" if dates_in(above[-30:], True) and not _HEARD.search(above.lower()) else above


def _sign(before: str, after: str, above: str, line: str, *, at_top: bool) -> _Sign | None:
    label = f"{folded(above)} {before}".strip()
    near = label[-_LABEL_REACH:]
    if _HANDED_DOWN.search(label):
        return _Sign.SENTENCE
    if _OF_SOMETHING_ELSE.search(near) and (not above or label.endswith((":", " on", " of", " du"))):
        return None
    if line.startswith("dated") or after.startswith(_OF_AN_ORDER):  # "... from the order / dated 3 May 2029 of the ..."
        return None
    if _DECIDED.search(near) and not is_prose(line) and (not is_prose(above) or near.endswith(" on")):
        return _Sign.LABEL
    if _HEARD.search(near) and not is_prose(above):
        return _Sign.HEARING if not is_prose(line) and not re.search(r"\d{4}\W*$", above) else None
    if _EARLIER_DAYS.search(before) or is_prose(line):
        return None
    words = re.findall(r"[^\W\d_]{2,}", f"{before} {after}")
    kind = next(kinds_in(before), (None,))[0]
    if kind in (JUDGMENT, DECISION) and len(words) <= 3 * _MOST_WORDS_BESIDE and line[0].isupper():
        return _Sign.ALONE  # "Urteil vom 4. März 2031"
    closes_citation = before.endswith(("(", "[")) and after in (")", "]")
    is_alone = kind is None and ":" not in before and len(words) <= _MOST_WORDS_BESIDE
    return _Sign.ALONE if closes_citation or (is_alone and (at_top or not is_prose(above))) else None


def _signed(text: str, cover: Cover, day_first: bool) -> list[_Candidate]:
    lines = [" ".join(line.split()) for line in text[-_CLOSING:].splitlines()[1:] if line.strip()]
    lines = [line for line in lines if line not in cover.lines]
    labelled = [iso for sign, iso in _candidates(lines, 0, day_first) if sign == _Sign.LABEL]
    last_line = [iso for sign, iso in _candidates(lines[-2:], 2, day_first) if sign == _Sign.ALONE]  # as in India
    return [_Candidate(_Sign.SIGNATURE, iso) for iso in (*labelled, *last_line)]
