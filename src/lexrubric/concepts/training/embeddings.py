"""Fitting embeddings: from a teacher's vectors of words and names to those that predict the training labels."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexrubric.concepts.embeddings import DAMPING, Embeddings
from lexrubric.concepts.training.tables import Outline
from lexrubric.sparse.rows import Rows, stacked
from lexrubric.text.table import index_keys, positions

_BATCH = 1024
_SHARPNESS = 20.0  # multiplies every concept's vector
_WORD_RATE, _CONCEPT_RATE, _BIAS_RATE = 0.04, 0.012, 0.05
_STEADINESS = 0.3  # of the mean gradient, added to each vector's own so that a rare word moves less
_DROPOUT = 0.25  # the share of a document's words that one step does not see
# A concept's vector is a part of its own, plus so much of each of these:
_KIN_SHARE, _GROUP_SHARE, _NAME_SHARE = 0.5, 0.5, 0.3


class Examples(NamedTuple):
    words: Rows
    labels: Rows
    importance: np.ndarray  # how often to draw each in an epoch

    def __add__(self, other: "Examples") -> "Examples":  # type: ignore[override]
        words, labels = (stacked([self[part], other[part]]) for part in range(2))  # type: ignore[list-item]
        return Examples(words, labels, np.concatenate([self.importance, other.importance]))


class Teaching(NamedTuple):
    """What a language model makes of words and of the concepts' names, as vectors of about unit length."""

    keys: np.ndarray  # of the words, as features
    words: np.ndarray
    names: np.ndarray


@dataclass(frozen=True)
class EmbeddingTrainer:
    teaching: Teaching
    known: Outline
    others: Examples  # documents that are not the stage's own, such as EU acts, which teach the rare concepts
    epochs: float = 5

    def fit(self, own: Examples, seed: int) -> Embeddings:
        """Minimise the cross-entropy of a softmax over all concepts, by RMSprop with one step size a vector."""
        examples, random, composition = own + self.others, np.random.default_rng(seed), self._composition()
        word_count, (concept_count, axes) = len(self.teaching.keys), self.teaching.names.shape
        vectors, biases = np.zeros((composition.shape[1], axes), np.float32), np.zeros(concept_count, np.float32)
        vectors[: word_count + concept_count] = np.vstack([self.teaching.words, 0.6 * self.teaching.names])
        rates = np.where(np.arange(len(vectors)) < word_count, _WORD_RATE, _CONCEPT_RATE).astype(np.float32)
        variances, bias_variances = np.zeros(len(vectors), np.float32), np.zeros_like(biases)

        total = examples.importance.sum(dtype=np.float64)
        steps = max(1, int(self.epochs * total / _BATCH))
        for step, batch in enumerate(
            random.choice(len(examples.importance), (steps, _BATCH), p=examples.importance / total)
        ):
            seen = examples.words.take(batch)
            seen = seen.where(random.random(len(seen.values)) > _DROPOUT)
            words = sparse.csr_array((seen.values, seen.columns, seen.offsets), (_BATCH, len(vectors)))
            gradient, bias_gradient = _gradients(words, examples.labels.take(batch), composition, vectors, biases)
            squares = np.einsum("ij,ij->i", gradient, gradient) / axes
            vectors -= gradient * (rates * _step_sizes(squares, variances, step, steps))[:, None]
            biases -= bias_gradient * _BIAS_RATE * _step_sizes(bias_gradient**2, bias_variances, step, steps)
        return Embeddings.of(vectors[:word_count], _SHARPNESS * (composition @ vectors), biases)

    def _composition(self) -> sparse.csr_array:
        """From each concept to the vectors that add up to its own: of words, of concepts and of microthesauri."""
        known, kin, count = self.known, self.known.kin.normalised(), len(self.known.groups)
        columns = positions(index_keys(self.teaching.keys), known.name_keys)
        named = known.name_shares[columns >= 0], (known.name_concepts[columns >= 0], columns[columns >= 0])
        blocks = [
            _NAME_SHARE * sparse.csr_array(named, (count, len(self.teaching.keys))),
            sparse.eye(count) + _KIN_SHARE * sparse.csr_array((kin.values, kin.columns, kin.offsets), (count, count)),
            sparse.csr_array((np.full(count, _GROUP_SHARE), known.groups, np.arange(count + 1))),
        ]
        return sparse.csr_array(sparse.hstack(blocks), dtype=np.float32)


def _gradients(
    words: sparse.csr_array, labels: Rows, composition: sparse.csr_array, vectors: np.ndarray, biases: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    sums, concepts = words @ vectors, _SHARPNESS * (composition @ vectors)
    lengths = np.sqrt((sums**2).sum(axis=1, keepdims=True) + DAMPING)
    points = sums / lengths
    errors = points @ concepts.T
    errors += biases
    errors -= errors.max(axis=1, keepdims=True)
    np.exp(errors, out=errors)
    errors /= errors.sum(axis=1, keepdims=True)
    errors[labels.owners, labels.columns] -= 1 / np.diff(labels.offsets)[labels.owners]
    pulls = errors @ concepts
    pulls = (pulls - points * (pulls * points).sum(axis=1, keepdims=True)) / lengths
    return words.T @ pulls + composition.T @ (_SHARPNESS * (errors.T @ points)), errors.sum(axis=0)


def _step_sizes(squares: np.ndarray, variances: np.ndarray, step: int, steps: int) -> np.ndarray:
    """Updates `variances`, the running mean of the squared gradients. The steps shrink to nothing by the end."""
    variances += max(0.01, 1 / (step + 1)) * (squares - variances)
    return (1 - step / steps) / (np.sqrt(variances) + _STEADINESS * np.sqrt(variances).mean())
