"""Which word translates which, in pairs of terms, titles and texts that say the same."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexrubric.sparse.rows import offsets_of
from lexrubric.text.tokens import Tokens

_SENTENCE = 60  # tokens: a pair of texts no longer than this is one passage
_PIECE = 16  # tokens in a passage cut from longer texts
_WIDEST_GAP = 160  # tokens between two anchors; further apart, the two texts drift
_ROUNDS = 4
_DRIFT = 2.0  # how much less likely a link is between the opposite ends of two passages, as a power of e


class Spans(NamedTuple):
    """Ranges of positions in an array of words. Range `i` of one language translates range `i` of another."""

    starts: np.ndarray
    ends: np.ndarray


class Links(NamedTuple):
    """Pairs of a foreign word and an own word of one passage, each by its position."""

    foreign: np.ndarray
    own: np.ndarray
    counts: np.ndarray  # the chance that the one translates the other, times the passage's weight


def aligned_passages(foreign: Tokens, own: Tokens) -> tuple[Spans, Spans, np.ndarray]:
    """Ranges of tokens that correspond, in texts that translate each other one to one, and the text of each."""
    short = np.maximum(np.diff(foreign.bounds), np.diff(own.bounds)) <= _SENTENCE
    whole = np.flatnonzero(short)
    pieces = [np.array([foreign.bounds[whole], own.bounds[whole], foreign.bounds[whole + 1], own.bounds[whole + 1]])]
    pieces += [_between_anchors(foreign, own, text) for text in np.flatnonzero(~short).tolist()]
    foreign_starts, own_starts, foreign_ends, own_ends = np.hstack(pieces)
    texts = np.append(whole, np.flatnonzero(~short).repeat([piece.shape[1] for piece in pieces[1:]] or 0))
    return Spans(foreign_starts, foreign_ends), Spans(own_starts, own_ends), texts


def _between_anchors(foreign: Tokens, own: Tokens, text: int) -> np.ndarray:
    """Numbers and names that occur equally often in both texts are anchors.

    What lies between two anchors corresponds if it is about as long on both sides.
    """
    sides = [tokens.words[tokens.bounds[text] : tokens.bounds[text + 1]] for tokens in (foreign, own)]
    tallies = [np.unique(side, return_counts=True) for side in sides]
    shared, here, there = np.intersect1d(tallies[0][0], tallies[1][0], assume_unique=True, return_indices=True)
    anchors = shared[tallies[0][1][here] == tallies[1][1][there]]
    places = [np.flatnonzero(np.isin(side, anchors)) for side in sides]
    paired = np.array([at[np.argsort(side[at], kind="stable")] for side, at in zip(sides, places, strict=True)])
    edges = np.column_stack([[0, 0], paired[:, np.argsort(paired[0])], [len(side) for side in sides]])
    gaps = np.diff(edges)
    shorter, longer = gaps.min(axis=0), gaps.max(axis=0)
    usable = np.flatnonzero((shorter > 1) & (longer <= _WIDEST_GAP) & (longer <= 1.7 * shorter + 3))
    parts = np.ceil(longer[usable] / _PIECE).astype(np.int64)
    gap, part, of = np.repeat(usable, parts), _counting(parts), np.repeat(parts, parts)
    origins = edges[:, gap] + np.array([[foreign.bounds[text]], [own.bounds[text]]])
    return np.vstack([origins + gaps[:, gap] * (part + step) // of for step in (0, 1)])


def word_links(
    foreign_keys: Sequence[np.ndarray], foreign_spans: Spans, own: np.ndarray, own_spans: Spans, weights: np.ndarray
) -> Links:
    """IBM model 1, trained in both directions at once so that a rare word does not claim all its neighbours.

    Each of `foreign_keys` names the same foreign words in its own way, such as by stem and by first letters. A form
    that occurs once thus learns from the others of its word.
    """
    foreign_sizes, own_sizes = foreign_spans.ends - foreign_spans.starts, own_spans.ends - own_spans.starts
    span = np.repeat(np.arange(len(weights)), foreign_sizes * own_sizes)
    foreign_at, own_at = np.divmod(_counting(foreign_sizes * own_sizes), own_sizes[span])
    apart = np.abs((foreign_at + 0.5) / foreign_sizes[span] - (own_at + 0.5) / own_sizes[span])
    nearness = np.exp(-_DRIFT * apart * (own_sizes > 4)[span])  # a short phrase is often turned round
    links = foreign_spans.starts[span] + foreign_at, own_spans.starts[span] + own_at
    models = [_Model(keys[links[0]], own[links[1]]) for keys in foreign_keys]
    foreign_at += offsets_of(foreign_sizes)[span]
    own_at += offsets_of(own_sizes)[span]

    weight = weights[span]
    counts = weight * nearness / np.sqrt(foreign_sizes * own_sizes)[span]
    for _ in range(_ROUNDS):
        agreement = np.ones(len(span))
        both_ways = np.mean([model.likelihoods(counts) for model in models], axis=0) * nearness
        for likelihood, at in zip(both_ways, (own_at, foreign_at), strict=True):
            agreement *= likelihood / (np.bincount(at, likelihood)[at] + 1e-3)
        counts = np.sqrt(agreement) * weight
    likely = counts > 0.02 * weight
    return Links(links[0][likely], links[1][likely], counts[likely])


def word_pairs(foreign: np.ndarray, own: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The two sides of the distinct pairs of hashes, sorted, and which of those each given pair is."""
    pairs, pair = np.unique(foreign.astype(np.uint64) << np.uint64(32) | own, return_inverse=True)
    return (pairs >> np.uint64(32)).astype(np.uint32), pairs.astype(np.uint32), pair


class _Model:
    def __init__(self, foreign: np.ndarray, own: np.ndarray) -> None:
        *sides, self._pair = word_pairs(foreign, own)
        self._words = [np.unique(side, return_inverse=True)[1] for side in sides]

    def likelihoods(self, link_counts: np.ndarray) -> list[np.ndarray]:
        """For each link: the chance of its own word given its foreign one, and the reverse."""
        counts = np.bincount(self._pair, link_counts)
        chances = (counts / (np.bincount(word, counts)[word] + 0.5) for word in self._words)
        return [chance.astype(np.float32)[self._pair] for chance in chances]


def _counting(sizes: np.ndarray) -> np.ndarray:
    """0 to size - 1, for each size in turn."""
    offsets = offsets_of(sizes)
    return np.arange(offsets[-1]) - np.repeat(offsets[:-1], sizes)
