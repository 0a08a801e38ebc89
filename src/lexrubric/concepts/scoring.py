"""What every concept engine offers, so that choosing, naming and evaluating concepts are written once."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

import numpy as np

from lexrubric.document import Document, Evidence
from lexrubric.models import StoredModel


class Ranking(NamedTuple):
    """The candidates of each document of a chunk: a row a document, best first."""

    concepts: np.ndarray  # int32 positions in the manifest's `concepts`; -1 fills a row
    scores: np.ndarray  # float32 probabilities; 0 where the row is filled
    explain: Callable[[np.ndarray], list[tuple[Evidence, ...]]]
    """Given a boolean mask over `concepts`, the evidence of each marked candidate, in row-major order."""
    cutoffs: np.ndarray | None = None  # each document's own score from which to assign; else the manifest's
    unlisted: np.ndarray | float = 0.5  # how many right concepts to expect outside each document's candidates


def certainties(ranking: Ranking, default_threshold: float) -> np.ndarray:
    """The F1 that each document's assigned set is expected to have, if the scores are true probabilities."""
    scores = ranking.scores.astype(np.float64)
    assigned = scores >= (default_threshold if ranking.cutoffs is None else ranking.cutoffs[:, None])
    right, wanted = (np.cumsum(table, axis=1)[:, -1] for table in (scores * assigned, scores))
    return 2 * right / (assigned.sum(axis=1) + wanted + ranking.unlisted)


class ConceptScorer(Protocol):
    """A trained concept model.

    Its manifest has, beside the common keys: `concepts` (ids), `threshold` (the score from which a concept
    is assigned), `thesaurus` ({name, version}) and optionally `replacements` ({retired id: current id}).
    Its arrays may have `thesaurus` (the bytes of `thesaurus.packed.pack`) and `fingerprints` (sorted
    `evaluation.splits.fingerprints` of the training documents).
    """

    stored: StoredModel

    def __hash__(self) -> int: ...

    def rank(self, documents: Sequence[Document]) -> Ranking:
        """Each document's `lang` is set, and is one of the model's. Called from several threads at once."""
        ...
