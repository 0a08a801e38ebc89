"""The date of an act itself, as opposed to those of the acts that it amends, of its subject or of its latest version.

No date is better than a wrong one.
"""

import re
from functools import cache
from itertools import islice, pairwise

from lexrubric.readers.metadata.act_kinds import SHORT_TITLE, kinds_in, names_subject, own_part
from lexrubric.readers.metadata.dates import PrintedDate, dates_in
from lexrubric.text.languages import in_any_language, spelled_in_any_language

_HEAD = 3000  # characters in which the title is looked for
_DATE_LINE = 80  # characters of the line below it that are read
_TOP_LINES = 20  # in which a title on several lines may end
_LABEL_LINES = 10  # at the top, in which a label may give the date
_ENGLISH_HEAD = 12_000  # a table of contents may come before the date of assent

_EARLIER_DATE = re.compile(r"\d\.? [^\W\d]{3,} \d{4}/\d")  # "vom 30. August 2030/31. Januar 2031"
_WORD = re.compile(r"[^\W\d_]+")
_ENDS_WITH_NUMBER = re.compile(r"(?:\d\S*|[,(])\s*$")
# These tell that a date is written day first, even in figures.
_DAY_FIRST = re.compile(r"(?i)\b(?:du|del|de|van|vom|din|της|από|от)\s+\d\d?[/-]")
# "[22nd July 2004]" closes the long title of an Act; "Made - - 4th March 2031" heads a statutory instrument.
_ASSENT = re.compile(
    r"(?:\[|(?:Assented to|Date of [Aa]ssent|Royal Assent)(?: on|:)?\s+)(\d\d?(?:st|nd|rd|th)? \w+,? \d{4})|"
    r"\nMade[ \t\xa0-]*\s(\d[^\n]{8,22})\n"
)
_SWISS_DATE_LINE = re.compile(r"(?m)^(?:.{1,50}|.*\))\n\s*(?:du|del) (\d\S* \w+ \d{4})(?: \(.*\))?$")
_DANISH_NUMBER = re.compile(r"(?:LOV|LBK|BEK) nr\.? \d+ af ")


def own_date(title: str, text: str) -> str | None:
    """The date in the title's own name, at the start of the line below, after a label, or where English acts put it."""
    if not title:
        return None
    name = own_part(title)
    # A date in an English short title is that of its subject: "Public Holiday (8 May 2031) Order 2031".
    if not SHORT_TITLE.search(name) and (dates := dates_in(name, day_first=bool(_DAY_FIRST.search(name)) or None)):
        return dates[0].iso if _is_part_of_name(dates[0], name) or _has_own_line(dates[0], text) else None
    lines = list(islice(filter(None, map(str.strip, text[:_HEAD].splitlines())), _TOP_LINES))
    dates = dates_in(_below(title, text, lines)[:_DATE_LINE])
    if dates and in_any_language("date_introducers").issuperset(_WORD.findall(dates[0].before)):
        return None if re.search(r"\d", dates[0].before) else dates[0].iso
    return _labelled_date(lines[:_LABEL_LINES]) or _date_of_assent(title, text)


def _below(title: str, text: str, lines: list[str]) -> str:
    """What follows the title, which the text may have on several lines."""
    if (at := text.find(title, 0, _HEAD)) >= 0:
        return text[at + len(title) : at + len(title) + 2 * _DATE_LINE].lstrip().partition("\n")[0]
    return next((below for line, below in pairwise(lines) if title.endswith(f" {line}")), "")


def _labelled_date(lines: list[str]) -> str | None:
    """From a line such as "Utfärdad den 4 mars 2031" or "Annettu Helsingissä 4 päivänä maaliskuuta 2031"."""
    for line in lines:
        line = line[:_DATE_LINE]
        is_labelled = line.lower().startswith(_labels()) or _DANISH_NUMBER.match(line)
        if is_labelled and (dates := dates_in(line, day_first=True)) and len(_WORD.findall(dates[0].before)) <= 3:
            return dates[0].iso
    return None


@cache
def _labels() -> tuple[str, ...]:
    return tuple(label.lower() for label in spelled_in_any_language("enacted"))


def _is_part_of_name(date: PrintedDate, name: str) -> bool:
    """Whether the date comes before the act's subject, as in "Decree of 4 March 2031 on the election of 1 May 2031"."""
    words = _WORD.findall(date.before)
    if words[-2:] == ["delivered", "on"]:  # the opinion of an Advocate General
        return True
    if names_subject(_WORD.findall(name.lower())[: len(words)]) or _EARLIER_DATE.search(date.before):
        return False
    if not any(kinds_in(date.before)):  # "4 MARS 2031. - Arrêté ...", or "Commission, of 4 March 2031"
        return not words or any(kinds_in(date.after[:60]))
    # German puts the date after the subject. Elsewhere it follows a number or a word such as "of".
    return (
        not words
        or words[-1] in in_any_language("date_introducers")
        or bool(_ENDS_WITH_NUMBER.search(date.before))
        or _ends_name(words)
    )


def _has_own_line(date: PrintedDate, text: str) -> bool:
    """Swiss titles end in their date, below the subject. A full line above it may only have been wrapped."""
    line = None if date.after else _SWISS_DATE_LINE.search(text, 0, _HEAD)
    return line is not None and [found.iso for found in dates_in(line[1])] == [date.iso]


def _ends_name(words: list[str]) -> bool:
    """As in "Legge regionale 16 aprile 2024", where no preposition stands between the kind and the date."""
    return words[-1] not in in_any_language("links")


def _date_of_assent(title: str, text: str) -> str | None:
    """It must be of the year in the title."""
    year = re.search(r"\b(?:Act|Regulations|Order|Rules|Measure),? +(\d{4})$", title, re.IGNORECASE)
    for found in _ASSENT.finditer(text, 0, _ENGLISH_HEAD) if year else ():
        if year and (dates := dates_in(found[1] or found[2])) and dates[0].iso.startswith(year[1]):
            return dates[0].iso
    return None
