"""From the value in a cell or under a key to a text, a list of labels or a date."""

import datetime
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from lexrubric.errors import InputError
from lexrubric.readers.formats.fields import without_markup
from lexrubric.readers.formats.typography.page_marks import without_page_marks
from lexrubric.text.folding import composed

_DOCUMENT_SUFFIX = (
    r"(?i)\.(?:pdf|x?html?|mhtml?|xml|akn|txt|md|docx?|odt|rtf|epub|eml|zip|gz|p7m|png|jpe?g|tiff?)[\"']?$"
)
_EXCEL_DAY_ZERO = datetime.date(1899, 12, 30)
_UNIX_DAY_ZERO = datetime.date(1970, 1, 1)
_NO_DATES = ("1753-01-01", "1899-12-30", "1899-12-31", "1900-01-01")  # what programs write for an empty date
_NUMBER = r"(?!\d\d?\.\d{4}$)(-?\d+)(?:[.,]\d+)?|/Date\((-?\d+)(?:[+-]\d{4})?\)/"  # but 03.2031 is a month
# A year from 30 to 49 may be in either century.
_SHORT_YEAR = r"^(\d\d?[./]\d\d?[./]|\d\d?[ -][^\W\d]{3,}\.?[ -])([0-25-9]\d)(?= |$)"


def text_in(value: Any) -> str:
    """A string, or its paragraphs as a list. Markup and page marks are taken out."""
    if not isinstance(value, str):
        if value is None:
            return ""
        if not isinstance(value, list) or not all(isinstance(part, str) for part in value):
            raise InputError(
                f"its text or title is {str(value)[:40]}, not a string. Mend or remove it.", code="bad-record"
            )
        value = "\n".join(value)
    return composed(without_page_marks(without_markup(value)))


def name_in(value: Any) -> str | None:
    """A short value, such as an id or a court. Tables and data frames keep whole numbers as floats."""
    if isinstance(value, dict):
        value = value.get("name") or value.get("label")
    elif isinstance(value, list):
        value = value[0] if value else None
    if value is None:
        return None
    return str(int(value) if isinstance(value, float) and value.is_integer() else value).strip() or None


def may_be_path(text: str) -> bool:
    """Whether a short text ends like a document's file name, or is an address."""
    return (
        len(text) < 500
        and "\n" not in text
        and bool(re.search(_DOCUMENT_SUFFIX, text) or re.fullmatch(r"(?:https?://|file:/|[A-Za-z]:\\|\\\\)\S+", text))
    )


def is_path(text: str) -> bool:
    """Stricter than `may_be_path`, for a value that is judged alone: a sentence may end in a file's name."""
    return may_be_path(text) and (" " not in text or bool(re.match(r"\S*[/\\]", text)))


def labels_in(value: Any, commas: bool) -> tuple[str, ...]:
    """`commas` says whether a comma may part two labels in a string."""
    if not isinstance(value, list):
        return () if value is None else _split(value if isinstance(value, str) else _label(value), commas)
    return tuple([item if type(item) is str else _label(item) for item in value if item is not None])


def _label(item: Any) -> str:
    if isinstance(item, dict) and (
        name := item.get("uri") or item.get("id") or item.get("label") or item.get("phrase")
    ):
        return str(name)
    if isinstance(item, dict | list):
        raise InputError(f"{str(item)[:40]} is not a label. Give a list of ids, URIs or terms.", code="bad-record")
    return name_in(item) or ""


def _split(cell: str, commas: bool) -> tuple[str, ...]:
    """The labels in one cell. Spaces part only ids and URIs, since a term may hold them."""
    cell = composed(cell.strip())
    if cell.startswith("[") and cell.endswith("]"):  # a list as JSON or pandas writes it
        return tuple("".join(item) for item in re.findall(r"""'([^']*)'|"([^"]*)"|([^\s,'"]+)""", cell[1:-1]))
    if cell.startswith("<") and re.fullmatch(r"(?:<[^\s<>]+>[\s,;|]*)+", cell):
        return tuple(re.findall("<[^>]+>", cell))
    parts = re.split(r"[\s,;|]+", cell)
    if not all(re.fullmatch(r"\d*|c_\w+|<?(?:https?|urn):\S+", part) for part in parts):
        parts = re.split(r"[;|\n\t]", cell)
        if commas and len(parts) == 1:
            parts = cell.split(",")
    return tuple(part.strip() for part in parts if part.strip())


def puts_day_first(values: Iterable[str]) -> bool | None:
    """Whether a column writes 01/02/2024 for 1 February, if its other dates show that and agree."""
    pairs = [(int(date[1]), int(date[2])) for value in values if (date := re.match(r"(\d\d?)[/-](\d\d?)[/-]", value))]
    orders = {first > 12 for first, second in pairs if (first > 12) != (second > 12)}
    return orders.pop() if len(orders) == 1 else None


def date_in(value: Any, day_first: bool | None = None) -> str | None:
    """In ISO 8601. Without `day_first`, only the year is kept of a date such as 01/02/2024."""
    given = str(value).strip() if value else ""
    return _date(given, day_first) if 0 < len(given) <= 60 else None  # "data" is a date only in some languages


@lru_cache(maxsize=4096)
def _date(given: str, day_first: bool | None = None) -> str | None:
    given = re.sub(r"^(\d\d)[,.\s](?=\d{3}$)", r"\1", given)  # a serial number with a mark for thousands
    if number := re.fullmatch(_NUMBER, given):
        return _date_as_number(number[1] or number[2])
    from lexrubric.readers.metadata.dates import find_date, full_year, iso_date

    if match := re.match(r"(\d{4})-(\d\d)-(\d\d)", given):
        date = iso_date(*match.groups())
    else:
        given = re.sub(_SHORT_YEAR, lambda date: f"{date[1]}{full_year(date[2])}", given)
        date = find_date(given, day_first)
    return None if date in _NO_DATES else date or _year(given)


def _year(given: str) -> str | None:
    return year[0] if (year := re.search(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)", given)) else None


def _date_as_number(digits: str) -> str | None:
    """The number of digits tells a year, a spreadsheet's count of days, YYYYMMDD and a Unix time apart."""
    number = int(digits)
    if len(digits) == 5 and 0 < number < 73_000:
        return (_EXCEL_DAY_ZERO + datetime.timedelta(number)).isoformat()
    if len(digits) in (8, 14) and number > 0:
        return _date(f"{digits[:4]}-{digits[4:6]}-{digits[6:8]}") if int(digits[4:6]) <= 12 else None
    if 10**8 <= abs(number) < 4 * 10**12:
        seconds = number if abs(number) < 4 * 10**9 else number // 1000
        # Midnight in Europe is the evening before in UTC.
        late = seconds % 3600 == 0 and seconds % 86_400 >= 21 * 3600
        return (_UNIX_DAY_ZERO + datetime.timedelta(seconds // 86_400 + late)).isoformat()
    return _year(digits)
