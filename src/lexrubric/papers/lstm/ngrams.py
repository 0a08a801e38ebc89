"""The paper's second and third steps: candidates, the growing stop list, and a vector for each candidate."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

LONGEST = 4
Phrase = tuple[int, ...]


class NGrams(NamedTuple):
    """Every candidate of a cleaned text, in the order of where it starts and then of its length."""

    starts: np.ndarray
    lengths: np.ndarray

    def phrases(self, words: np.ndarray) -> list[Phrase]:
        listed = words.tolist()
        return [tuple(listed[at : at + n]) for at, n in zip(self.starts.tolist(), self.lengths.tolist(), strict=True)]


def candidates(words: np.ndarray, stop: np.ndarray) -> NGrams:
    """The 1- to 4-grams that neither start nor end with a stop word. `stop` marks words of the dictionary."""
    free = np.append(~stop[words], np.zeros(LONGEST, bool))
    starts, extra = np.nonzero(np.column_stack([free & np.roll(free, -n) for n in range(LONGEST)])[: len(words)])
    return NGrams(starts, extra + 1)


def neighbours(words: np.ndarray, gold: Collection[Phrase]) -> set[int]:
    """The words that stand directly before or after a catchphrase."""
    listed, found = words.tolist(), set()
    for length in {len(phrase) for phrase in gold}:
        for start in range(len(listed) - length + 1):
            if tuple(listed[start : start + length]) in gold:
                found.update(listed[max(start - 1, 0) : start] + listed[start + length : start + length + 1])
    return found


def word_weights(words: np.ndarray, idf: np.ndarray) -> np.ndarray:
    """The TF-IDF of the word at each place of a text."""
    return (np.bincount(words, minlength=1)[words] * idf[words]).astype(np.float32)


def phrase_vectors(grams: NGrams, rows: np.ndarray, weights: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """The weighted mean of each candidate's word vectors. `rows` gives each place's vector; row 0 stands for none."""
    places = np.minimum(grams.starts[:, None] + np.arange(LONGEST), len(rows) - 1)
    shares = weights[places] * (np.arange(LONGEST) < grams.lengths[:, None]) * (rows[places] > 0)
    shares /= np.maximum(shares.sum(axis=1, keepdims=True), 1e-9)
    return np.einsum("cw,cwd->cd", shares, vectors[rows[places]])
