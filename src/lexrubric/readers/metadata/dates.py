"""Dates as titles write them, in the 24 official languages."""

import datetime
import re

from lexrubric.readers.metadata.act_kinds import folded, own_part

# How each month's name starts, without case or accents. The longest start that fits wins.
_MONTH_STARTS = (
    "jan gen ene ianu ιαν януари jaan tammi saus stycz led sijec eanair",
    "feb fev φεβ февруари veeb helmi vasar lut unor velj frar feabhra",
    "mar maar μαρ март maalis kov brez ozuj mhart",
    "apr avr abr απρ април huhti baland kwie dub trav aibrean",
    "may mai mag mei maj mej μαι май touko geguz kvet svib bealtaine",
    "jun juin giu iun ιουν юни juun kesa birz czerw cerv lipn gunj meitheamh",
    "jul juil lug iul ιουλ юли juul heina liep lipc cervenc cervenec srpnj lulj iuil",
    "aug aou ago αυγ август avg elo rugpj sierp srp kolov aww lunasa",
    "sep set σεπ септември szep syys rugs wrze zari ruj mean",
    "oct okt ott out οκτ октомври loka spal pazdz rij deireadh",
    "nov noi νοε ноември marras lapkr listop studen samhain",
    "dec dez dic δεκ декември dets joulu gruod grud prosin nollaig des",
)
_MONTHS = {start: month for month, starts in enumerate(_MONTH_STARTS, 1) for start in starts.split()}
_DAY_FIRST = (
    r"(?<![\d/])(?P<day>\d\d?)(?:\.|er|st|nd|rd|th|o|º|°|ης|ησ)? ?(?:de |ta['’] |paivana |d['’])?"
    r"(?P<month>[^\W\d_]{3,})(?: fomhair)?,? (?:del? )?(?P<year>\d{4})"
)
_YEAR_FIRST = (
    r"(?P<year>\d{4})(?:\.| m\.) (?:gada (?P<day_before>\d\d?)\. )?"
    r"(?P<month>[^\W\d_]{3,})(?(day_before)| (?P<day>\d\d?))"
)
_MONTH_FIRST = r"(?P<month>[a-z]{3,}) (?P<day>\d\d?), (?P<year>\d{4})"
_DOTTED = r"(?<![\d.])(?P<day>\d\d?)\. ?(?P<month>\d\d?)\. ?(?P<year>\d{4})"
_FIGURES = r"(\d{1,4})[/.-](\d\d?)[/.-](\d{1,4})(?: \d\d?:\d\d.*)?"


def find_date(text: str) -> str | None:
    """The date in a short piece of text, in ISO 8601."""
    text = folded(" ".join(text.split()))
    for pattern in (_DAY_FIRST, _YEAR_FIRST, _MONTH_FIRST, _DOTTED):
        for match in re.finditer(pattern, text):
            name = match["month"]
            month = int(name) if name.isdigit() else _month(name)
            if name == "listopada" and text[: match.start()].endswith("od "):
                month = 10  # Croatian, where Polish means November
            if date := iso_date(match["year"], month, match["day"] or match["day_before"]):
                return date
    return _date_in_figures(text)


def _date_in_figures(text: str) -> str | None:
    """A date that stands alone, as in a spreadsheet's cell. None if its day and month cannot be told apart."""
    if not (match := re.fullmatch(_FIGURES, text)):
        return None
    first, second, third = match.groups()
    if len(first) == 4:
        return iso_date(first, second, third)
    readings = {iso_date(third, second, first), iso_date(third, first, second)} - {None}
    return readings.pop() if len(readings) == 1 else None


def _month(name: str) -> int:
    return next((_MONTHS[name[:end]] for end in range(min(len(name), 10), 2, -1) if name[:end] in _MONTHS), 0)


def iso_date(year: str | int, month: str | int, day: str | int) -> str | None:
    """None for a day that does not exist, and for the far years that markup uses to mean "unknown"."""
    try:
        return datetime.date(int(year), int(month), int(day)).isoformat() if 1200 < int(year) < 2200 else None
    except ValueError:
        return None


def stated_date(value: str | None) -> str | None:
    """A date from metadata: 2016-04-27 or 20160427, with anything after it."""
    match = re.match(r"\s*(\d{4})-?(\d\d)-?(\d\d)", value or "")
    return iso_date(*match.groups()) if match else None


def own_date(title: str, text: str) -> str | None:
    """The date of the document itself: in its title, or at the start of the line below."""
    if not title:
        return None
    if date := find_date(own_part(title)):
        return date
    if (at := text.find(title, 0, 3000)) < 0:
        return None
    return find_date(text[at + len(title) : at + len(title) + 200].lstrip().partition("\n")[0][:30])
