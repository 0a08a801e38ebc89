"""From a query to its matches, each with its reasons."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lexrubric.document import Document, Match
from lexrubric.precedents.catalogue import Tag, reporting_damage
from lexrubric.precedents.index import Index, Snapshot
from lexrubric.precedents.passages import passage_pair
from lexrubric.precedents.query import WINDOW, make_query
from lexrubric.precedents.ranking import gather, rank
from lexrubric.precedents.tags import plain_forms

_COPY = 0.8  # the share of their terms that two prints of one judgment have in common, despite covers and headers
_REVISION = 0.5  # the same, of the shorter text, for two with one id


@dataclass(frozen=True)
class Narrowing:
    """A match must have one value from each set of `catchphrases` and of `concepts`, and one of the years."""

    catchphrases: Sequence[Collection[str]] = ()
    concepts: Sequence[Collection[str]] = ()
    years: Collection[int] | None = None


def find_matches(
    index: Index,
    document: Document,
    *,
    limit: int,
    narrowing: Narrowing,
    catchphrases: Sequence[Tag] = (),
    explain: bool = True,
) -> list[Match]:
    """The best matches first. `catchphrases` are the query's own. Raises InputError if it has no usable words."""
    query, snapshot = make_query(document), index.snapshot()
    with reporting_damage(index.folder):
        gathered = gather(snapshot, query)
    ranking = rank(query, gathered, _copies(index, snapshot, document, len(query.terms), gathered.shared))
    candidates = np.flatnonzero((ranking.scores > 0) & _allowed(index, snapshot, narrowing))
    best = candidates[np.argsort(-ranking.scores[candidates], kind="stable")[:limit]]
    # A few sentences are all catchphrase, and too little for a model to choose from.
    (wording,) = plain_forms([document.text if len(query.uses) <= 2 * WINDOW else ""])
    matches = []
    for key, (case, tags) in index.cases(snapshot.keys[best].tolist(), with_text=explain).items():
        position = snapshot.positions[key]
        match = Match(
            case.id,
            round(float(ranking.scores[position]), 6),
            title=case.title,
            date=case.date,
            later=_is_later(case.date, document.date),
        )
        if explain:
            asked, answered = passage_pair(document, query, ranking.best_windows[position], ranking.rarities, case)
            match = replace(match, shared=_shared(catchphrases, wording, tags), query_passage=asked, passage=answered)
        matches.append(match)
    return matches


def _shared(ours: Sequence[Tag], wording: str, theirs: Sequence[Tag]) -> tuple[str, ...]:
    labels = {tag.value: tag.label for tag in theirs}
    values = [tag.value for tag in ours if tag.value in labels] + [value for value in labels if value in wording]
    return tuple(labels[value] for value in dict.fromkeys(values))


def _copies(index: Index, snapshot: Snapshot, document: Document, terms: int, shared: np.ndarray) -> np.ndarray:
    """The positions of the documents that are the query itself.

    An id alone proves nothing: two collections may both number their cases from 1. Nor does nearly the same
    text, if the dates or the official identifiers differ: courts give like judgments in like cases.
    """
    near = snapshot.keys[shared >= _COPY * np.maximum(snapshot.terms, terms)].tolist()
    keys = [key for key, (case, _) in index.cases(near, with_text=False).items() if not _told_apart(case, document)]
    if document.identifier:
        keys += index.keys_where("identifier", document.identifier)
    revised = np.isin(snapshot.keys, index.keys_where("id", document.id))
    revised &= shared >= _REVISION * np.minimum(snapshot.terms, terms)
    identical = (shared == terms) & (snapshot.terms == terms)
    return np.flatnonzero(np.isin(snapshot.keys, keys) | revised | identical)


def _told_apart(one: Document, other: Document) -> bool:
    identified = one.identifier and other.identifier and one.identifier != other.identifier
    return bool(identified) or _is_later(one.date, other.date) or _is_later(other.date, one.date)


def _is_later(date: str | None, than: str | None) -> bool:
    """Compared only as far as both are known: a day in 1990 is not later than "1990"."""
    return bool(date and than and date[: len(than)] > than[: len(date)])


def _allowed(index: Index, snapshot: Snapshot, narrowing: Narrowing) -> np.ndarray:
    allowed = np.ones(len(snapshot.keys), bool)
    for values in narrowing.catchphrases:
        allowed &= np.isin(snapshot.keys, index.keys_tagged("catchphrase", values))
    for values in narrowing.concepts:
        allowed &= np.isin(snapshot.keys, index.keys_tagged("concept", values))
    if narrowing.years is not None:
        allowed &= np.isin(snapshot.years, list(narrowing.years))
    return allowed
