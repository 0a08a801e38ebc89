"""Dates as legal documents write them, in any language that has a file."""

import datetime
import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from lexrubric.text.folding import folded
from lexrubric.text.languages import KNOWN_LANGUAGES, facts_of

_YEARS = range(1201, 2200)  # markup uses years beyond these to mean "unknown"
_LAST_SHORT_YEAR = 49  # "49" is 2049, and "50" is 1950
_RAISED_DIGITS = re.compile("[⁰¹²³⁴-⁹]+")  # marks of footnotes, which folding would join to the year
_MAY_HOLD_YEAR = re.compile(r"\d{4}|[/.]\d\d")
_WORD = re.compile(r"[^\W\d_]{3,}")
_ROMAN_MONTHS = "i ii iii iv v vi vii viii ix x xi xii".split()

# The patterns are for folded text. A number is no day if it belongs to "Covid-19", "2020/12" or "No 12".
_DAY = r"(?<![\d/])(?<![a-z]{4}-)(?<!cov-)(?<!\bn[or] )(?<!\bn[or]\. )(?P<day>\d\d?)"
_MONTH = r"(?P<month>[^\W\d_]{3,})"
_YEAR = r"(?P<year>\d{4})(?!\d|/\d)"
_ORDINAL = r"(?P<ordinal>\.|(?:\.?[o°]| ?(?:er|st|nd|rd|th)|u|ησ?)(?![^\W\d_]))?"
_TO_MONTH = r"[ -]?(?:day of |of |de |la (?:de )?|ta['’] ?|paivana |d['’])?"
_TO_YEAR = r"(?: fomhair)?\.?,?[ -]?(?:del? )?"
_WITH_NAMED_MONTH = (
    rf"{_DAY}{_ORDINAL}{_TO_MONTH}{_MONTH}{_TO_YEAR}{_YEAR}",
    rf"\b(?P<year>\d{{4}})\. ?gada (?P<day>\d\d?)\. ?{_MONTH}",  # Latvian
    rf"\b(?P<year>\d{{4}})(?:\.| ?m\.) {_MONTH} (?P<day>\d\d?)(?!\d)",  # Hungarian and Lithuanian
    rf"\b{_MONTH}\.? (?P<day>\d\d?)(?:(?:st|nd|rd|th),? ?|, ?| ){_YEAR}",
    # The year stands in the act's number: "Ley 47/2031, de 26 de noviembre".
    rf"/(?P<year>\d{{4}}|\d\d)(?:/[a-z]{{1,3}})?,? d(?:el?|o) "
    rf"(?P<day>\d\d?)(?:\.?o)? (?:de |d['’]){_MONTH}\b(?!,? del? \d)",
)
_IN_FIGURES = (
    rf"(?<![\d./-])(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?{_YEAR}",
    r"(?<![\w./-])(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)(?![\d/-])",
    r"\b(?P<year>\d{4})\. ?\((?P<month>[ivx]{1,4})\. ?(?P<day>\d\d?)\.?\)",  # "12/2031. (III. 4.) Korm. rendelet"
)
_HAS_FIGURES = re.compile(r"\d ?[./-] ?[\d(]")
# Only after "date" is a year of two digits safe: case numbers look the same.
_SLASHED = r"(?<![\w./-])(\d\d?) ?([/-]) ?(\d\d?) ?\2 ?(\d{4})(?![\d/-])|^dated?:? ?(\d\d?)([/.])(\d\d?)\6(\d\d)$"
_ALONE_IN_FIGURES = r"(\d{4})[/.-] ?(\d\d?)[/.-] ?(\d\d?)\.?(?:[ t]\d\d?:\d\d.*)?"


class PrintedDate(NamedTuple):
    iso: str
    before: str  # the folded text since the date before it, or since the start
    after: str  # the folded text from there on


def dates_in(text: str, day_first: bool | None = None) -> list[PrintedDate]:
    """The dates in a short piece of text, in order.

    `day_first` says how to read 03/04/2031. Without it, such a date is passed over.
    """
    if not _MAY_HOLD_YEAR.search(text):
        return []
    text = folded(" ".join(_RAISED_DIGITS.sub("", text).split()))
    dates, reached = [], 0
    found = [] if _months().keys().isdisjoint(_WORD.findall(text)) else list(_matched_dates(_WITH_NAMED_MONTH, text))
    if _HAS_FIGURES.search(text):
        found += (*_matched_dates(_IN_FIGURES, text), *_slashed_dates(text, day_first))
    for start, end, iso in sorted(found):
        if start >= reached:
            dates.append(PrintedDate(iso, text[reached:start], text[end:]))
            reached = end
    return dates


def find_date(text: str, day_first: bool | None = None) -> str | None:
    """The first date in a short piece of text, such as a spreadsheet's cell, in ISO 8601."""
    if figures := re.fullmatch(_ALONE_IN_FIGURES, text.strip().lower()):
        return iso_date(*figures.groups())
    return next((date.iso for date in dates_in(text, day_first)), None)


def iso_date(year: str | int, month: str | int, day: str | int) -> str | None:
    """None for a day that does not exist, and for a year that cannot be meant."""
    try:
        return datetime.date(int(year), int(month), int(day)).isoformat() if int(year) in _YEARS else None
    except ValueError:
        return None


def stated_date(value: str | None) -> str | None:
    """A date from metadata: 2016-04-27 or 20160427, with anything after it."""
    match = re.match(r"\s*(\d{4})-?(\d\d)-?(\d\d)", value or "")
    return iso_date(*match.groups()) if match else None


def _matched_dates(patterns: tuple[str, ...], text: str) -> Iterator[tuple[int, int, str]]:
    for pattern in _compiled(patterns):
        for match in pattern.finditer(text):
            name = match["month"]
            month = int(name) if name.isdigit() else _months().get(name, 0)
            if name == "listopada":  # October in Croatian, which puts a dot after the day, and November in Polish
                month = 10 if match.groupdict().get("ordinal") == "." else 11
            if iso := iso_date(full_year(match["year"]), month, match["day"]):
                yield match.start(), match.end(), iso


def _slashed_dates(text: str, day_first: bool | None) -> Iterator[tuple[int, int, str]]:
    for match in re.finditer(_SLASHED, text):
        first, _, second, figures = filter(None, match.groups())
        year = full_year(figures)
        readings = [iso for iso in (iso_date(year, second, first), iso_date(year, first, second)) if iso]
        if len(set(readings)) == 1 or (readings and day_first is not None):
            yield match.start(1 if match[1] else 5), match.end(), readings[0 if day_first else -1]


def full_year(figures: str) -> int:
    year = int(figures)
    return year if len(figures) > 2 else year + (2000 if year <= _LAST_SHORT_YEAR else 1900)


@cache
def _compiled(patterns: tuple[str, ...]) -> list[re.Pattern[str]]:
    return [re.compile(pattern) for pattern in patterns]


@cache
def _months() -> dict[str, int]:
    named = {
        folded(form): month
        for lang in KNOWN_LANGUAGES
        for month, forms in enumerate(facts_of(lang).months, 1)
        for form in forms
    }
    return named | {numeral: month for month, numeral in enumerate(_ROMAN_MONTHS, 1)}
