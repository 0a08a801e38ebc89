"""From hashed features to numbered ones, weighted by TF-IDF."""

from typing import NamedTuple

import numpy as np

from lexrubric.concepts.features import IN_TITLE, PAIR
from lexrubric.jit import kernel
from lexrubric.sparse.rows import Rows
from lexrubric.text.table import index_keys, positions

_MOST_FEATURES = 700  # of one document: the rest of a long act adds time and noise
_TITLE_WEIGHT = 0.7
_PAIR_WEIGHT = 0.7
_DAMPING = 50.0  # added to a field's squared length, so that three stray words do not pass for a whole document


class Vectors(NamedTuple):
    """Documents in a model's feature space."""

    weights: Rows  # the strongest features
    cues: Rows  # how often each cue occurs


class FeatureSpace:
    """The features that a model knows.

    The first `cue_count` are cues: terms, words of concepts' names, and numbers of training acts. They point to
    concepts even if no training document has them.
    """

    def __init__(self, keys: np.ndarray, rarities: np.ndarray, cue_count: int) -> None:
        self.keys, self.rarities, self.cue_count = keys, rarities, cue_count
        self._table = index_keys(keys)

    def number(self, keys: np.ndarray) -> np.ndarray:
        """Each key's column, or -1."""
        return positions(self._table, keys)

    def vectors(self, offsets: np.ndarray, keys: np.ndarray, counts: np.ndarray) -> tuple[Vectors, Rows]:
        """The vectors, and the weights again with an entry for each of `keys`, from which to trace evidence."""
        columns = self.number(keys)
        every = Rows(offsets, columns, np.log1p(counts), len(self.keys))
        _weigh(keys, columns, self.rarities, every.values)
        kept = every.marks_strongest(_MOST_FEATURES)
        _normalise(offsets, keys, kept, every.values)
        cues = every.valued(counts).where(columns.view(np.uint32) < self.cue_count)
        return Vectors(every.where(kept), cues._replace(width=self.cue_count)), every


@kernel
def _weigh(keys: np.ndarray, columns: np.ndarray, rarities: np.ndarray, values: np.ndarray) -> None:
    for entry in range(len(keys)):
        rarity = rarities[columns[entry]] / 16 if columns[entry] >= 0 else 0.0
        values[entry] *= rarity * (_PAIR_WEIGHT if keys[entry] & PAIR else 1.0)


@kernel
def _normalise(offsets: np.ndarray, keys: np.ndarray, kept: np.ndarray, values: np.ndarray) -> None:
    """Scale the title and the whole each to its share of a unit vector."""
    for row in range(len(offsets) - 1):
        title = whole = _DAMPING
        for entry in range(offsets[row], offsets[row + 1]):
            values[entry] *= kept[entry]
            square, in_title = values[entry] ** 2, keys[entry] & IN_TITLE
            title += square * in_title
            whole += square * (1 - in_title)
        length = 1 + _TITLE_WEIGHT**2 * (title > _DAMPING)
        title, whole = _TITLE_WEIGHT / np.sqrt(title * length), 1 / np.sqrt(whole * length)
        for entry in range(offsets[row], offsets[row + 1]):
            values[entry] *= title if keys[entry] & IN_TITLE else whole
