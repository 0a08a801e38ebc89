"""Words and concepts as points in one space, in which a document lies near the concepts that suit it.

They find "teacher" for a law on school staff, though no training document says so. The products are of whole numbers,
so a document's scores are the same to the last bit whatever else is in its chunk.
"""

from typing import NamedTuple

import numpy as np

from lexrubric.jit import kernel
from lexrubric.sparse.rows import Rows, from_grid

LEVELS = 127  # a vector is stored as whole numbers up to this, and the length of one step
DAMPING = 1.0  # added to a document's squared length, so that one stray word does not pass for a subject


class Affinities(NamedTuple):
    points: np.ndarray  # a row a document, of about unit length
    lengths: np.ndarray  # by which each was divided
    chances: np.ndarray  # a row a document and a column a concept; each row adds up to 1

    def best(self, count: int) -> np.ndarray:
        """The columns of each row's best concepts. A document with no known word has none."""
        height, width = self.chances.shape
        rows = from_grid(np.broadcast_to(np.int32(0), (height, width)), self.chances, width)
        found = np.flatnonzero(rows.marks_strongest(min(count, width))).reshape(height, -1) % width
        return np.where(self.points.any(axis=1, keepdims=True), found, -1).astype(np.int32)


class Embeddings(NamedTuple):
    words: np.ndarray  # int8, a row a word
    word_lengths: np.ndarray
    concepts: np.ndarray  # int8, a column a concept
    concept_lengths: np.ndarray
    biases: np.ndarray

    @classmethod
    def of(cls, words: np.ndarray, concepts: np.ndarray, biases: np.ndarray) -> "Embeddings":
        """From vectors of floats, a row each."""
        concept_steps, concept_lengths = _in_steps(concepts)
        return cls(*_in_steps(words), concept_steps.T.copy(), concept_lengths, biases.astype(np.float32))

    def affinities(self, words: Rows) -> Affinities:
        sums = np.zeros((words.height, self.words.shape[1]), np.float32)
        _add_words(*words[:3], self.words, self.word_lengths, sums)
        lengths = np.sqrt((sums**2).sum(axis=1) + DAMPING)
        points = sums / lengths[:, None]
        steps, step_lengths = _in_steps(points)
        products = np.zeros((words.height, len(self.biases)), np.int32)
        _multiply(steps, self.concepts, products)
        chances = products.astype(np.float32)
        chances *= step_lengths[:, None]
        chances *= self.concept_lengths
        chances += self.biases
        np.exp(chances - chances.max(axis=1, keepdims=True), out=chances)
        return Affinities(points, lengths, chances / chances.sum(axis=1, keepdims=True))


def _in_steps(vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    lengths = (np.abs(vectors).max(axis=1, initial=1e-9) / LEVELS).astype(np.float32)
    return np.rint(vectors / lengths[:, None]).astype(np.int8), lengths


@kernel
def _add_words(
    offsets: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    words: np.ndarray,
    lengths: np.ndarray,
    sums: np.ndarray,
) -> None:
    for row in range(len(sums)):
        total = sums[row]
        for at in range(offsets[row], offsets[row + 1]):
            weight, word = values[at] * lengths[columns[at]], words[columns[at]]
            for axis in range(len(total)):
                total[axis] += weight * np.float32(word[axis])


@kernel
def _multiply(points: np.ndarray, concepts: np.ndarray, products: np.ndarray) -> None:
    """Two axes at a time, whose products together still fit in 16 bits."""
    for row in range(len(points)):
        total = products[row]
        for axis in range(1, len(concepts), 2):
            one, other, ones, others = points[row, axis - 1], points[row, axis], concepts[axis - 1], concepts[axis]
            for concept in range(len(total)):
                total[concept] += np.int16(one * ones[concept] + other * others[concept])
