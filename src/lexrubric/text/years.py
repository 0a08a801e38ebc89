"""Years as a user writes them."""

import re

from lexrubric.errors import UsageError


def parse_years(text: str) -> list[int]:
    """From "2016", "2010-2022" or "2010,2015-2017"."""
    years: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(r"\s*([0-9]{4})\s*(?:[-–]\s*([0-9]{4})\s*)?", part)
        if not found or not (span := range(int(found[1]), int(found[2] or found[1]) + 1)):
            raise UsageError(
                f"{text!r} is not a range of years. Write it as in 2010-2022, earliest first.", code="bad-option"
            )
        years.update(span)
    return sorted(years)
