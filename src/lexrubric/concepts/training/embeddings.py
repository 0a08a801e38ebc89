"""Fitting embeddings: from a teacher's vectors of words and names to those that predict the training labels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from lexrubric.concepts.embeddings import DAMPING, Embeddings
from lexrubric.sparse.rows import Rows

_BATCH = 1024
SHARPNESS = 20.0  # the length of a concept's vector at the start


@dataclass(frozen=True)
class Points:
    """Embeddings as floats. A concept's vector is a sum of `parts`, some of which it shares with its kin."""

    keys: np.ndarray  # of the features that have a vector
    words: np.ndarray
    parts: np.ndarray
    composition: sparse.csr_array  # concept → part
    biases: np.ndarray

    def embeddings(self) -> Embeddings:
        return Embeddings.of(self.words, SHARPNESS * (self.composition @ self.parts), self.biases)


def fitted(
    start: Points,
    words: Rows,
    labels: Rows,
    importance: np.ndarray,
    seed: int,
    epochs=4,
    rates=(0.05, 0.012, 0.05),
    dropout=0.25,
) -> Points:
    """Minimise the cross-entropy of a softmax over all concepts with Adam. Documents are drawn by `importance`."""
    random = np.random.default_rng(seed)
    points = replace(start, words=start.words.copy(), parts=start.parts.copy(), biases=start.biases.copy())
    values = points.words, points.parts, points.biases
    variances = [np.zeros(len(value), np.float32) for value in values]
    steps = max(1, int(epochs * importance.sum() / _BATCH))
    for step, batch in enumerate(random.choice(words.height, (steps, _BATCH), p=importance / importance.sum())):
        seen = words.take(batch)
        seen = seen.where(random.random(len(seen.values)) > dropout)
        gradients = _gradients(points, _matrix(seen), labels.take(batch))
        for value, gradient, variance, rate in zip(values, gradients, variances, rates, strict=True):
            squares = (
                np.einsum("ij,ij->i", gradient, gradient) / gradient.shape[1] if gradient.ndim > 1 else gradient**2
            )
            variance += max(0.01, 1 / (step + 1)) * (squares - variance)
            scale = rate * (1 - step / steps) / (np.sqrt(variance) + np.sqrt(variance.mean()) * EPS)
            value -= gradient * (scale[:, None] if gradient.ndim > 1 else scale)
    return points


EPS = 0.3


def _gradients(points: Points, words: sparse.csr_array, labels: Rows) -> Sequence[np.ndarray]:
    sums, concepts = words @ points.words, SHARPNESS * (points.composition @ points.parts)
    lengths = np.sqrt((sums**2).sum(axis=1, keepdims=True) + DAMPING)
    documents = sums / lengths
    errors = documents @ concepts.T
    errors += points.biases
    errors -= errors.max(axis=1, keepdims=True)
    np.exp(errors, out=errors)
    errors /= errors.sum(axis=1, keepdims=True)
    errors[labels.owners, labels.columns] -= 1 / np.diff(labels.offsets)[labels.owners]
    pulls = errors @ concepts
    pulls = (pulls - documents * (pulls * documents).sum(axis=1, keepdims=True)) / lengths
    return words.T @ pulls, points.composition.T @ (errors.T @ documents), errors.sum(axis=0)


def _matrix(rows: Rows) -> sparse.csr_array:
    return sparse.csr_array((rows.values, rows.columns, rows.offsets), (rows.height, rows.width))
