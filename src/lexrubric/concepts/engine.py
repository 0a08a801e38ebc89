"""The default concept engine, trained and ready to rank."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from lexrubric.concepts import features
from lexrubric.concepts.evidence import find_evidence
from lexrubric.concepts.lexicon import Lexicon
from lexrubric.concepts.scoring import Ranking
from lexrubric.concepts.stage import Scored
from lexrubric.concepts.storage import restore_stage
from lexrubric.document import Document
from lexrubric.models import StoredModel, under
from lexrubric.sparse.products import Table
from lexrubric.sparse.rows import Rows

_POINTER_WEIGHT = 0.15  # a term or citation, against the linear score, in what the re-ranker makes of them
_CENTROID_WEIGHT = 0.5
_LOWEST_CUTOFF = 0.2  # below this, to assign would be to guess
_FAINTEST = 0.035  # features below this are boilerplate: most of the work, and never the reason


class Engine:
    def __init__(self, stored: StoredModel) -> None:
        manifest = stored.manifest
        stored.require_features(features.VERSION)
        self.stored = stored
        self.lexicon = Lexicon(manifest["languages"][0], under("lexicon", stored.arrays))
        self.stages = [restore_stage(under(f"stage{number}", stored.arrays)) for number in range(manifest["stages"])]
        self.threshold = float(manifest["threshold"])
        if len(self.stages[-1].knowledge.groups) != len(manifest["concepts"]):
            raise ValueError("its list of concepts has changed")

    def rank(self, documents: Sequence[Document]) -> Ranking:
        found = features.extract(documents, self.lexicon)
        foreignness = self.lexicon.foreignness(documents)
        scored: Scored | None = None
        weights = []
        for stage in self.stages:
            vectors, every = stage.space.vectors(found.offsets, found.keys, found.counts)
            scored = stage.score(vectors, foreignness, scored)
            weights.append(every)
        assert scored is not None
        explain = partial(find_evidence, documents, found, partial(self._causes, found, weights), scored.concepts)
        return Ranking(*scored, explain, cutoffs(scored.scores, self.threshold))

    def _causes(self, found: features.Features, weights: Sequence[Rows]) -> Iterator[tuple[Rows, Table]]:
        """The products that raise a concept's score, each at about its weight in the re-ranker."""
        presence = _POINTER_WEIGHT * found.counts / (found.counts + 1)
        for stage, rows in zip(self.stages, weights, strict=True):
            telling = rows.values * (rows.values > _FAINTEST)
            yield rows.valued(telling), stage.knowledge.weights
            yield rows.valued(_CENTROID_WEIGHT * telling), stage.knowledge.centroids
            yield rows.valued(presence), stage.knowledge.pointers


def cutoffs(scores: np.ndarray, threshold: float) -> np.ndarray:
    """The score from which to assign, for each document.

    F1 is highest when the cut-off is half the F1 that can be reached. That is less for a new or unusual document
    than for those on which `threshold` was chosen, so the document's own expected F1 counts double.
    """
    expected_hits = np.cumsum(scores, axis=1)
    expected_f1 = 2 * expected_hits / (np.arange(1, scores.shape[1] + 1) + expected_hits[:, -1:] + 0.5)
    return np.maximum((threshold + expected_f1.max(axis=1)) / 3, _LOWEST_CUTOFF)


def restore(stored: StoredModel) -> Engine:
    return Engine(stored)
