"""Learning which word translates which, from pairs of terms, titles and passages that say the same."""

from typing import NamedTuple

import numpy as np

from lexrubric.sparse.rows import offsets_of
from lexrubric.text.tokens import Tokens

_PIECE = 16  # tokens in a pair of passages
_WIDEST_GAP = 160  # tokens between two anchors; further apart, the two texts drift


class Spans(NamedTuple):
    """Ranges of positions in an array of words. Range `i` of one language translates range `i` of another."""

    starts: np.ndarray
    ends: np.ndarray


def aligned_passages(foreign: Tokens, own: Tokens) -> tuple[Spans, Spans]:
    """Ranges of tokens that correspond, in texts that translate each other one to one.

    Numbers and names that occur equally often in both are anchors. What lies between two anchors corresponds
    if it is about as long on both sides.
    """
    pieces = [np.empty((4, 0), np.int64)]
    for text in range(len(foreign.bounds) - 1):
        sides = [tokens.words[tokens.bounds[text] : tokens.bounds[text + 1]] for tokens in (foreign, own)]
        tallies = [np.unique(side, return_counts=True) for side in sides]
        shared, here, there = np.intersect1d(tallies[0][0], tallies[1][0], assume_unique=True, return_indices=True)
        anchors = shared[tallies[0][1][here] == tallies[1][1][there]]
        places = [np.flatnonzero(np.isin(side, anchors)) for side in sides]
        paired = np.array([at[np.argsort(side[at], kind="stable")] for side, at in zip(sides, places, strict=True)])
        edges = np.column_stack([[0, 0], paired[:, np.argsort(paired[0])], [len(side) for side in sides]])
        gaps = np.diff(edges)
        shorter, longer = gaps.min(axis=0), gaps.max(axis=0)
        usable = np.flatnonzero((shorter > 1) & (longer <= _WIDEST_GAP) & (longer <= 1.5 * shorter + 3))
        parts = np.ceil(longer[usable] / _PIECE).astype(np.int64)
        gap, part, of = np.repeat(usable, parts), _counting(parts), np.repeat(parts, parts)
        origins = edges[:, gap] + np.array([[foreign.bounds[text]], [own.bounds[text]]])
        pieces.append(np.vstack([origins + gaps[:, gap] * (part + step) // of for step in (0, 1)]))
    foreign_starts, own_starts, foreign_ends, own_ends = np.hstack(pieces)
    return Spans(foreign_starts, foreign_ends), Spans(own_starts, own_ends)


def translation_counts(
    foreign: np.ndarray, foreign_spans: Spans, own: np.ndarray, own_spans: Spans, weights: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Pairs of a foreign word and an own word, and how often the one is expected to translate the other.

    IBM model 1, trained in both directions at once so that a rare word does not claim all its neighbours.
    """
    foreign_sizes, own_sizes = foreign_spans.ends - foreign_spans.starts, own_spans.ends - own_spans.starts
    span = np.repeat(np.arange(len(weights)), foreign_sizes * own_sizes)
    foreign_at, own_at = np.divmod(_counting(foreign_sizes * own_sizes), own_sizes[span])
    keys = foreign[foreign_spans.starts[span] + foreign_at].astype(np.uint64) << np.uint64(32)
    pairs, pair = np.unique(keys | own[own_spans.starts[span] + own_at], return_inverse=True)
    sides = (pairs >> np.uint64(32)).astype(np.uint32), pairs.astype(np.uint32)
    foreign_word, own_word = (np.unique(side, return_inverse=True)[1] for side in sides)
    foreign_at += offsets_of(foreign_sizes)[span]
    own_at += offsets_of(own_sizes)[span]

    weight = weights[span]
    counts = np.bincount(pair, weight / np.sqrt(foreign_sizes * own_sizes)[span])
    for _ in range(4):
        agreement = np.ones(len(pair))
        for word, at in ((foreign_word, own_at), (own_word, foreign_at)):
            likelihood = (counts / (np.bincount(word, counts)[word] + 0.5))[pair]
            agreement *= likelihood / (np.bincount(at, likelihood)[at] + 1e-3)
        counts = np.bincount(pair, np.sqrt(agreement) * weight)
    return *sides, counts


def _counting(sizes: np.ndarray) -> np.ndarray:
    """0 to size - 1, for each size in turn."""
    offsets = offsets_of(sizes)
    return np.arange(offsets[-1]) - np.repeat(offsets[:-1], sizes)
