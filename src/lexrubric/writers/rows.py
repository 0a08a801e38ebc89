"""Results as a table, for every tabular format: a row for each document and concept, phrase or match."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from lexrubric.document import Evidence, Failure, Links, Result
from lexrubric.writers.findings import findings, nothing_found, quotations
from lexrubric.writers.formats import Kind, Outcomes, kept_row

if TYPE_CHECKING:
    from lexrubric.readers.corpora.rows import Cell

CELL_CHARACTERS = 16_000  # Excel holds 32,767 UTF-16 units in a cell, and a character may take two

_DOCUMENT = ("id", "title", "lang", "date", "identifier")
_OWN = {
    "concepts": "rank concept_id label score uri evidence model thesaurus certainty",
    "catchphrases": "rank phrase score quoted evidence model",
    "matches": "rank match_id match_title match_date score shared later passage match_passage match_court "
    "match_citation cited_by",
    "case": "link linked_id linked_name linked_citations linked_date evidence",
    "headnote": "part rank name area_id details score evidence model",
    "audit": "finding concept_id label score uri replaced_by evidence model thesaurus concern",
    "text": "part text",
}
_LAST = ("court", "citation", "code", "cause", "notes")


class Grid(NamedTuple):
    """A table to write. An empty cell is an empty string."""

    name: str
    header: Sequence[str]
    types: Sequence[type]  # of each column's cells; `str` where they are mixed
    rows: "Iterable[Sequence[Cell]]"
    separator: str = ""  # of the CSV file that it came from


def grids(outcomes: Outcomes, kind: Kind, *, by_sheet: bool = False, whole_text: bool = False) -> Iterator[Grid]:
    """The user's own table if the outcomes carry their rows, and else the usual one.

    There is exactly one grid, unless a workbook is given back `by_sheet`. Without `whole_text`, a document's text is
    cut into parts that fit Excel's cells.
    """
    outcomes = iter(outcomes)
    first = list(islice(outcomes, 1))
    if first and kept_row(first[0]) is not None:
        from lexrubric.writers.kept_columns import kept_grids

        yield from kept_grids(chain(first, outcomes), kind, by_sheet)
        return
    header = (*_DOCUMENT, *_OWN[kind].split(), *_LAST)
    numbers = {
        "rank": int,
        "cited_by": int,
        "part": int if kind == "text" else str,
        "score": float,
        "certainty": float,
        "concern": float,
    }
    yield Grid(
        kind, header, [numbers.get(name, str) for name in header], _rows(chain(first, outcomes), kind, whole_text)
    )


def _rows(outcomes: Outcomes, kind: Kind, whole_text: bool) -> "Iterator[Sequence[Cell]]":
    """An input that failed, or got nothing, has one row with the cause."""
    own = _OWN[kind].split()
    for outcome in outcomes:
        if isinstance(outcome, Failure):
            yield (outcome.id, "", "", "", "", *("" for _ in own), "", "", outcome.code, outcome.cause, "")
            continue
        document = outcome.document
        title, notes = document.title[:CELL_CHARACTERS], " ".join(document.notes)
        start = (document.id, title, document.lang or "", document.date or "", document.identifier or "")
        end = (document.court or "", document.citation or "")
        found = [(1, document.text)] if whole_text and kind == "text" else _FOUND[kind](outcome)
        for cells in found:
            yield (*start, *cells, *end, "", "", notes)
        if not found:
            blank = (rounded(outcome.certainty) if name == "certainty" else "" for name in own)
            yield (*start, *blank, *end, *nothing_found(outcome, kind), notes)


def _concepts(result: Result) -> "list[Sequence[Cell]]":
    shared = (result.model or "", result.thesaurus or "", rounded(result.certainty))
    return [
        (rank, c.id, c.label, round(c.score, 4), c.uri, _quoted(*c.evidence), *shared)
        for rank, c in enumerate(result.concepts or (), 1)
    ]


def _catchphrases(result: Result) -> "list[Sequence[Cell]]":
    return [
        (
            rank,
            p.phrase,
            round(p.score, 4),
            _yes(p.quoted),
            _quoted(*quotations(f, result.document)),
            result.model or "",
        )
        for rank, (p, f) in enumerate(zip(result.catchphrases or (), findings(result), strict=False), 1)
    ]


def _matches(result: Result) -> "list[Sequence[Cell]]":
    return [
        (
            *(rank, m.id, m.title, m.date or "", round(m.score, 4), "; ".join(m.shared), _yes(m.later)),
            *(_quoted(m.query_passage), _quoted(m.passage), m.court or "", m.citation or "", m.cited_by),
        )
        for rank, m in enumerate(result.matches or (), 1)
    ]


def _headnote(result: Result) -> "list[Sequence[Cell]]":
    ranks: Counter[str] = Counter()
    found: list[Sequence[Cell]] = []
    for f in findings(result):
        ranks[f.sort] += 1
        evidence, model = _quoted(*quotations(f, result.document)), result.model or ""
        found.append((f.sort, ranks[f.sort], f.name, f.id, f.detail, rounded(f.score), evidence, model))
    return found


def _audit(result: Result) -> "list[Sequence[Cell]]":
    shared = (result.model or "", result.thesaurus or "", rounded(result.audit.concern if result.audit else None))
    return [
        (f.sort, f.id, f.name, rounded(f.score), f.uri, f.detail, _quoted(*f.evidence), *shared)
        for f in findings(result)
    ]


def _case(result: Result) -> "list[Sequence[Cell]]":
    links = result.links or Links((), ())
    return [
        (link, case.id or "", case.name or "", "; ".join(case.citations), case.date or "", _quoted(*case.evidence))
        for link, cases in (("cites", links.cites), ("cited_by", links.cited_by))
        for case in cases
    ]


def _text(result: Result) -> "list[Sequence[Cell]]":
    """The text in parts that each fit a cell, cut between words. Together they are the whole."""
    text, start, parts = result.document.text, 0, []
    while len(text) - start > CELL_CHARACTERS:
        end = text.rfind(" ", start + CELL_CHARACTERS // 2, start + CELL_CHARACTERS) + 1 or start + CELL_CHARACTERS
        parts.append(text[start:end])
        start = end
    return list(enumerate(filter(None, [*parts, text[start:]]), 1))


_FOUND = {
    "concepts": _concepts,
    "catchphrases": _catchphrases,
    "matches": _matches,
    "headnote": _headnote,
    "audit": _audit,
    "case": _case,
    "text": _text,
}


def rounded(score: float | None) -> float | str:
    return "" if score is None else round(float(score), 4)


def _quoted(*passages: Evidence | None) -> str:
    return " | ".join([_one_line(passage.text) for passage in passages if passage])[:CELL_CHARACTERS]


def _one_line(text: str) -> str:
    """Most passages are on one line already, and looking is several times as quick as splitting."""
    return text.strip() if text.isprintable() and "  " not in text else " ".join(text.split())


def _yes(answer: bool) -> str:
    return "yes" if answer else "no"
