"""Fitting one stage: linear models, then a re-ranker on what they make of held-out documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexrubric.concepts.network import Network, fit_network, probability
from lexrubric.concepts.shortlist import shortlist
from lexrubric.concepts.signals import SIGNALS, earlier, meaning, rule, signal_table
from lexrubric.concepts.stage import Scored, Stage, in_order, sheet_of
from lexrubric.concepts.tables import Tables
from lexrubric.concepts.training.embeddings import EmbeddingTrainer, Examples
from lexrubric.concepts.training.holdout import as_if_translated
from lexrubric.concepts.training.linear import LinearTrainer
from lexrubric.concepts.training.recipes import Recipe
from lexrubric.concepts.training.tables import Corpus, Outline, learn
from lexrubric.concepts.vectors import FeatureSpace, Vectors
from lexrubric.messages import track
from lexrubric.parallel import core_count, slices, thread_map
from lexrubric.sparse.products import lookup
from lexrubric.sparse.rows import Rows, from_grid, stacked

_CHUNK = 256
_UNFAMILIAR_SHARE, _LEEWAY = 0.03, 0.3  # the re-ranker is trusted down to a little below these few held-out documents
_SILENCE = 0.9  # what it costs to cite nothing, where every training document does
_HOPELESS = 0.1  # of the best candidate's rough score


class Trial(NamedTuple):
    """Some held-out documents, as the re-ranker would see them."""

    documents: np.ndarray
    simulated: bool  # as if they were in a language that the model hardly knows
    concepts: np.ndarray  # a row a document; -1 fills it
    signals: np.ndarray  # a row a candidate
    assigned: np.ndarray  # of each candidate
    hopeless: np.ndarray  # likewise
    familiarity: np.ndarray  # of each document
    citing: np.ndarray  # likewise

    @property
    def sizes(self) -> np.ndarray:
        return (self.concepts >= 0).sum(axis=1)


class Fitted(NamedTuple):
    stage: Stage
    checked: np.ndarray  # documents that neither the linear models nor the re-ranker had seen
    scored: Scored  # when they got these scores


@dataclass(frozen=True)
class Fitter:
    corpus: Corpus
    space: FeatureSpace
    known: Outline
    recipe: Recipe
    foreignness: np.ndarray  # of each document
    earlier: Scored | None  # what the model being adapted makes of each
    embedder: EmbeddingTrainer | None
    seed: int
    jobs: int | None

    def fit(self, rounds: Sequence[np.ndarray], families: np.ndarray, *, multilingual: bool) -> Fitted:
        everything = np.ones(self.corpus.labels.height, np.bool_)
        # Making tables keeps about one core busy, so those of the next rounds are made beside them.
        coming = thread_map(self._tables, (everything, *(~held for held in rounds)), min(2, core_count(self.jobs)))
        tables = next(coming)
        names = self._signal_names(tables)
        limits = self.recipe.most_weights, self.recipe.epochs
        linear = LinearTrainer(self.corpus.vectors.weights, self._examples(tables), *limits)
        # Later documents count more: indexers change their habits, and users bring new law.
        costs = self.recipe.cost * self.corpus.importance * (0.6 + 1.2 * self.corpus.recency)

        trials: list[Trial] = []
        for held, without in zip(rounds, coming, strict=True):
            weights, biases = linear.fit(costs * ~held, self.jobs)
            without = without._replace(weights=weights, biases=biases)
            trials += self._trials(without, names, held, multilingual and self.recipe.simulates_translation)
        weights, biases = linear.fit(costs, self.jobs)
        del linear

        spared = families % 4 == 0  # a second re-ranker is fitted without these, to measure the first honestly
        network, checker = thread_map(lambda used: self._network(trials, names, used), (everything, ~spared), self.jobs)
        least_familiar = _least_familiar(trials)
        stage = Stage(self.space, tables._replace(weights=weights, biases=biases), names, network, least_familiar, 0)

        real = [trial for trial in trials if not trial.simulated]
        documents = np.concatenate([trial.documents for trial in real])
        parts = [in_order(t.concepts, probability(checker.log_odds(t.signals, t.sizes))) for t in real]
        checked = spared[documents]
        scored = Scored(*(np.vstack(table)[checked] for table in zip(*parts, strict=True)))
        return Fitted(stage, documents[checked], scored)

    def _tables(self, included: np.ndarray) -> Tables:
        corpus = self.corpus
        tables = learn(corpus, included, self.space, self.known, self.recipe, self.jobs)
        if self.embedder is None:
            return tables
        examples = Examples(corpus.vectors.words, corpus.labels, corpus.importance * included)
        return tables._replace(embeddings=self.embedder.fit(examples, self.seed))

    def _signal_names(self, tables: Tables) -> list[str]:
        lacking = [*(() if self.earlier else earlier.SIGNALS), *(() if self.embedder else meaning.SIGNALS)]
        return [name for name in (*SIGNALS, *tables.trait_names) if name not in lacking]

    def _examples(self, tables: Tables) -> Rows:
        """For each concept in use, its own documents and those that would wrongly shortlist it."""
        labels = self.corpus.labels
        in_use = np.bincount(labels.columns, minlength=labels.width) > 0

        def examples_of(some: slice) -> Rows:
            vectors, selves = (
                Vectors(*(rows.part(some) for rows in self.corpus.vectors)),
                np.arange(some.start, some.stop),
            )
            candidates = shortlist(vectors, tables, self.space.constants, selves=selves).candidates
            own = labels.part(some)
            wrong = (candidates >= 0) & in_use[candidates] & (lookup(own, candidates) == 0)
            return own.beside(from_grid(candidates, -1.0 * wrong, labels.width))

        chunks = slices(labels.height, _CHUNK)
        parts = track(thread_map(examples_of, chunks, self.jobs), "Shortlisting", len(chunks))
        return stacked(list(parts)).transposed()

    def _trials(self, tables: Tables, names: Sequence[str], held: np.ndarray, simulating: bool) -> list[Trial]:
        def trial(task: tuple[np.ndarray, bool]) -> Trial:
            documents, simulated = task
            vectors = Vectors(*(rows.take(documents) for rows in self.corpus.vectors))
            foreignness = self.foreignness[documents]
            if simulated:
                vectors = as_if_translated(vectors, np.random.default_rng([self.seed, documents[0]]))
                foreignness = np.ones_like(foreignness)
            before = self.earlier and Scored(*(table[documents] for table in self.earlier))
            sheet = sheet_of(vectors, tables, self.space.constants, foreignness, before)
            assigned = lookup(self.corpus.labels.take(documents), sheet.candidates)[sheet.real] > 0
            hopeless = ~assigned & (np.maximum(sheet.standing, sheet.named)[sheet.real] < _HOPELESS)
            about = rule.familiarity(sheet), rule.cites_known_acts(sheet)
            return Trial(documents, simulated, sheet.candidates, signal_table(sheet, names), assigned, hopeless, *about)

        documents = np.flatnonzero(held)
        tasks = [(documents[some], False) for some in slices(len(documents), _CHUNK)]
        tasks += [(some[::4], True) for some, _ in tasks] if simulating else []
        return list(thread_map(trial, tasks, self.jobs))

    def _network(self, trials: Sequence[Trial], names: Sequence[str], used: np.ndarray) -> Network:
        """Three in four hopeless candidates are left out, and the fourth stands for them."""
        random = np.random.default_rng(self.seed)
        parts = []
        for trial in trials:
            drawn = ~trial.hopeless | (random.random(len(trial.hopeless)) < 0.25)
            kept = used[trial.documents].repeat(trial.sizes) & drawn
            parts.append((trial.signals[kept], trial.assigned[kept], np.where(trial.hopeless, 4.0, 1.0)[kept]))
        table, assigned, weights = map(np.concatenate, zip(*parts, strict=True))
        network = fit_network(table, assigned, weights, self.recipe.network_width, self.seed)
        # The leanings change the order of the candidates, and leave the right ones as likely on average as they were.
        leanings = np.array([self.recipe.leanings.get(name, 0) for name in names], np.float32)
        usual = table[assigned].sum(axis=0) @ leanings / max(assigned.sum(), 1)
        return network._replace(direct=network.direct + leanings, bias=network.bias - np.float32(usual))


def _least_familiar(trials: Sequence[Trial]) -> float:
    """Where training documents usually cite acts, one that cites none must be that much more like them."""
    familiarity = np.concatenate([trial.familiarity for trial in trials])
    citing = np.concatenate([trial.citing for trial in trials])
    return float(np.quantile(familiarity, _UNFAMILIAR_SHARE) - _LEEWAY + _SILENCE * citing.mean())
