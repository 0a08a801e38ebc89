"""How well the wording of every indexed document fits a query: BM25, by window and as a whole."""

from typing import NamedTuple

import numpy as np

from lexrubric.jit import kernel
from lexrubric.precedents.index import Snapshot
from lexrubric.precedents.postings import LAST_KEY, PER_USE, look_up
from lexrubric.precedents.query import Query
from lexrubric.precedents.terms import as_translations

SMALLEST_COLLECTION = 100  # a smaller one is padded with empty documents, or its mean would hide true matches

_K1_IN_WINDOW = 1.2
_K1_IN_WHOLE = 3.0  # a case that keeps returning to a word is about it
_B = 0.9  # above the usual 0.75, since a text's distinct pairs grow almost in step with its length
_BEST_WINDOWS = 3
_DOUBT = 0.5  # keeps a window of which little is matched from giving all its vote to the least bad document
_LEAST_RARITY = 1.0  # commoner terms would take most of a long query's time, and hardly move a window's scores


class Gathered(NamedTuple):
    """The postings of some terms. Those of term `t` are `bounds[t]:bounds[t + 1]`."""

    bounds: np.ndarray
    documents: np.ndarray  # positions in the snapshot
    frequencies: np.ndarray  # each divided by its document's allowance for length
    shared: np.ndarray  # for each document, how many of the terms it has
    rarities: np.ndarray  # each term's inverse document frequency


def gather(snapshot: Snapshot, terms: np.ndarray, *, meanings: bool = False) -> Gathered:
    """A meaning is found as a word in English, and as a translation elsewhere. Raises ValueError for damage."""
    stored = np.stack([terms, as_translations(terms)], 1).ravel() if meanings else terms
    ranges = [look_up(segment, stored, to_read=True) for segment in snapshot.segments]
    bounds = np.concatenate([[0], np.cumsum(_counts(ranges, len(stored)))])
    documents, frequencies = np.empty(bounds[-1], np.uint32), np.empty(bounds[-1], np.float32)
    shared = np.zeros(len(snapshot.keys), np.int64)
    mean_words = max(1, snapshot.words.sum()) / max(1, len(shared))
    per_half_use = (1 / (PER_USE * (1 - _B + _B * snapshot.words / mean_words))).astype(np.float32)
    filled = bounds[:-1].copy()
    for segment, found in zip(snapshot.segments, ranges, strict=True):
        if not _gather(
            segment.postings, found, snapshot.positions, per_half_use, filled, documents, frequencies, shared
        ):
            raise ValueError("its postings and its catalogue disagree")
    bounds = bounds[:: 1 + meanings].copy()
    return Gathered(bounds, documents, frequencies, shared, rarities_of(np.diff(bounds), len(shared)))


def counts_of(snapshot: Snapshot, terms: np.ndarray) -> np.ndarray:
    """How many documents have each term, without reading its postings."""
    return _counts([look_up(segment, terms, to_read=False) for segment in snapshot.segments], len(terms))


def by_windows(query: Query, gathered: Gathered, excluded: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each document's mean share of the vote in its best three windows, and which is its best.

    `excluded` are the positions of the query's own copies, which would otherwise take every window's vote.
    """
    count = len(gathered.shared)
    # Squared, as in a cosine of TF-IDF vectors: the rare wording of a holding says more than its subject does.
    weights = gathered.rarities**2
    if count >= SMALLEST_COLLECTION and len(query.windows) > 1:
        weights[gathered.rarities < _LEAST_RARITY] = 0
    best = np.zeros((count, min(_BEST_WINDOWS, len(query.windows))), np.float32)
    best_windows = np.zeros(count, np.int64)
    _score_windows(
        *(query.uses, query.windows, query.weights, weights),
        *(gathered.bounds, gathered.documents, gathered.frequencies, excluded),
        *(np.full(len(weights), -1), np.zeros(count, np.float32), best, best_windows),
    )
    return best.mean(axis=1), best_windows


def as_whole(gathered: Gathered, weights: np.ndarray) -> np.ndarray:
    """For each document, the share of the terms' weight that it has earned, from 0 towards 1."""
    scores = np.zeros(len(gathered.shared))
    _score_whole(weights / max(weights.sum(), 1e-9), gathered.bounds, gathered.documents, gathered.frequencies, scores)
    return scores


def _counts(ranges: list[np.ndarray], terms: int) -> np.ndarray:
    return sum((found[:, 1] - found[:, 0] for found in ranges), np.zeros(terms, np.int64))


def rarities_of(having: np.ndarray, count: int) -> np.ndarray:
    return np.log1p((np.maximum(count - having, 0) + 0.5) / (having + 0.5)).astype(np.float32)


@kernel
def _score_whole(
    weights: np.ndarray, bounds: np.ndarray, documents: np.ndarray, frequencies: np.ndarray, scores: np.ndarray
) -> None:
    for term in range(len(weights)):
        for at in range(np.uint64(bounds[term]), np.uint64(bounds[term + 1] if weights[term] > 0 else 0)):
            scores[documents[at]] += weights[term] * frequencies[at] / (frequencies[at] + _K1_IN_WHOLE)


@kernel
def _gather(
    postings: np.ndarray,
    ranges: np.ndarray,
    positions: np.ndarray,
    per_half_use: np.ndarray,
    filled: np.ndarray,
    documents: np.ndarray,
    frequencies: np.ndarray,
    shared: np.ndarray,
) -> bool:
    for term in range(len(ranges)):
        free = np.uint64(filled[term])
        filled[term] += ranges[term, 1] - ranges[term, 0]
        for at in range(np.uint64(ranges[term, 0]), np.uint64(ranges[term, 1])):
            posting = np.int64(postings[at])
            key, frequency = posting >> 8 & LAST_KEY, np.float32(posting & 0xFF)
            if key >= len(positions) or positions[key] < 0:
                return False
            document = np.uint32(positions[key])
            documents[free], frequencies[free] = document, frequency * per_half_use[document]
            free += np.uint64(1)
            shared[document] += 1
    return True


@kernel
def _score_windows(
    uses: np.ndarray,
    windows: np.ndarray,
    weights: np.ndarray,
    rarities: np.ndarray,
    bounds: np.ndarray,
    documents: np.ndarray,
    frequencies: np.ndarray,
    excluded: np.ndarray,
    last_window: np.ndarray,
    scores: np.ndarray,
    best: np.ndarray,
    best_windows: np.ndarray,
) -> None:
    """Each window has one vote. A document's share is how far it stands out from the others for that window."""
    population = max(len(scores), SMALLEST_COLLECTION)
    k1, most = np.float32(_K1_IN_WINDOW), np.float32(_K1_IN_WINDOW + 1)
    for window in range(len(windows)):
        scores[:] = 0
        attainable = 0.0
        for token in range(windows[window, 0], windows[window, 1]):
            for kind in range(uses.shape[1]):
                term = uses[token, kind]
                if term >= 0 and last_window[term] != window and rarities[term] > 0:
                    last_window[term] = window
                    rarity = rarities[term]
                    attainable += rarity
                    for at in range(np.uint64(bounds[term]), np.uint64(bounds[term + 1])):
                        strength = frequencies[at] / (frequencies[at] + k1) * most
                        scores[documents[at]] += rarity * strength
        for document in excluded:
            scores[document] = 0
        total = squares = 0.0
        for score in scores:
            total += score
            squares += score * score
        if total == 0:
            continue
        mean = total / population
        scale = weights[window] / np.sqrt(max(squares - total * mean, 0.0) + (_DOUBT * attainable) ** 2)
        for document in range(len(scores)):
            share, place = (scores[document] - mean) * scale, best.shape[1] - 1
            if share > best[document, place]:
                while place > 0 and share > best[document, place - 1]:
                    best[document, place] = best[document, place - 1]
                    place -= 1
                best[document, place] = share
                if place == 0:
                    best_windows[document] = window
