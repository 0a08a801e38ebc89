"""Results as a table: a row for each document and concept, phrase or match."""

from collections.abc import Iterator

from lexrubric.document import Evidence, Failure, Result
from lexrubric.writers.formats import Kind, Outcomes

Cell = str | int | float
_CELL_CHARACTERS = 16_000  # Excel holds 32,767 UTF-16 units in a cell, and a character may take two

_DOCUMENT = ("id", "title", "lang", "date", "identifier")
_OWN = {
    "concepts": ("rank", "concept_id", "label", "score", "uri", "evidence", "model", "thesaurus"),
    "catchphrases": ("rank", "phrase", "score", "quoted", "evidence", "model"),
    "matches": (
        "rank",
        "match_id",
        "match_title",
        "match_date",
        "score",
        "shared",
        "later",
        "passage",
        "match_passage",
    ),
    "text": ("part", "text"),
}
NOTHING_FOUND = {
    "concepts": "no concept scored high enough",
    "catchphrases": "no catchphrase was found",
    "matches": "no similar case was found",
    "text": "the text is empty",
}


def header(kind: Kind) -> tuple[str, ...]:
    return (*_DOCUMENT, *_OWN[kind], "cause", "notes")


def rows(outcomes: Outcomes, kind: Kind) -> Iterator[tuple[Cell, ...]]:
    """An input that failed, or got nothing, has one row with the cause."""
    blank = ("",) * len(_OWN[kind])
    for outcome in outcomes:
        if isinstance(outcome, Failure):
            yield (outcome.id, "", "", "", "", *blank, outcome.cause, "")
            continue
        document = outcome.document
        start = (
            document.id,
            document.title[:_CELL_CHARACTERS],
            document.lang or "",
            document.date or "",
            document.identifier or "",
        )
        notes = " ".join(document.notes)
        found = _found(outcome, kind)
        for rank, cells in enumerate(found, 1):
            yield (*start, rank, *cells, "", notes)
        if not found:
            yield (*start, *blank, NOTHING_FOUND[kind], notes)


def _found(result: Result, kind: Kind) -> list[tuple[Cell, ...]]:
    model = result.model or ""
    if kind == "concepts":
        return [
            (c.id, c.label, round(c.score, 4), c.uri, _quoted(*c.evidence), model, result.thesaurus or "")
            for c in result.concepts or ()
        ]
    if kind == "catchphrases":
        return [
            (p.phrase, round(p.score, 4), _yes(p.quoted), _quoted(*p.evidence), model)
            for p in result.catchphrases or ()
        ]
    if kind == "matches":
        return [
            (
                m.id,
                m.title,
                m.date or "",
                round(m.score, 4),
                "; ".join(m.shared),
                _yes(m.later),
                _quoted(m.query_passage),
                _quoted(m.passage),
            )
            for m in result.matches or ()
        ]
    return [(part,) for part in _parts(result.document.text)]


def _parts(text: str) -> Iterator[str]:
    """The text in pieces that each fit a cell, cut between words. Together they are the whole."""
    start = 0
    while len(text) - start > _CELL_CHARACTERS:
        end = text.rfind(" ", start + _CELL_CHARACTERS // 2, start + _CELL_CHARACTERS) + 1 or start + _CELL_CHARACTERS
        yield text[start:end]
        start = end
    if start < len(text):
        yield text[start:]


def _quoted(*passages: Evidence | None) -> str:
    return " | ".join(" ".join(passage.text.split()) for passage in passages if passage)[:_CELL_CHARACTERS]


def _yes(answer: bool) -> str:
    return "yes" if answer else "no"
