"""The general ranker: what makes a phrase a catchphrase on any court."""

from dataclasses import dataclass

import numpy as np

from lexrubric.phrases.constants import Constants
from lexrubric.phrases.proposals import Kind
from lexrubric.phrases.ranking.forest import Forest
from lexrubric.phrases.ranking.text_features import Features


@dataclass(frozen=True)
class General:
    """Trees alone follow their training courts too closely, so they only correct a fixed rule."""

    forest: Forest
    constants: Constants
    offset: float = 0.0

    def predict(self, features: Features, rows: np.ndarray) -> np.ndarray:
        trees = self.forest.predict_rows(features, rows)
        constants, headed = self.constants, features["glossary_level"][rows] >= Kind.HEADING
        trees *= np.where(headed, np.float32(constants.heading_tree_share), np.float32(constants.tree_share))
        return (features["rule"][rows] + trees) / constants.damping + self.offset


def judged_in_general(features: Features) -> np.ndarray:
    """Not a phrase that is a candidate only because one court's editors have used it."""
    judged = features["glossary_level"] > 0
    judged[: len(features["regular"])] |= features["regular"] > 0
    return judged
