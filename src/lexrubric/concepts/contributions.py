"""How much each feature of a document adds to the score of each concept that it was given."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lexrubric.concepts.tables import Tables
from lexrubric.concepts.vectors import Traces
from lexrubric.jit import int64, kernel

# Each product counts at about its weight in the re-ranker, where the linear score has 1.
_POINTER_WEIGHT = 0.15
_CENTROID_WEIGHT = 0.5
_EMBEDDING_WEIGHT = 0.3
_FAINTEST = 0.035  # features below this are boilerplate: most of the work, and never the reason
_CHANCE_NEARNESS = 0.2  # a word and a concept are often this near in meaning by chance


class Cause(NamedTuple):
    """What one stage saw of the documents, and what it had learned."""

    traces: Traces
    tables: Tables


def contributions_of(causes: Iterable[Cause], bounds: np.ndarray, wanted: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Document `i` has the concepts `wanted[bounds[i]:bounds[i + 1]]`, and each of those a row of its features.

    `rows` says where each row starts in the result.
    """
    contributions = np.zeros(rows[-1], np.float32)
    asked = bounds, wanted, rows, contributions
    for (weights, counts, words), tables in causes:
        row_of = np.full(max(len(tables.groups), wanted.max(initial=0) + 1), -1)  # a later stage may know more concepts
        telling = weights.values * (weights.values > _FAINTEST)
        for values, table in (
            (telling, tables.weights),
            (_CENTROID_WEIGHT * telling, tables.centroids),
            (_POINTER_WEIGHT * counts / (counts + 1), tables.pointers),
        ):
            _add_products(*weights.valued(values)[:3], *table[:3], row_of, *asked)
        if tables.embeddings:
            concepts = tables.embeddings.concepts.take(wanted, axis=1, mode="clip") * (wanted < len(tables.groups))
            _add_nearness(*words[:3], tables.embeddings.words, concepts.T.copy(), bounds, rows, contributions)
    return contributions


@kernel
def _add_products(
    offsets: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    table_offsets: np.ndarray,
    entries: np.ndarray,
    levels: np.ndarray,
    row_of: np.ndarray,
    bounds: np.ndarray,
    wanted: np.ndarray,
    rows: np.ndarray,
    contributions: np.ndarray,
) -> None:
    for document in range(len(bounds) - 1):
        for pair in range(bounds[document], bounds[document + 1]):
            row_of[wanted[pair]] = rows[pair]
        for entry in range(offsets[document], offsets[document + 1]):
            value, link = values[entry], columns[entry]
            if value != 0 and 0 <= link < len(table_offsets) - 1:
                for other in range(np.uint64(table_offsets[link]), np.uint64(table_offsets[link + 1])):
                    row = row_of[entries[other] >> 8]
                    if row >= 0:
                        contributions[row + entry - offsets[document]] += value * levels[entries[other] & 255]
        for pair in range(bounds[document], bounds[document + 1]):
            row_of[wanted[pair]] = -1


@kernel
def _add_nearness(
    offsets: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    words: np.ndarray,
    concepts: np.ndarray,
    bounds: np.ndarray,
    rows: np.ndarray,
    contributions: np.ndarray,
) -> None:
    for document in range(len(bounds) - 1):
        for pair in range(bounds[document], bounds[document + 1]):
            concept, shift = concepts[pair], rows[pair] - offsets[document]
            square = _dot(concept, concept)
            for entry in range(offsets[document], offsets[document + 1]):
                if values[entry] > _FAINTEST:
                    word = words[columns[entry]]
                    product = _dot(word, concept)
                    if product > 0:
                        nearness = product / np.sqrt(square * _dot(word, word)) - _CHANCE_NEARNESS
                        contributions[shift + entry] += _EMBEDDING_WEIGHT * values[entry] * max(nearness, 0.0)


@kernel
def _dot(one: np.ndarray, other: np.ndarray) -> int:
    total = np.int32(0)
    for axis in range(len(one)):
        total = np.int32(total + one[axis] * other[axis])
    return int64(total)
