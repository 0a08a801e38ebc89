"""Which indexed case cites which.

A case is known by its handles: hashes of its citations and of its name. A citation in a text is linked to the one
indexed case that has such a handle and whose date fits.
"""

import re
import sqlite3
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

import xxhash

from lexrubric.citations.cases import case_citations, citation_key, find_cases, name_key, parties_of
from lexrubric.document import CitedCase, Document

BY_CITATION, BY_NAME, BY_PART_OF_NAME = range(3)  # the surest first

_FIRST_LINE = 400  # characters
_YEAR = re.compile(r"(?<![\d/-])(?:1[6-9]|20)\d\d(?!\d)")
_REPORTING_DELAY = 2  # years from a judgment to its law report


class References(NamedTuple):
    handles: set[int]  # the document's own
    cited: tuple[CitedCase, ...]


def references_of(document: Document) -> References:
    """Law reports open with the case's name and all its citations."""
    first_line = document.text[:_FIRST_LINE].lstrip().partition("\n")[0]
    is_heading = len(first_line) < _FIRST_LINE - 1 and not re.search(r"[a-z]{3} [a-z]{4,} [a-z]{2}", first_line)
    printed = (document.id.replace("_", " "), document.title, first_line if is_heading else "")
    citations = [span.wording(text) for text in printed for span in case_citations(text)]
    citations += filter(None, (document.citation, document.identifier))
    return References(set(handles_of(document.title, citations)), find_cases(document))


def handles_of(name: str | None, citations: list[str] | tuple[str, ...]) -> dict[int, int]:
    """Each handle, with how surely it tells the case."""
    keys = dict.fromkeys(map(citation_key, citations), BY_CITATION)
    name = re.split(r" [\[(]\d{4}[\])]", name or "")[0]
    if len(parties := [name_key(party).split() for party in parties_of(name)]) == 2 and all(parties):
        keys[f"{' '.join(parties[0][-2:])} v {parties[1][0]}"] = BY_PART_OF_NAME
    if whole := name_key(name):
        keys[whole] = BY_NAME
    return {xxhash.xxh3_64_intdigest(key.encode(errors="replace")) >> 1: sureness for key, sureness in keys.items()}


def store_references(database: sqlite3.Connection, key: int, references: References) -> None:
    cited, handles = [], []
    for number, case in enumerate(references.cited):
        place, year = case.evidence[0], _YEAR.search(" ".join(case.citations))
        name = case.name and case.name.encode(errors="replace").decode()
        cited.append((key, number, name, "\n".join(case.citations), place.start, place.end, year and int(year[0])))
        handles += [(key, number, *handle) for handle in handles_of(case.name, case.citations).items()]
    database.executemany("INSERT INTO handles VALUES (?, ?)", [(key, handle) for handle in references.handles])
    database.executemany("INSERT INTO cited VALUES (?, ?, ?, ?, ?, ?, ?)", cited)
    database.executemany("INSERT INTO cited_handles VALUES (?, ?, ?, ?)", handles)


def link_documents(database: sqlite3.Connection) -> None:
    """Work all links out again, since a new case may be one that older ones cite, or share another's name."""
    candidates = database.execute(
        f"""
        SELECT citing.key, citing.number, sureness, target_details.work, min(target.key)
        FROM handles CROSS JOIN cited_handles AS citing USING (handle)
            JOIN cited ON (cited.key, cited.number) = (citing.key, citing.number)
            JOIN documents AS source ON source.key = citing.key
            JOIN details AS source_details ON source_details.key = citing.key
            JOIN documents AS target ON target.key = handles.key
            JOIN details AS target_details ON target_details.key = handles.key
        WHERE source_details.work != target_details.work
            AND coalesce(substr(target.date, 1, 4) <= substr(source.date, 1, 4), TRUE)
            AND (sureness = {BY_CITATION} OR coalesce(
                cited.year - substr(target.date, 1, 4) BETWEEN -1 AND {_REPORTING_DELAY}, sureness = {BY_NAME}
            ))
        GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3
        """
    ).fetchall()
    database.execute("DELETE FROM links")
    database.executemany("INSERT INTO links VALUES (?, ?, ?)", _unambiguous(candidates))


def _unambiguous(candidates: list[tuple[int, int, int, str, int]]) -> Iterator[tuple[int, int, int]]:
    for (key, number), rows in groupby(candidates, lambda row: row[:2]):
        first, *others = rows
        if not others or others[0][2] > first[2]:
            yield key, number, first[4]
