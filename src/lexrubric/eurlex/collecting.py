"""One run of the collector, from what the user asked for."""

from collections.abc import Iterable, Sequence
from contextlib import closing
from datetime import MAXYEAR, date
from pathlib import Path
from typing import NamedTuple

from lexrubric.errors import InputError, UsageError
from lexrubric.eurlex import names
from lexrubric.eurlex.client import Client
from lexrubric.eurlex.collector import Collector, Summary
from lexrubric.eurlex.listing import list_year
from lexrubric.eurlex.store import open_store

_FIRST_YEAR = 1945  # a few agreements are older than the Communities


class Selection(NamedTuple):
    """Either CELEX numbers, or years and types of document."""

    languages: list[str]
    years: list[int]
    types: list[str]
    numbers: list[str]


def selection_of(
    languages: Sequence[str], years: Iterable[int], types: Iterable[str], celex: Iterable[str]
) -> Selection:
    try:
        codes = list(dict.fromkeys(map(names.official_language, names.LANGUAGES if "all" in languages else languages)))
        kinds, numbers = [*map(names.checked_type, types)], [*map(names.checked_celex, celex)]
    except InputError as error:
        raise UsageError(error.cause, error.remedy, code=error.code) from error
    years = sorted(set(years))
    if bool(numbers) == bool(years or kinds) or not codes:
        raise UsageError(
            "Say what to collect:", "a language, and either --years and --type, or --celex.", code="bad-option"
        )
    if wrong := [year for year in years if not 1000 <= year < MAXYEAR]:
        raise UsageError(f"{wrong[0]} is not a year. Write it in full, as in 2016.", code="bad-option")
    return Selection(codes, years, kinds, numbers)


def collect_into(folder: Path, selection: Selection, *, endpoint: str, rate: float, retry_skipped: bool) -> Summary:
    if not rate > 0:
        raise UsageError(f"The rate is {rate}. Give the requests a second, above 0.", code="bad-option")
    summary = Summary(folder)
    with closing(Client(endpoint, rate=rate)) as client, open_store(folder, selection.languages) as store:
        years = selection.years or range(_FIRST_YEAR, date.today().year + 1)
        listed = selection.numbers or (number for year in years for number in list_year(client, year, selection.types))
        try:
            Collector(client, store, selection.languages, summary, retry_skipped).collect(listed)
        except InputError as error:
            kept = summary.collected + summary.known
            message = f"{error} The {kept:,} documents so far are kept." if kept else str(error)
            raise InputError(message, code=error.code) from error
    return summary
