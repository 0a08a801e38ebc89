"""Fitting one stage: linear models, then a re-ranker on what they make of held-out documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexrubric.concepts.network import Network, fit_network, probability
from lexrubric.concepts.signals import Knowledge, shortlist
from lexrubric.concepts.stage import Candidates, Scored, Stage, candidates_of, in_order
from lexrubric.concepts.training.holdout import as_if_translated
from lexrubric.concepts.training.knowledge import Corpus, Outline, learn
from lexrubric.concepts.training.linear import LinearTrainer
from lexrubric.concepts.vectors import FeatureSpace, Vectors
from lexrubric.messages import track
from lexrubric.parallel import slices, thread_map
from lexrubric.sparse.products import lookup
from lexrubric.sparse.rows import Rows, from_grid, stacked

_CHUNK = 256
_NETWORK_WIDTH = 48
_UNFAMILIAR_SHARE, _LEEWAY = 0.03, 0.3  # the re-ranker is trusted down to a little below these few held-out documents
_SILENCE = 0.9  # what it costs to cite nothing, where every training document does


class Trial(NamedTuple):
    """Some held-out documents, as the re-ranker would see them."""

    documents: np.ndarray
    candidates: Candidates
    assigned: np.ndarray  # shaped as the candidates' concepts
    simulated: bool


class Fitted(NamedTuple):
    stage: Stage
    checked: np.ndarray  # documents that neither the linear models nor the re-ranker had seen
    scored: Scored  # when they got these scores


@dataclass(frozen=True)
class Fitter:
    corpus: Corpus
    space: FeatureSpace
    known: Outline
    foreignness: np.ndarray  # of each document
    earlier: Scored | None  # what the model being adapted makes of each
    seed: int
    jobs: int | None

    def fit(self, rounds: Sequence[np.ndarray], families: np.ndarray, *, multilingual: bool) -> Fitted:
        everything = np.ones(self.corpus.labels.height, np.bool_)
        knowledge = learn(self.corpus, everything, self.space, self.known, self.jobs)
        linear = LinearTrainer(self.corpus.vectors.weights, self._examples(knowledge))
        importance = 0.6 + 1.2 * self.corpus.recency  # indexers change their habits, and users bring new law

        trials: list[Trial] = []
        for held in rounds:
            weights, biases = linear.fit(importance * ~held, self.jobs)
            partial = learn(self.corpus, ~held, self.space, self.known, self.jobs)
            trials += self._trials(partial._replace(weights=weights, biases=biases), held, multilingual)
        weights, biases = linear.fit(importance, self.jobs)
        del linear

        spared = families % 4 == 0  # a second re-ranker is fitted without these, to measure the first honestly
        network, checker = thread_map(lambda used: self._network(trials, used), (everything, ~spared), self.jobs)
        real = [trial for trial in trials if not trial.simulated]
        stage = Stage(self.space, knowledge._replace(weights=weights, biases=biases), network, _least_familiar(trials))

        documents = np.concatenate([trial.documents for trial in real])
        parts = [in_order(c.concepts, probability(checker.log_odds(c.signals.table))) for _, c, _, _ in real]
        checked = spared[documents]
        return Fitted(
            stage, documents[checked], Scored(*(np.vstack(table)[checked] for table in zip(*parts, strict=True)))
        )

    def _examples(self, knowledge: Knowledge) -> Rows:
        """For each concept in use, its own documents and those that would wrongly shortlist it."""
        labels = self.corpus.labels
        in_use = np.bincount(labels.columns, minlength=labels.width) > 0

        def examples_of(some: slice) -> Rows:
            vectors = Vectors(*(rows.part(some) for rows in self.corpus.vectors))
            candidates = shortlist(vectors, knowledge, selves=np.arange(some.start, some.stop)).candidates
            own = labels.part(some)
            wrong = (candidates >= 0) & in_use[candidates] & (lookup(own, candidates) == 0)
            return own.beside(from_grid(candidates, -1.0 * wrong, labels.width))

        chunks = slices(labels.height, _CHUNK)
        return stacked(
            list(track(thread_map(examples_of, chunks, self.jobs), "Shortlisting", len(chunks)))
        ).transposed()

    def _trials(self, knowledge: Knowledge, held: np.ndarray, multilingual: bool) -> list[Trial]:
        def trial(task: tuple[np.ndarray, bool]) -> Trial:
            documents, simulated = task
            vectors = Vectors(*(r.take(documents) for r in self.corpus.vectors))
            foreignness = self.foreignness[documents]
            if simulated:
                vectors = as_if_translated(vectors, np.random.default_rng([self.seed, documents[0]]))
                foreignness = np.ones_like(foreignness)
            earlier = self.earlier and Scored(*(table[documents] for table in self.earlier))
            candidates = candidates_of(vectors, knowledge, foreignness, earlier)
            return Trial(
                documents, candidates, lookup(self.corpus.labels.take(documents), candidates.concepts) > 0, simulated
            )

        documents = np.flatnonzero(held)
        tasks = [(documents[some], False) for some in slices(len(documents), _CHUNK)]
        tasks += [(some[::4], True) for some, _ in tasks] if multilingual else []
        return list(thread_map(trial, tasks, self.jobs))

    def _network(self, trials: Sequence[Trial], used: np.ndarray) -> Network:
        """Three in four hopeless candidates are left out, and the fourth stands for them."""
        random = np.random.default_rng(self.seed)
        parts = []
        for documents, (concepts, signals, _), assigned, _ in trials:
            real = concepts >= 0
            hopeless = ~assigned[real] & (signals.standing < 0.1)
            kept = used[documents].repeat(real.sum(axis=1)) & (~hopeless | (random.random(len(hopeless)) < 0.25))
            parts.append((signals.table[kept], assigned[real][kept], np.where(hopeless, 4.0, 1.0)[kept]))
        table, assigned, weights = map(np.concatenate, zip(*parts, strict=True))
        return fit_network(table, assigned, weights, _NETWORK_WIDTH, self.seed)


def _least_familiar(trials: Sequence[Trial]) -> float:
    """Where training documents usually cite acts, one that cites none must be that much more like them."""
    familiarity = np.concatenate([trial.candidates.signals.familiarity for trial in trials])
    citations = np.concatenate([trial.candidates.signals.citations for trial in trials])
    return float(np.quantile(familiarity, _UNFAMILIAR_SHARE) - _LEEWAY + _SILENCE * np.mean(citations > 0))
