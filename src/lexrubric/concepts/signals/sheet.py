"""What several signals are made from, worked out once for a chunk of documents."""

from collections.abc import Callable

import numpy as np

from lexrubric.concepts.network import probability
from lexrubric.concepts.shortlist import Shortlist, best, presence, shares
from lexrubric.concepts.tables import HINT_CHANNELS, MENTION_CHANNELS, Tables
from lexrubric.concepts.vectors import Vectors
from lexrubric.sparse.products import products_at
from lexrubric.sparse.rows import from_grid


class Sheet:
    """Unless a comment says otherwise, each array has a row a document and a column a candidate."""

    def __init__(
        self, vectors: Vectors, listed: Shortlist, tables: Tables, foreignness: np.ndarray, earlier: np.ndarray | None
    ) -> None:
        self.vectors, self.listed, self.tables = vectors, listed, tables
        self.foreignness = foreignness[:, None]
        self.earlier = earlier  # probabilities under the stage that this one adapts
        self.candidates = candidates = listed.candidates
        self.real = candidates >= 0  # not filling
        self.traits = dict(zip(tables.trait_names, tables.traits[candidates].transpose(2, 0, 1), strict=True))

        present, counts = presence(vectors.cues), vectors.cues.valued(np.log1p(vectors.cues.values))
        self.mentions = products_at(counts, tables.mentions, candidates, MENTION_CHANNELS)  # a plane a channel
        self.hints = products_at(present, tables.hints, candidates, HINT_CHANNELS)  # likewise
        self.pointed = products_at(present, tables.pointers, candidates)[0]
        self.named = self.pointed / best(self.pointed)
        self.named_in_group = self.in_group(self.named**2)

        self.centroid = products_at(listed.query, tables.centroids, candidates)[0]
        self.linear = products_at(vectors.weights, tables.weights, candidates)[0] + tables.biases[candidates]
        self.linear[~self.real] = -2
        self.recency = np.append(tables.recency, np.float32(0))[listed.neighbours]  # a column a neighbour
        self.closeness = listed.similarities.mean(axis=1, keepdims=True)  # one column
        self.votes = self.votes_by(listed.similarities, 2)
        self.likely = self.real * (0.7 * probability(5 * self.linear + 0.5) + 0.3 * self.votes)  # a rough probability
        self.standing = self.likely / best(self.likely)

    def votes_by(self, similarities: np.ndarray, sharpness: int) -> np.ndarray:
        """The share of the neighbours that carry each candidate."""
        voters = from_grid(self.listed.neighbours, shares(similarities, sharpness), self.tables.labels.height)
        return products_at(voters, self.tables.labels, self.candidates)[0]

    def in_group(self, strengths: np.ndarray) -> np.ndarray:
        """The strength of the other candidates of the same microthesaurus."""
        groups = self.tables.groups
        cells = groups[self.candidates] + (int(groups.max()) + 1) * np.arange(len(strengths))[:, None]
        return np.sqrt(np.maximum(np.bincount(cells.ravel(), strengths.ravel())[cells] - strengths, 0))


Signal = Callable[[Sheet], np.ndarray]
"""Gives a column a candidate, or one column for all. Values are scaled to about 1."""


def log_ranks(scores: np.ndarray) -> np.ndarray:
    return np.log1p(np.argsort(np.argsort(-scores, kind="stable")), dtype=np.float32) / 3
