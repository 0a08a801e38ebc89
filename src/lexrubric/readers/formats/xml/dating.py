"""Choosing an act's own date among those that its XML states."""

import re
from collections.abc import Iterable

from lexrubric.readers.metadata.dates import stated_date

# Publishers name the act's own date in many ways, but name the others alike.
_OWN = re.compile("(?i)document|enact|adopt|sign|judgment|decision|made")
_OTHER = re.compile(
    "(?i)applicab|force|effect|version|consolid|konsolid|transform|modif|amend|repeal|valid|updat|revis|export|"
    "commence|vig[ou]|fassung"
)


def own_date_among(dates: Iterable[tuple[str, str | None]]) -> str | None:
    """Each date is given as the words that say what it is the date of, and its value."""
    possible = [(about, iso) for about, value in dates if not _OTHER.search(about) and (iso := stated_date(value))]
    return min(possible, key=lambda date: not _OWN.search(date[0]), default=("", None))[1]
