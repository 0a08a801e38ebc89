"""One trained stage, from a document's vectors to probabilities. An adapted model is several, one on another."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexrubric.concepts.network import Network, probability
from lexrubric.concepts.signals import Knowledge, Signals, shortlist, signals
from lexrubric.concepts.vectors import FeatureSpace, Vectors
from lexrubric.sparse.products import lookup
from lexrubric.sparse.rows import from_grid

_UNTRAINED_ODDS = 0.8  # makes up for what a linear model would have added to a concept that is named
_NOVEL_SHARE = 0.85  # of its chance by terms alone, which a concept newer than the training documents always has
_MOST_BY_RULE = 0.7  # the highest score in a text unlike the training documents
_CITING = 2.2  # added to familiarity: to cite what training documents cite is to be of their kind, whatever the subject
_STEEPNESS = 4  # of the change from the rule to the re-ranker
_PASSED_ON = 24  # candidates that a stage hands to the next


class Scored(NamedTuple):
    """A row a document, best first."""

    concepts: np.ndarray  # -1 fills a row
    scores: np.ndarray


class Candidates(NamedTuple):
    concepts: np.ndarray  # a row a document; -1 fills it
    signals: Signals
    fallback: np.ndarray  # for each candidate, its probability if the document is unlike the training documents


def candidates_of(
    vectors: Vectors, knowledge: Knowledge, foreignness: np.ndarray, earlier: Scored | None
) -> Candidates:
    listed = shortlist(vectors, knowledge, also=None if earlier is None else earlier.concepts[:, :_PASSED_ON])
    if earlier is None:
        found = signals(vectors, listed, knowledge, foreignness, None)
        return Candidates(listed.candidates, found, np.minimum(probability(found.plain), _MOST_BY_RULE))
    inherited = lookup(from_grid(*earlier, len(knowledge.groups)), listed.candidates)
    found = signals(vectors, listed, knowledge, foreignness, inherited)
    return Candidates(listed.candidates, found, inherited[listed.candidates >= 0])


def in_order(concepts: np.ndarray, probabilities: np.ndarray) -> Scored:
    """`probabilities` has an entry for each candidate that is not filling."""
    scores = np.zeros(concepts.shape, np.float32)
    scores[concepts >= 0] = np.maximum(probabilities, 1e-4)
    order = np.argsort(-scores, kind="stable")
    return Scored(np.take_along_axis(concepts, order, 1), np.take_along_axis(scores, order, 1))


@dataclass(frozen=True)
class Stage:
    space: FeatureSpace
    knowledge: Knowledge
    network: Network | None  # None before any training: a thesaurus alone
    least_familiar: float  # below this, the re-ranker is not trusted

    def score(self, vectors: Vectors, foreignness: np.ndarray, earlier: Scored | None) -> Scored:
        concepts, found, fallback = candidates_of(vectors, self.knowledge, foreignness, earlier)
        by_terms_alone = probability(found.plain + _UNTRAINED_ODDS)
        if self.network is None:
            return in_order(concepts, by_terms_alone)
        margin = found.familiarity + _CITING * (found.citations > 0) - self.least_familiar
        trust = probability(_STEEPNESS * margin).repeat((concepts >= 0).sum(axis=1))
        # The re-ranker has learned to doubt unused concepts, but this one may be newer than all that it saw.
        learned = probability(self.network.log_odds(found.table))
        learned = np.maximum(learned, _NOVEL_SHARE * found.novel * by_terms_alone)
        return in_order(concepts, trust * learned + (1 - trust) * fallback)
