"""Recognising the query itself among the indexed documents."""

import numpy as np

from lexrubric.document import Document
from lexrubric.precedents.index import Index, Snapshot
from lexrubric.readers.corpora.identity import is_line_id

_COPY = 0.8  # the share of their terms that two prints of one judgment have in common, despite covers and headers
_REVISION = 0.5  # the same, of the shorter text, for two with one id


def copies_of(index: Index, snapshot: Snapshot, document: Document, terms: int, shared: np.ndarray) -> np.ndarray:
    """Whether each document is the query, in any language.

    An id alone proves nothing: two collections may both number their cases from 1. Nor does nearly the same
    text, if the dates or the official identifiers differ: courts give like judgments in like cases.
    """
    near = snapshot.keys[shared >= _COPY * np.maximum(snapshot.terms, terms)].tolist()
    keys = [key for key, (case, _) in index.stored(near, with_text=False).items() if not _told_apart(case, document)]
    if document.identifier:
        keys += index.keys_where("identifier", document.identifier)
    revised = np.isin(snapshot.keys, index.keys_where("id", document.id))
    revised &= not is_line_id(document.id, document.source)
    revised &= shared >= _REVISION * np.minimum(snapshot.terms, terms)
    identical = (shared == terms) & (snapshot.terms == terms)
    return np.isin(snapshot.works, snapshot.works[np.isin(snapshot.keys, keys) | revised | identical])


def _told_apart(one: Document, other: Document) -> bool:
    identified = one.identifier and other.identifier and one.identifier != other.identifier
    return bool(identified) or is_later(one.date, other.date) or is_later(other.date, one.date)


def is_later(date: str | None, than: str | None) -> bool:
    """Compared only as far as both are known: a day in 1990 is not later than "1990"."""
    return bool(date and than and date[: len(than)] > than[: len(date)])
