"""A fixed rule for how good a catchphrase is. The general ranker's trees start from it."""

import numpy as np

from lexrubric.phrases.constants import RuleWeights
from lexrubric.phrases.glossary.headings import UNFIT
from lexrubric.phrases.proposals import Kind
from lexrubric.phrases.ranking.text_features import Features


def rule_odds(features: Features, weights: RuleWeights) -> np.ndarray:
    """A heading of the glossary has the odds of its cues. Any other phrase has those of its own use."""
    level, quoted = features["glossary_level"], len(features["count"])
    odds = np.full(len(level), UNFIT, np.float32)
    odds[:quoted] = _termhood(features, weights)
    odds += (level > 0) * (
        weights.glossary_term + weights.term_in_subject * features["area_lead"] - features["glossary_vague"]
    )
    odds = odds * weights.scale + weights.shift
    headed = np.flatnonzero(level >= Kind.HEADING)
    odds[headed] = np.logaddexp(features["heading_fit"][headed] + UNFIT, odds[headed] - 1)
    return odds


def _termhood(features: Features, weights: RuleWeights) -> np.ndarray:
    """Log-odds, up to a constant, that a phrase is a term on which the text dwells."""
    count, unknown, single = features["count"], features["is_unknown"] > 0, features["length"] == 1
    usual_weight = np.where(unknown, np.float32(1), np.float32(4))
    usually_closed = np.where(unknown, np.float32(0.5), features["usually_closed_right"])
    closed = (features["closed_right_share"] * count + usually_closed * usual_weight) / (count + usual_weight)
    is_noun = np.log(np.maximum(features["noun"], 0) + 0.05) * weights.noun
    is_term = (
        weights.recurs_elsewhere * np.where(unknown, np.float32(-0.2), features["usually_repeated"])
        + features["in_thesaurus"]
        + np.log(closed + 0.05)
        - weights.rare_words * np.maximum(features["word_spread"], -7)
        - weights.rare_phrase * np.clip(-5 - features["spread"], 0, 4)
        + (features["in_quotes"] > 0)
    )
    # Repetition says more of a phrase than of a word, and most of a phrase that other texts never use.
    is_topic = np.log(count) * (weights.repetition - single / np.float32(4) + (unknown & ~single) / np.float32(2))
    is_act_at_issue = weights.cited_act * features["act_share"] * np.log1p(np.minimum(features["act_mentions"], 15))
    return (
        is_noun
        + is_term
        + is_topic
        + is_act_at_issue
        - single
        - features["function_words"] * weights.function_word
        - (features["name"] + (features["numbers"] > 0)) * (features["act_mentions"] == 0)
        - weights.plural * features["is_plural"] * (features["glossary_level"][: len(count)] == 0)
        + features["form_share"] / 2
        + weights.legal_words * features["legal_share"]
        + weights.statute * features["statute_share"]
    ).astype(np.float32)
