"""The court ranker: one court's habits, and how far they apply to a text."""

from dataclasses import dataclass

import numpy as np

from lexrubric.phrases.candidates.background import Background
from lexrubric.phrases.candidates.spans import WordPairs
from lexrubric.phrases.ranking.forest import Forest
from lexrubric.phrases.ranking.history import History


@dataclass(frozen=True)
class Court:
    """Ranks as one court's editors do."""

    history: History
    forest: Forest
    familiarity: float  # of the median judgment of this court, to a history of the others
    wary: bool  # a model of one court is mostly used on that court, and a model of several is made for strangers

    def claim(self, pairs: WordPairs, background: Background) -> np.ndarray:
        """How far each text is taken for this court's own: not at all up to 0, and wholly from 1."""
        likeness = self.history.familiarity(pairs, background, wary=self.wary) / max(self.familiarity, 1e-6)
        none, full = (0.35, 0.75) if self.wary else (0.42, 0.6)
        return (likeness - none) / (full - none)
