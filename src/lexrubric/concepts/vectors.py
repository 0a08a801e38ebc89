"""From hashed features to numbered ones, weighted by TF-IDF."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexrubric.concepts.constants import Constants
from lexrubric.concepts.everyday import Everyday
from lexrubric.concepts.features import IN_TITLE, PAIR, Features
from lexrubric.jit import kernel
from lexrubric.sparse.rows import Rows
from lexrubric.text.table import index_keys, positions

RARITY_STEPS = 16  # a rarity is stored in one byte, as so many steps
_FORMULA = 0.03  # a pair of words with a discount below this is a formula


class Vectors(NamedTuple):
    """Documents in a model's feature space."""

    weights: Rows  # the strongest features
    cues: Rows  # how often each cue occurs
    words: Rows  # the weights of the features that have embeddings


class Traces(NamedTuple):
    """The same with an entry for each of the documents' features, by which to trace a score back to the text."""

    weights: Rows
    counts: np.ndarray
    words: Rows


class FeatureSpace:
    """The features that a stage knows. The first `cue_count` are cues."""

    def __init__(
        self,
        keys: np.ndarray,
        rarities: np.ndarray,
        cue_count: int,
        constants: Constants,
        everyday: Everyday | None,
        embedded: np.ndarray,
    ) -> None:
        self.keys, self.rarities, self.cue_count, self.constants = keys, rarities, cue_count, constants
        self.everyday = everyday
        self.embedded = embedded  # the keys of the features that have embeddings
        self._table, self._embedded_table = index_keys(keys), index_keys(embedded)

    def number(self, keys: np.ndarray) -> np.ndarray:
        """Each key's column, or -1."""
        return positions(self._table, keys)

    def vectors(self, offsets: np.ndarray, keys: np.ndarray, counts: np.ndarray) -> tuple[Vectors, Traces]:
        """`counts` are those of `counts_of`."""
        constants, columns = self.constants, self.number(keys)
        if constants.least_count:
            columns[counts == 0] = -1
        every = Rows(offsets, columns, np.log1p(counts), len(self.keys))
        words = self._words(every, keys)
        _weigh(keys, columns, self.rarities, constants.pair_weight, every.values)
        kept = every.marks_strongest(constants.most_features)
        _normalise(offsets, keys, kept, constants.title_weight, constants.damping, every.values)
        cues = every.valued(counts).where(columns.view(np.uint32) < self.cue_count)._replace(width=self.cue_count)
        return Vectors(every.where(kept), cues, words.where(words.values > 0)), Traces(every, counts, words)

    def _words(self, every: Rows, keys: np.ndarray) -> Rows:
        """A word of the title has one embedding, and two features that add to its weight."""
        if not len(self.embedded):
            return Rows(np.zeros_like(every.offsets), every.columns[:0], every.values[:0], 0)
        columns = positions(self._embedded_table, keys & ~np.uint32(IN_TITLE))
        return Rows(every.offsets, columns, every.values * (columns >= 0), len(self.embedded))


def counts_of(found: Features, languages: Sequence[str], constants: Constants, everyday: Everyday | None) -> np.ndarray:
    """How much each feature of each document counts: its later occurrences less, and an everyday one less."""
    counts = np.zeros(len(found.keys), np.float32)
    fading = constants.half_weight_at, constants.fading, float(constants.least_weight)
    discounts = everyday.discounts(found.offsets, found.keys, languages) if everyday else None
    weights = found.weights if discounts is None else found.weights * _outside_formulas(found, discounts)
    _add_occurrences(found.bounds, found.entries, found.places, weights, found.tokens.bounds, *fading, counts)
    if discounts is not None:
        counts *= discounts
    if constants.least_count:
        counts *= counts >= constants.least_count
    return counts


def _outside_formulas(found: Features, discounts: np.ndarray) -> np.ndarray:
    """Whether each occurrence counts. The word that ends a muted pair is no subject, and starts no term or pair.

    In "to make provision for the service of writs" there is no "provision of services".
    """
    muted = (found.keys & PAIR > 0) & (discounts < _FORMULA)
    ends_formula = np.zeros(len(found.tokens.words), np.bool_)
    ends_formula[found.places[muted[found.entries]]] = True
    return ~(ends_formula[found.places] | ends_formula[found.places + np.minimum(found.reaches, 0)])


@kernel
def _add_occurrences(
    bounds: np.ndarray,
    entries: np.ndarray,
    places: np.ndarray,
    weights: np.ndarray,
    token_bounds: np.ndarray,
    half_weight_at: int,
    fading: int,
    least_weight: float,
    counts: np.ndarray,
) -> None:
    for document in range(len(bounds) - 1):
        body = token_bounds[2 * document + 1]
        for occurrence in range(np.uint64(bounds[document]), np.uint64(bounds[document + 1])):
            weight = share = half_weight_at / (half_weight_at + max(0, places[occurrence] - body))
            for _ in range(1, fading):
                weight *= share
            counts[np.uint32(entries[occurrence])] += max(weight, least_weight) * weights[occurrence]


@kernel
def _weigh(keys: np.ndarray, columns: np.ndarray, rarities: np.ndarray, pair_weight: float, values: np.ndarray) -> None:
    for entry in range(len(keys)):
        rarity = rarities[columns[entry]] / RARITY_STEPS if columns[entry] >= 0 else 0.0
        values[entry] *= rarity * (pair_weight if keys[entry] & PAIR else 1.0)


@kernel
def _normalise(
    offsets: np.ndarray, keys: np.ndarray, kept: np.ndarray, title_weight: float, damping: float, values: np.ndarray
) -> None:
    """Scale the title and the whole each to its share of a unit vector."""
    for row in range(len(offsets) - 1):
        title = whole = damping
        for entry in range(offsets[row], offsets[row + 1]):
            values[entry] *= kept[entry]
            square, in_title = values[entry] ** 2, keys[entry] & IN_TITLE
            title += square * in_title
            whole += square * (1 - in_title)
        length = 1 + title_weight**2 * (title > damping)
        title, whole = title_weight / np.sqrt(title * length), 1 / np.sqrt(whole * length)
        for entry in range(offsets[row], offsets[row + 1]):
            values[entry] *= title if keys[entry] & IN_TITLE else whole
