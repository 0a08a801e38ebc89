"""The general ranker: what makes a phrase a catchphrase on any court."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexrubric.phrases.ranking.forest import Forest
from lexrubric.phrases.ranking.text_features import Features

HOUSE_STYLE = ("is_plural", "form_share", "text_length", "first_place_share", "last_place", "reach", "heading")
"""Features that tell more about a court than about a phrase. The general ranker does without them."""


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
    count, unknown, single = features["count"], features["is_unknown"] > 0, features["length"] == 1
    usual_weight = np.where(unknown, np.float32(1), np.float32(4))
    usually_closed = np.where(unknown, np.float32(0.5), features["usually_closed_right"])
    closed = (features["closed_right_share"] * count + usually_closed * usual_weight) / (count + usual_weight)
    is_noun = np.log(np.maximum(features["last_determined"], 0) + 0.05) / 2
    is_term = (
        2 * np.where(unknown, np.float32(-0.2), features["usually_repeated"])
        + features["in_thesaurus"]
        + np.log(closed + 0.05)
        - 0.3 * np.maximum(features["word_spread"], -7)
        - 0.2 * np.clip(-5 - features["spread"], 0, 4)
        + (features["in_quotes"] > 0)
    )
    # Repetition says more of a phrase than of a word, and most of a phrase that other texts never use.
    is_topic = np.log(count) * (0.75 - single / np.float32(4) + (unknown & ~single) / np.float32(2))
    is_act_at_issue = 3.5 * features["act_share"] * np.log1p(np.minimum(features["act_mentions"], 15))
    return (
        is_noun
        + is_term
        + is_topic
        + is_act_at_issue
        - single
        - features["function_words"] / 2
        - (features["capitalised_share"] + (features["numbers"] > 0)) * (features["act_mentions"] == 0)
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
