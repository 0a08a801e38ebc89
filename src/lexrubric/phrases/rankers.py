"""The two views of a phrase: a court's own habits, and what makes a term of art anywhere."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexrubric.phrases.features import Features
from lexrubric.phrases.forest import Forest
from lexrubric.phrases.memory import Memory

HOUSE_STYLE = ("is_plural", "form_share", "text_length", "first_place_share", "last_place", "reach", "heading")
"""Features that tell more about a court than about a phrase. The general ranker does without them."""


@dataclass(frozen=True)
class Court:
    """Ranks as one court's editors do."""

    memory: Memory
    forest: Forest
    familiarity: float  # of the median judgment of this court, to a memory of the others

    def trust(self, familiarity: np.ndarray) -> np.ndarray:
        """From 0 to 1: how far texts this familiar can be taken for the court's own."""
        return np.clip((familiarity / max(self.familiarity, 1e-6) - 0.55) / 0.25, 0, 1)


@dataclass(frozen=True)
class General:
    """Ranks for any court. Trees alone follow their training courts too closely, so they share the vote with a rule."""

    forest: Forest
    offset: float = 0.0

    def predict(self, features: Features) -> np.ndarray:
        trees = self.forest.predict(as_columns(features, self.forest.features, len(features["count"])))
        return (termhood(features) + trees / 2) / 1.5 + self.offset


def termhood(features: Features) -> np.ndarray:
    """Log-odds, up to a constant, that a phrase is a term on which the text dwells. The weights are set, not fitted."""
    count, unknown = features["count"], features["is_unknown"]
    usual_weight = np.where(unknown, np.float32(1), np.float32(4))
    usually_closed = np.where(unknown, np.float32(0.5), features["usually_closed_right"])
    closed = (features["closed_right_share"] * count + usually_closed * usual_weight) / (count + usual_weight)
    prominence = np.log1p(features["cued"] + features["opening"] + features["closing"])
    is_noun = np.log(np.maximum(features["last_determined"], 0) + 0.05) / 2
    is_term = (
        2 * np.where(unknown, np.float32(-0.2), features["usually_repeated"])
        + features["in_thesaurus"]
        + np.log(closed + 0.05)
        - 0.3 * np.maximum(features["word_spread"], -7)
        - 0.2 * np.clip(-5 - features["spread"], 0, 4)
    )
    return (
        np.log(count) / 2
        + is_noun
        + is_term
        + (features["in_quotes"] > 0)
        + 4.5 * features["cites_act"] * prominence  # reporters name the instrument that is at issue
        - (features["length"] == 1)
        - features["function_words"] / 2
        - features["capitalised_share"] * (features["cites_act"] == 0)
        - 1.5 * features["is_plural"]  # an index gives its headings in the singular
        + features["form_share"] / 2
    ).astype(np.float32)


def as_columns(features: Features, names: Sequence[str], count: int) -> np.ndarray:
    """A float32 row for each name. Borrowed phrases come last, and have 0 for whatever needs a place in the text."""
    columns = np.empty((len(names), count), np.float32)
    for column, name in zip(columns, names, strict=True):
        values = features[name]
        column[: len(values)], column[len(values) :] = values, 0
    return columns
