"""One linear model a concept: squared hinge loss, by dual coordinate descent on the documents that shortlist it."""

import numpy as np

from lexrubric.jit import kernel
from lexrubric.messages import track
from lexrubric.parallel import slices, thread_map
from lexrubric.sparse.products import Table, table_of
from lexrubric.sparse.rows import Rows, offsets_of, stacked

PRIOR = -1.0  # the score before any evidence: a shortlist is mostly wrong, and the rest of the world more so
_BIAS = 0.3  # the value of the constant feature
_TOLERANCE = 0.2
_LEAST_EFFECT = 0.002  # of a weight on the score, when its feature has its usual value


class LinearTrainer:
    """Keeps its solution between fits, so that adding held-out documents takes a few steps and not a fresh start."""

    def __init__(self, vectors: Rows, examples: Rows, most_weights: int, epochs: int) -> None:
        """`examples` has a row a concept and a column a document: 1 where it is assigned, -1 where it is not."""
        self._vectors, self._examples = table_of(vectors), examples
        self._most_weights, self._epochs = most_weights, epochs
        self._duals = np.zeros(len(examples.columns), np.float32)
        totals, uses = np.zeros((2, vectors.width), np.float32)
        np.add.at(totals, vectors.columns, vectors.values)
        np.add.at(uses, vectors.columns, np.float32(1))
        self._usual_values = totals / np.maximum(uses, 1)

    def fit(self, costs: np.ndarray, jobs: int | None) -> tuple[Table, np.ndarray]:
        """The weights, a row a feature, and the biases. A document whose errors cost 0 is left out."""
        vectors, examples, costs = self._vectors, self._examples, costs.astype(np.float32)
        epochs = self._epochs - int(self._duals.any())
        biases = np.zeros(examples.height, np.float32)

        def fit_some(concepts: slice) -> Rows:
            weights = np.zeros(vectors.width, np.float32)
            found, values = np.empty(vectors.width, np.int32), np.empty(vectors.width, np.float32)
            kept_columns, kept_values = [], []
            for concept in range(concepts.start, concepts.stop):
                own = slice(*examples.offsets[concept : concept + 2])
                documents, signs, duals = examples.columns[own], examples.values[own], self._duals[own]
                order = np.arange(len(documents))
                biases[concept] = _solve(*vectors[:3], documents, signs, duals, costs, epochs, order, weights)
                count = _collect(*vectors[:2], documents, duals, self._usual_values, weights, found, values)
                kept_columns.append(found[:count].copy())
                kept_values.append(values[:count].copy())
            offsets = offsets_of([len(columns) for columns in kept_columns])
            return Rows(offsets, np.concatenate(kept_columns), np.concatenate(kept_values), vectors.width)

        chunks = slices(examples.height, 32)
        weights = stacked(list(track(thread_map(fit_some, chunks, jobs), "Fitting concepts", len(chunks))))
        if len(weights.values) > self._most_weights:
            effects = np.abs(weights.values) * np.sqrt(self._usual_values)[weights.columns]
            weights = weights.where(effects > np.partition(effects, -self._most_weights)[-self._most_weights])
        return table_of(weights.transposed()), biases


@kernel
def _add(entries: np.ndarray, start: int, end: int, levels: np.ndarray, step: float, weights: np.ndarray) -> None:
    for at in range(np.uint64(start), np.uint64(end)):
        weights[entries[at] >> 8] += np.float32(step) * levels[entries[at] & 255]


@kernel
def _dot(entries: np.ndarray, start: int, end: int, levels: np.ndarray, weights: np.ndarray) -> float:
    """Two sums, since each addition to one would wait for the last."""
    even = odd = np.float32(0)
    for at in range(start + 1, end, 2):
        first, second = entries[np.uint64(at - 1)], entries[np.uint64(at)]
        even += levels[first & 255] * weights[first >> 8]
        odd += levels[second & 255] * weights[second >> 8]
    if (end - start) % 2:
        even += levels[entries[end - 1] & 255] * weights[entries[end - 1] >> 8]
    return float(even + odd)


@kernel
def _solve(
    offsets: np.ndarray,
    entries: np.ndarray,
    levels: np.ndarray,
    documents: np.ndarray,
    signs: np.ndarray,
    duals: np.ndarray,
    costs: np.ndarray,
    epochs: int,
    order: np.ndarray,
    weights: np.ndarray,
) -> float:
    """Fill `weights`, which start at zero, and return the bias. Vectors are taken to be of about unit length."""
    bias, active = PRIOR, 0
    for example, document in enumerate(documents):
        if costs[document] == 0:
            duals[example] = 0
            continue
        order[active] = example
        active += 1
        if duals[example] > 0:
            step = np.float64(duals[example] * signs[example])
            _add(entries, offsets[document], offsets[document + 1], levels, step, weights)
            bias += step * _BIAS**2
    random = len(documents)
    for epoch in range(epochs):
        for at in range(active):
            random = (random * 1103515245 + 12345) & 0x7FFFFFFF
            other = at + (random >> 4) % (active - at)
            order[at], order[other] = order[other], order[at]
        worst, still_active = 0.0, 0
        for at in range(active):
            example = order[at]
            document, sign, dual = documents[example], signs[example], duals[example]
            start, end, softness = offsets[document], offsets[document + 1], 0.5 / costs[document]
            gradient = sign * (_dot(entries, start, end, levels, weights) + bias) - 1 + softness * dual
            # A document well on its side of the margin is not looked at again.
            if dual > 0 or gradient < 0.4 / (1 + epoch):
                order[still_active] = example
                still_active += 1
            step = max(-dual, -gradient / (1 + _BIAS**2 + softness))
            if abs(step) > 0.01:
                worst = max(worst, abs(gradient))
                duals[example] += step
                _add(entries, start, end, levels, step * sign, weights)
                bias += step * sign * _BIAS**2
        active = still_active
        if worst < _TOLERANCE:
            break
    return bias


@kernel
def _collect(
    offsets: np.ndarray,
    entries: np.ndarray,
    documents: np.ndarray,
    duals: np.ndarray,
    usual_values: np.ndarray,
    weights: np.ndarray,
    found: np.ndarray,
    values: np.ndarray,
) -> int:
    """Move the weights that matter out of `weights`, and leave it at zero."""
    count = 0
    for example, document in enumerate(documents):
        for at in range(offsets[document], offsets[document + 1] if duals[example] > 0 else 0):
            feature = entries[np.uint64(at)] >> 8
            if abs(weights[feature]) * usual_values[feature] >= _LEAST_EFFECT:
                found[count], values[count] = feature, weights[feature]
                count += 1
            weights[feature] = 0
    return count
