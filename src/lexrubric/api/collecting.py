"""Collecting a labelled corpus from EUR-Lex."""

import os
from collections.abc import Iterable
from contextlib import closing
from datetime import MAXYEAR, date
from pathlib import Path
from typing import TYPE_CHECKING

from lexrubric.api.options import several
from lexrubric.errors import InputError, UsageError
from lexrubric.eurlex import names

if TYPE_CHECKING:
    from lexrubric.eurlex.collector import Summary

_FIRST_YEAR = 1945  # a few agreements are older than the Communities


def collect(
    output: str | os.PathLike[str],
    *,
    languages: str | Iterable[str] = "en",
    years: Iterable[int] = (),
    types: str | Iterable[str] = (),
    celex: str | Iterable[str] = (),
    endpoint: str = names.DEFAULT_ENDPOINT,
    rate: float = names.DEFAULT_RATE,
    retry_skipped: bool = False,
) -> "Summary":
    """Add the labelled documents that `output` lacks: those of some years and types, or some CELEX numbers.

    `languages` may be "all". If the service fails, what was collected stays, and the same call goes on from there.
    """
    from lexrubric.eurlex.client import Client
    from lexrubric.eurlex.collector import Collector, Summary
    from lexrubric.eurlex.listing import list_year
    from lexrubric.eurlex.store import open_store

    try:
        codes = names.LANGUAGES if "all" in (given := several(languages)) else given
        codes = list(dict.fromkeys(map(names.official_language, codes)))
        kinds, numbers = [*map(names.checked_type, several(types))], [*map(names.checked_celex, several(celex))]
    except InputError as error:
        raise UsageError(str(error)) from error
    years = sorted(set(years))
    if bool(numbers) == bool(years or kinds) or not codes:
        raise UsageError("Say what to collect: a language, and either --years and --type, or --celex.")
    if not rate > 0:
        raise UsageError(f"The rate is {rate}. Give the requests a second, above 0.")
    if wrong := [year for year in years if not 1000 <= year < MAXYEAR]:
        raise UsageError(f"{wrong[0]} is not a year. Write it in full, as in 2016.")

    summary = Summary(Path(output))
    with closing(Client(endpoint, rate=rate)) as client, open_store(Path(output), codes) as store:
        every_year = years or range(_FIRST_YEAR, date.today().year + 1)
        listed = numbers or (number for year in every_year for number in list_year(client, year, kinds))
        try:
            Collector(client, store, codes, summary, retry_skipped).collect(listed)
        except InputError as error:
            kept = summary.collected + summary.known
            raise InputError(f"{error} The {kept:,} documents so far are kept." if kept else str(error)) from error
    return summary
