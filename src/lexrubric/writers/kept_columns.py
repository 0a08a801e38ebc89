"""The user's own table, given back with a row for each document and the results in added columns."""

import datetime
import pickle
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from typing import IO

from lexrubric.document import Failure, Result
from lexrubric.readers.corpora.rows import Cell, Table
from lexrubric.writers.findings import Finding, findings, nothing_found
from lexrubric.writers.formats import Kind, Outcomes, kept_row
from lexrubric.writers.rows import Grid, rounded

# Each added column lists one part of the findings of one sort.
_LISTS: dict[Kind, dict[str, tuple[str, str]]] = {
    "concepts": {
        "concept_ids": ("concept", "id"),
        "concept_labels": ("concept", "name"),
        "concept_scores": ("concept", "score"),
    },
    "catchphrases": {"phrases": ("catchphrase", "name"), "phrase_scores": ("catchphrase", "score")},
    "matches": {
        "match_ids": ("match", "id"),
        "match_titles": ("match", "name"),
        "match_scores": ("match", "score"),
    },
    "headnote": {
        "area_ids": ("area", "id"),
        "areas": ("area", "name"),
        "area_scores": ("area", "score"),
        "phrases": ("catchphrase", "name"),
        "issue": ("issue", "name"),
        "outcome": ("outcome", "name"),
        "legislation": ("legislation", "full name"),
        "cases": ("case", "full name"),
    },
    "audit": {
        "missing_ids": ("missing", "id"),
        "missing_labels": ("missing", "name"),
        "missing_scores": ("missing", "score"),
        "doubtful_ids": ("doubtful", "id"),
        "doubtful_labels": ("doubtful", "name"),
        "doubtful_scores": ("doubtful", "score"),
        "retired_ids": ("retired", "id"),
        "retired_labels": ("retired", "name"),
        "replaced_by": ("retired", "detail"),
    },
    "case": {"cites": ("cites", "name"), "cited_by": ("cited_by", "name")},
    "text": {},
}
_SINGLE = {
    "concepts": ("certainty",),
    "headnote": ("court", "citation"),
    "audit": ("concern",),
    "text": ("title", "lang", "date", "identifier", "court", "citation", "text"),
}
_LAST = ("code", "cause", "notes")
_IN_MEMORY = 10_000_000  # bytes of rows; the rest wait in a temporary file

_Column = tuple[str, int]  # a header, and how many columns before it have the same one


def kept_grids(outcomes: Outcomes, kind: Kind, by_sheet: bool) -> Iterator[Grid]:
    """Inputs may differ in their columns, so no header can be written until every row has been seen."""
    sheets: dict[str, _Sheet] = {}
    with tempfile.SpooledTemporaryFile(_IN_MEMORY) as waiting:
        for outcome in outcomes:
            if (row := kept_row(outcome)) is not None:
                table, cells = row.table, row.cells
            else:
                table, cells = Table(("id",)), (outcome.id if isinstance(outcome, Failure) else outcome.document.id,)
            if (name := table.sheet * by_sheet or kind) not in sheets:
                sheets[name] = _Sheet(waiting, table.separator)
            sheets[name].add(table.header, cells, _added(outcome, kind))
        for name, sheet in sheets.items():
            yield sheet.grid(name, (*_LISTS[kind], *_SINGLE.get(kind, ()), *_LAST))


class _Sheet:
    def __init__(self, waiting: IO[bytes], separator: str) -> None:
        self._waiting, self._separator = waiting, separator
        self._starts: list[int] = []  # of its rows in `waiting`
        self._columns: dict[_Column, int] = {}
        self._types: defaultdict[int, set[type]] = defaultdict(set)  # added columns count back from -1
        self._places = lru_cache(maxsize=64)(self._new_places)

    def _new_places(self, header: Sequence[str]) -> list[int]:
        seen: Counter[str] = Counter()
        places = []
        for name in header:
            places.append(self._columns.setdefault((name, seen[name]), len(self._columns)))
            seen[name] += 1
        return places

    def add(self, header: Sequence[str], own: Sequence[Cell], added: Sequence[Cell]) -> None:
        cells = dict(zip(self._places(header), own, strict=False)) | dict(enumerate(added, -len(added)))
        for place, cell in cells.items():
            if cell != "":
                self._types[place].add(type(cell))
        self._starts.append(self._waiting.tell())
        pickle.dump(cells, self._waiting)

    def grid(self, name: str, added: Sequence[str]) -> Grid:
        own = [header for header, _ in self._columns]
        taken = {header.strip().casefold() for header in own}
        places = [*range(len(own)), *range(-len(added), 0)]
        header = [*own, *(_free(header, taken) for header in added)]
        return Grid(name, header, [_common(self._types[at]) for at in places], self._rows(places), self._separator)

    def _rows(self, places: Sequence[int]) -> Iterator[list[Cell]]:
        for start in self._starts:
            self._waiting.seek(start)
            cells = pickle.load(self._waiting)
            yield [cells.get(place, "") for place in places]


def _free(header: str, taken: set[str]) -> str:
    """The user's own column of that name stays as it is."""
    others = (f"lexrubric_{header}" + f"_{number}" * (number > 1) for number in count(1))
    return next(name for name in others if name not in taken) if header in taken else header


def _common(types: set[type]) -> type:
    if len(types) == 1:
        return next(iter(types))
    wider = {frozenset({int, float}): float, frozenset({datetime.date, datetime.datetime}): datetime.datetime}
    return wider.get(frozenset(types), str)


def _added(outcome: Result | Failure, kind: Kind) -> list[Cell]:
    single = _SINGLE.get(kind, ())
    if isinstance(outcome, Failure):
        return [*[""] * (len(_LISTS[kind]) + len(single)), outcome.code, outcome.cause, ""]
    found = list(findings(outcome))
    lists = [_listed([f for f in found if f.sort == sort], part) for sort, part in _LISTS[kind].values()]
    figures = {"certainty": outcome.certainty, "concern": outcome.audit.concern if outcome.audit else None}
    values = [rounded(figures[name]) if name in figures else getattr(outcome.document, name) or "" for name in single]
    cause = ("", "") if found or kind == "text" else nothing_found(outcome, kind)
    return [*lists, *values, *cause, " ".join(outcome.document.notes)]


def _listed(found: Sequence[Finding], part: str) -> str:
    """Semicolons part the values, so none may stay inside one: the lists of a row must line up."""
    if part == "score":
        values = [f"{finding.score:.2f}" for finding in found]
    elif part == "full name":
        values = [f"{finding.name} {finding.detail}".strip() for finding in found]
    else:
        values = [getattr(finding, part) for finding in found]
    return values[0] if len(values) == 1 else "; ".join(value.replace(";", ",") for value in values)
