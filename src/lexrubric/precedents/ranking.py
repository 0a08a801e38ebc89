"""Scoring every indexed document: BM25 for each window of the query, and the mean of a document's best three."""

from typing import NamedTuple

import numpy as np

from lexrubric.jit import kernel
from lexrubric.precedents.index import Snapshot
from lexrubric.precedents.postings import LAST_KEY, PER_USE, look_up
from lexrubric.precedents.query import Query

_K1 = 1.2
_B = 0.9  # above the usual 0.75, since a text's distinct pairs grow almost in step with its length
_BEST_WINDOWS = 3
_DOUBT = 0.5  # keeps a window of which little is matched from giving all its vote to the least bad document
_SMALLEST_COLLECTION = 100  # a smaller one is padded with empty documents, or its mean would hide true matches


class Gathered(NamedTuple):
    """The postings of a query's terms. Those of term `t` are `bounds[t]:bounds[t + 1]`."""

    bounds: np.ndarray
    documents: np.ndarray  # positions in the snapshot
    strengths: np.ndarray  # BM25's frequency part
    shared: np.ndarray  # for each document, how many of the terms it has


class Ranking(NamedTuple):
    scores: np.ndarray  # for each document, 0 to 1
    best_windows: np.ndarray
    rarities: np.ndarray  # for each term of the query


def gather(snapshot: Snapshot, query: Query) -> Gathered:
    """Raises ValueError if the postings are damaged."""
    ranges = [look_up(segment, query.terms) for segment in snapshot.segments]
    counts = sum((found[:, 1] - found[:, 0] for found in ranges), np.zeros(len(query.terms), np.int64))
    bounds = np.concatenate([[0], np.cumsum(counts)])
    documents, strengths = np.empty(bounds[-1], np.uint32), np.empty(bounds[-1], np.float32)
    shared = np.zeros(len(snapshot.keys), np.int64)
    mean_words = max(1, snapshot.words.sum()) / max(1, len(shared))
    saturation = (PER_USE * _K1 * (1 - _B + _B * snapshot.words / mean_words)).astype(np.float32)
    filled = bounds[:-1].copy()
    for segment, found in zip(snapshot.segments, ranges, strict=True):
        if not _gather(segment.postings, found, snapshot.positions, saturation, filled, documents, strengths, shared):
            raise ValueError("its postings and its catalogue disagree")
    return Gathered(bounds, documents, strengths, shared)


def rank(query: Query, gathered: Gathered, excluded: np.ndarray) -> Ranking:
    """`excluded` are the positions of the query's own copies, which would otherwise take every window's vote."""
    count, frequencies = len(gathered.shared), np.diff(gathered.bounds)
    # Squared, as in a cosine of TF-IDF vectors: the rare wording of a holding says more than its subject does.
    rarities = (np.log1p((count - frequencies + 0.5) / (frequencies + 0.5)) ** 2).astype(np.float32)
    best = np.zeros((count, min(_BEST_WINDOWS, len(query.windows))), np.float32)
    best_windows = np.zeros(count, np.int64)
    _score_windows(
        *(query.uses, query.windows, query.weights, rarities),
        *(gathered.bounds, gathered.documents, gathered.strengths, excluded),
        *(np.full(len(rarities), -1), np.zeros(count, np.float32), best, best_windows),
    )
    return Ranking(best.mean(axis=1), best_windows, rarities)


@kernel
def _gather(
    postings: np.ndarray,
    ranges: np.ndarray,
    positions: np.ndarray,
    saturation: np.ndarray,
    filled: np.ndarray,
    documents: np.ndarray,
    strengths: np.ndarray,
    shared: np.ndarray,
) -> bool:
    for term in range(len(ranges)):
        for at in range(ranges[term, 0], ranges[term, 1]):
            posting = np.int64(postings[at])
            key, frequency = posting >> 8 & LAST_KEY, np.float32(posting & 0xFF)
            if key >= len(positions) or positions[key] < 0:
                return False
            document = positions[key]
            documents[filled[term]] = document
            strengths[filled[term]] = np.float32(_K1 + 1) * frequency / (frequency + saturation[document])
            filled[term] += 1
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
    strengths: np.ndarray,
    excluded: np.ndarray,
    last_window: np.ndarray,
    scores: np.ndarray,
    best: np.ndarray,
    best_windows: np.ndarray,
) -> None:
    """Each window has one vote. A document's share is how far it stands out from the others for that window."""
    population = max(len(scores), _SMALLEST_COLLECTION)
    for window in range(len(windows)):
        scores[:] = 0
        attainable = 0.0
        for token in range(windows[window, 0], windows[window, 1]):
            for kind in range(2):
                term = uses[token, kind]
                if term >= 0 and last_window[term] != window:
                    last_window[term] = window
                    rarity = rarities[term]
                    attainable += rarity
                    for at in range(np.uint64(bounds[term]), np.uint64(bounds[term + 1])):
                        scores[documents[at]] += rarity * strengths[at]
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
