"""Which CELEX numbers a period holds.

OFFSET has no stable order without ORDER BY, and stops at 10,000 with it. So a window of dates is paged by key,
and believed only if it agrees with a count.
"""

import time
from collections.abc import Iterator, Sequence
from datetime import date, timedelta

from lexrubric.eurlex import client as http
from lexrubric.eurlex.client import Client, Overlong
from lexrubric.eurlex.sparql import quoted, select

PAGE = 1000
WINDOW = 5000  # a window with more documents is halved: each of its pages would sort them all


def list_year(client: Client, year: int, types: Sequence[str] = ()) -> Iterator[str]:
    """A document with two dates can come twice."""
    return _list_window(client, date(year, 1, 1), date(year + 1, 1, 1), types, PAGE)


def _list_window(client: Client, start: date, end: date, types: Sequence[str], page: int) -> Iterator[str]:
    pattern, days = _pattern(start, end, types), (end - start).days
    try:
        total = _count(client, pattern)
        keys = _keys(client, pattern, total, page) if total <= WINDOW or days == 1 else None
    except Overlong:
        if page == 1:
            raise
        keys = None
    if keys is not None:
        yield from keys
    elif days == 1:
        time.sleep(http.FIRST_WAIT)
        yield from _list_window(client, start, end, types, max(page // 4, 1))
    else:
        middle = start + timedelta(days // 2)
        yield from _list_window(client, start, middle, types, page)
        yield from _list_window(client, middle, end, types, page)


def _pattern(start: date, end: date, types: Sequence[str]) -> str:
    kinds = f"VALUES ?type {{ type:{' type:'.join(types)} }} ?work cdm:work_has_resource-type ?type ." if types else ""
    return f"""{kinds}
        ?work cdm:work_date_document ?date ; cdm:resource_legal_id_celex ?celex .
        FILTER(?date >= "{start}"^^xsd:date && ?date < "{end}"^^xsd:date)"""


def _count(client: Client, pattern: str) -> int:
    rows = select(client, f"SELECT (COUNT(DISTINCT ?celex) AS ?count) WHERE {{ {pattern} }}")
    if not rows or not rows[0].get("count", "").isdecimal():
        raise Overlong(f"{client.endpoint} does not count its documents. Try again later.", code="service-fault")
    return int(rows[0]["count"])


def _keys(client: Client, pattern: str, total: int, page: int) -> list[str]:
    keys: list[str] = []
    while len(keys) < total:
        after = quoted(keys[-1] if keys else "")
        query = f"SELECT DISTINCT ?key WHERE {{ {pattern} BIND(STR(?celex) AS ?key) FILTER(?key > {after}) }}"
        if not (rows := select(client, f"{query} ORDER BY ?key LIMIT {page}")):
            break
        keys += [row.get("key", "") for row in rows]
    if (found := len(set(keys) - {""})) != total:
        raise Overlong(
            f"{client.endpoint} counts {total} documents for a day, and lists {found}. Try again later.",
            code="service-fault",
        )
    return keys
