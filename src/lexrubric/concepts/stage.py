"""One trained stage, from a document's features to probabilities. An adapted model has several, one on another."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from lexrubric.concepts.constants import Constants
from lexrubric.concepts.network import Network, probability
from lexrubric.concepts.shortlist import shortlist
from lexrubric.concepts.signals import rule, signal_table
from lexrubric.concepts.signals.sheet import Sheet
from lexrubric.concepts.tables import Tables
from lexrubric.concepts.vectors import FeatureSpace, Vectors
from lexrubric.sparse.products import lookup
from lexrubric.sparse.rows import Rows, from_grid


class Scored(NamedTuple):
    """A row a document, best first."""

    concepts: np.ndarray  # -1 fills a row
    scores: np.ndarray


def sheet_of(
    vectors: Vectors,
    tables: Tables,
    constants: Constants,
    foreignness: np.ndarray,
    earlier: Scored | None,
    *also: np.ndarray,
) -> Sheet:
    if earlier is None:
        return Sheet(vectors, shortlist(vectors, tables, constants, *also), tables, foreignness, None)
    listed = shortlist(vectors, tables, constants, earlier.concepts[:, : constants.from_earlier], *also)
    inherited = lookup(from_grid(*earlier, len(tables.groups)), listed.candidates)
    return Sheet(vectors, listed, tables, foreignness, inherited)


def with_earlier(features: Rows, earlier: Scored, concept_count: int, constants: Constants) -> Rows:
    """The features, and after them the concepts that the stage being adapted gives, at about unit length together.

    Two bills on pensions are then alike though they share no word, and one indexer's concept can stand for another's.
    """
    concepts, scores = (table[:, : constants.earlier_features] for table in earlier)
    given = from_grid(concepts + features.width, np.sqrt(scores), features.width + concept_count).normalised()
    both = features._replace(width=given.width).beside(given.valued(constants.earlier_weight * given.values))
    return both.valued(both.values / np.hypot(1, constants.earlier_weight)).where(both.values > 0)


def in_order(concepts: np.ndarray, probabilities: np.ndarray) -> Scored:
    """`probabilities` has an entry for each candidate that is not filling."""
    scores = np.zeros(concepts.shape, np.float32)
    scores[concepts >= 0] = np.maximum(probabilities, 1e-4)
    order = np.argsort(-scores, kind="stable")
    return Scored(np.take_along_axis(concepts, order, 1), np.take_along_axis(scores, order, 1))


def stacked_scores(parts: Sequence[Scored]) -> Scored:
    """The rows of all parts, filled to one width."""
    width, height = max(part.concepts.shape[1] for part in parts), sum(len(part.concepts) for part in parts)
    whole, first = Scored(np.full((height, width), -1, np.int32), np.zeros((height, width), np.float32)), 0
    for part in parts:
        for table, values in zip(whole, part, strict=True):
            table[first : first + len(values), : values.shape[1]] = values
        first += len(part.concepts)
    return whole


@dataclass(frozen=True)
class Stage:
    space: FeatureSpace
    tables: Tables
    signals: Sequence[str]
    network: Network | None  # None before any training: a thesaurus alone
    least_familiar: float  # below this, the re-ranker is not trusted
    threshold: float

    @property
    def constants(self) -> Constants:
        return self.space.constants

    def score(self, vectors: Vectors, foreignness: np.ndarray, earlier: Scored | None, *also: np.ndarray) -> Scored:
        constants = self.constants
        if earlier and constants.earlier_weight:
            weights = with_earlier(vectors.weights, earlier, len(self.tables.groups), constants)
            vectors = vectors._replace(weights=weights)
        sheet = sheet_of(vectors, self.tables, constants, foreignness, earlier, *also)
        real, sizes = sheet.real, sheet.real.sum(axis=1)
        by_rule = rule.log_odds_by_rule(sheet)[real]
        by_terms_alone = probability(by_rule + constants.untrained_odds)
        if self.network is None:
            return in_order(sheet.candidates, by_terms_alone)
        learned = probability(self.network.log_odds(signal_table(sheet, self.signals), sizes))
        # The re-ranker has learned to doubt unused concepts, but this one may be newer than all that it saw.
        learned = np.maximum(learned, constants.novel_share * sheet.traits["novel"][real] * by_terms_alone)

        margin = rule.familiarity(sheet) + constants.citing * rule.cites_known_acts(sheet) - self.least_familiar
        trust = probability(constants.steepness * margin).repeat(sizes)
        if sheet.earlier is None:
            fallback = np.minimum(probability(by_rule), constants.most_by_rule)
        else:
            fallback = sheet.earlier[real]
        return in_order(sheet.candidates, trust * learned + (1 - trust) * fallback)

    def cutoffs(self, scores: np.ndarray) -> np.ndarray:
        """The score from which to assign, for each document.

        F1 is highest when the cut-off is half the F1 that can be reached. That is less for a new or unusual document
        than for those on which the threshold was chosen, so the document's own expected F1 counts double.
        """
        hits = np.cumsum(scores, axis=1)
        expected_f1 = 2 * hits / (np.arange(1, scores.shape[1] + 1) + hits[:, -1:] + self.constants.unlisted)
        return np.maximum((self.threshold + expected_f1.max(axis=1)) / 3, self.constants.lowest_cutoff)
