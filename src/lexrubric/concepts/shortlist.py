"""The few dozen concepts that are worth scoring for each document."""

from typing import NamedTuple

import numpy as np

from lexrubric.concepts.constants import Constants
from lexrubric.concepts.embeddings import Affinities
from lexrubric.concepts.tables import Tables
from lexrubric.concepts.vectors import Vectors
from lexrubric.sparse.products import best_products
from lexrubric.sparse.rows import Rows, from_grid


class Shortlist(NamedTuple):
    """Each array has a row a document."""

    candidates: np.ndarray  # -1 fills a row
    query: Rows  # the strongest features
    neighbours: np.ndarray  # the most similar training documents
    similarities: np.ndarray
    affinities: Affinities | None


def shortlist(
    vectors: Vectors, tables: Tables, constants: Constants, *also: np.ndarray, selves: np.ndarray | None = None
) -> Shortlist:
    """`also` are further candidates. `selves` numbers training documents, which are not their own neighbours."""
    query = vectors.weights.strongest(constants.query_features)
    neighbours, similarities = best_products(query, tables.documents, constants.neighbours)
    if selves is not None:
        similarities[neighbours == selves[:, None]] = 0
    voters = from_grid(neighbours, shares(similarities, 2), tables.documents.width)
    pointed, strengths = best_products(presence(vectors.cues), tables.pointers, constants.from_cues)
    sources = [
        best_products(voters, tables.labels, constants.from_neighbours)[0],
        best_products(query, tables.centroids, constants.from_centroids)[0],
        pointed,
        best_products(from_grid(pointed, strengths**2, tables.kin.height), tables.kin, constants.from_kin)[0],
        *also,
    ]
    affinities = tables.embeddings.affinities(vectors.words) if tables.embeddings else None
    if affinities:
        sources.append(affinities.best(constants.from_embeddings))
    candidates = np.sort(np.hstack(sources))
    candidates[:, 1:][candidates[:, 1:] == candidates[:, :-1]] = -1
    return Shortlist(candidates, query, neighbours, similarities, affinities)


def presence(cues: Rows) -> Rows:
    """A count as a degree of presence: a tenth occurrence adds little."""
    return cues.valued(cues.values / (cues.values + 1))


def best(values: np.ndarray) -> np.ndarray:
    """The largest of each row, as a column that is safe to divide by."""
    return np.maximum(values.max(axis=1, keepdims=True), 1e-6)


def shares(similarities: np.ndarray, sharpness: int) -> np.ndarray:
    """Each neighbour's share of the vote. The sharper, the more goes to the nearest."""
    weights = (similarities / best(similarities)) ** sharpness
    return weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-6)
