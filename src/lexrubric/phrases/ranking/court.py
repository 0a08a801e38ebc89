"""The court ranker: one court's habits, and how far they apply to a text."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexrubric.phrases.candidates.spans import KnownTable, WordPairs, known_table
from lexrubric.phrases.language import Language
from lexrubric.phrases.ranking.forest import Forest
from lexrubric.phrases.ranking.history import History


@dataclass(frozen=True)
class Court:
    """Ranks as one court's editors do."""

    language: Language
    history: History
    forest: Forest  # gives the odds of every phrase
    ordering: Forest | None  # gives a second opinion on the best
    familiarity: float  # of the median judgment of this court, to a history of the others
    wary: bool  # a model of one court is mostly used on that court, and a model of several is made for strangers
    system: str = ""  # its legal system, as the glossary names it

    @cached_property
    def known(self) -> KnownTable:
        return known_table(self.history.known, self.language.glossary.known)

    def claim(self, pairs: WordPairs, systems: np.ndarray) -> np.ndarray:
        """How far each text is taken for this court's own: not at all up to 0, and wholly from 1."""
        if not (self.familiarity or self.wary):  # its judgments share no idiom, so a stranger cannot be told
            return np.ones(pairs.text_count)
        constants, names = self.language.constants, self.language.glossary.systems
        familiarity = self.history.familiarity(pairs, self.language.background, constants.usual, wary=self.wary)
        likeness = familiarity / max(self.familiarity, 1e-6)
        if not self.wary:
            return _between(likeness, constants.own_likeness)
        if not self.system:  # its language has one legal system
            return _between(likeness, constants.kin_likeness)
        # A short text may by chance be all stock phrases, so a stranger is never more than fully alike.
        discounted = np.minimum(likeness, 1) * np.where(systems < 0, constants.unknown_system, constants.other_system)
        same = systems == names.index(self.system)
        return np.where(same, _between(likeness, constants.kin_likeness), _between(discounted, constants.wary_likeness))


def _between(likeness: np.ndarray, bounds: tuple[float, float]) -> np.ndarray:
    none, full = bounds
    return (likeness - none) / (full - none)
