"""One linear model a concept: squared hinge loss, by dual coordinate descent on the documents that shortlist it."""

import numpy as np

from lexrubric.concepts.rows import Rows, offsets_of, stacked
from lexrubric.jit import kernel
from lexrubric.messages import track
from lexrubric.parallel import slices, thread_map

import os

_COST = float(os.environ.get("COST", 1.0))
_BIAS = float(os.environ.get("BIAS", 0.3))  # the value of the constant feature
_PRIOR = float(
    os.environ.get("PRIOR", -1.0)
)  # the score before any evidence: a shortlist is mostly wrong, and the rest of the world more so
_TOLERANCE = float(os.environ.get("TOL", 0.2))
_MOST_EPOCHS = int(os.environ.get("EPOCHS", 4))
_SMALLEST_WEIGHT = float(os.environ.get("SMALL", 0.06))
_MOST_WEIGHTS = int(os.environ.get("MOSTW", 4_000_000))  # in a model: more buy size and time, not accuracy


class LinearTrainer:
    """Keeps its solution between fits, so that adding held-out documents takes a few steps and not a fresh start."""

    def __init__(self, vectors: Rows, examples: Rows) -> None:
        """`examples` has a row a concept and a column a document: 1 where it is assigned, -1 where it is not."""
        self.vectors, self.examples = vectors, examples
        self.duals = np.zeros(len(examples.columns), np.float32)

    def fit(self, importance: np.ndarray, jobs: int | None) -> tuple[Rows, np.ndarray]:
        """The weights, a row a feature, and the biases. A document of importance 0 is left out."""
        biases = np.zeros(self.examples.height, np.float32)
        costs = (_COST * importance).astype(np.float32)

        def fit_some(concepts: slice) -> Rows:
            weights = np.zeros(self.vectors.width, np.float32)
            found, values = np.empty(self.vectors.width, np.int32), np.empty(self.vectors.width, np.float32)
            kept_columns, kept_values = [], []
            for concept in range(concepts.start, concepts.stop):
                own = slice(*self.examples.offsets[concept : concept + 2])
                problem = self.examples.columns[own], self.examples.values[own], self.duals[own]
                order = np.arange(own.stop - own.start)
                biases[concept] = _solve(
                    *self.vectors[:3], *problem, costs, order, weights, _BIAS, _PRIOR, _TOLERANCE, _MOST_EPOCHS
                )
                count = _collect(*self.vectors[:2], problem[0], problem[2], weights, found, values, _SMALLEST_WEIGHT)
                kept_columns.append(found[:count].copy())
                kept_values.append(values[:count].copy())
            offsets = offsets_of([len(columns) for columns in kept_columns])
            return Rows(offsets, np.concatenate(kept_columns), np.concatenate(kept_values), self.vectors.width)

        chunks = slices(self.examples.height, 32)
        weights = stacked(list(track(thread_map(fit_some, chunks, jobs), "Fitting concepts", len(chunks))))
        if len(weights.values) > _MOST_WEIGHTS:
            sizes = np.abs(weights.values)
            weights = weights.where(sizes > np.partition(sizes, -_MOST_WEIGHTS)[-_MOST_WEIGHTS])
        return weights.transposed(), biases


@kernel
def _add(offsets: np.ndarray, columns: np.ndarray, values: np.ndarray, row: int, step: float, to: np.ndarray) -> None:
    for entry in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
        to[np.uint32(columns[entry])] += np.float32(step) * values[entry]


@kernel
def _dot(offsets: np.ndarray, columns: np.ndarray, values: np.ndarray, row: int, weights: np.ndarray) -> float:
    """Two sums, since each addition to one would wait for the last."""
    even = odd = np.float32(0)
    start, end, one = np.uint64(offsets[row]), np.uint64(offsets[row + 1]), np.uint64(1)
    while start + one < end:
        even += values[start] * weights[np.uint32(columns[start])]
        odd += values[start + one] * weights[np.uint32(columns[start + one])]
        start += one + one
    if start < end:
        even += values[start] * weights[columns[start]]
    return float(even + odd)


@kernel
def _solve(
    offsets: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    documents: np.ndarray,
    signs: np.ndarray,
    duals: np.ndarray,
    costs: np.ndarray,
    order: np.ndarray,
    weights: np.ndarray,
    _BIAS,
    _PRIOR,
    _TOLERANCE,
    _MOST_EPOCHS,
) -> float:
    """Fill `weights`, which start at zero, and return the bias. Vectors are taken to be of about unit length."""
    bias, active = _PRIOR, 0
    for example in range(len(documents)):
        if costs[documents[example]] == 0:
            duals[example] = 0
            continue
        order[active] = example
        active += 1
        if duals[example] > 0:
            _add(offsets, columns, values, documents[example], float(duals[example] * signs[example]), weights)
            bias += duals[example] * signs[example] * _BIAS**2
    random = len(documents)
    for epoch in range(_MOST_EPOCHS):
        for at in range(active):
            random = (random * 1103515245 + 12345) & 0x7FFFFFFF
            other = at + (random >> 4) % (active - at)
            order[at], order[other] = order[other], order[at]
        worst, still_active = 0.0, 0
        for at in range(active):
            example = order[at]
            document, sign, dual = documents[example], signs[example], duals[example]
            softness = 0.5 / costs[document]
            gradient = sign * (_dot(offsets, columns, values, document, weights) + bias) - 1 + softness * dual
            # A document well on its side of the margin is not looked at again.
            if dual > 0 or gradient < 0.3 / (1 + epoch) or epoch == 0:
                order[still_active] = example
                still_active += 1
            step = max(-dual, -gradient / (1 + _BIAS**2 + softness))
            if abs(step) > 1e-3:
                worst = max(worst, abs(gradient))
                duals[example] += step
                _add(offsets, columns, values, document, float(step * sign), weights)
                bias += step * sign * _BIAS**2
        active = still_active
        if worst < _TOLERANCE:
            break
    return bias


@kernel
def _collect(
    offsets: np.ndarray,
    columns: np.ndarray,
    documents: np.ndarray,
    duals: np.ndarray,
    weights: np.ndarray,
    found: np.ndarray,
    values: np.ndarray,
    smallest: float,
) -> int:
    """Move the weights that matter out of `weights`, and leave it at zero."""
    count = 0
    for example in range(len(documents)):
        if duals[example] > 0:
            for entry in range(np.uint64(offsets[documents[example]]), np.uint64(offsets[documents[example] + 1])):
                feature = np.uint32(columns[entry])
                if abs(weights[feature]) >= smallest:
                    found[count], values[count] = feature, weights[feature]
                    count += 1
                weights[feature] = 0
    return count
