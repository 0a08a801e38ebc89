"""What changes when a ranking is to be printed.

The raw ranking bets on an editor's exact words, where a long shot costs little. In print each phrase is a claim
about the case, so one that the text only touches on sinks, and the Act at issue rises.
"""

import numpy as np

from lexrubric.phrases.candidates.words import ACT
from lexrubric.phrases.language_data import Traits
from lexrubric.phrases.proposals import Kind
from lexrubric.phrases.ranking.candidates import Described
from lexrubric.phrases.ranking.shortlist import Shortlist
from lexrubric.phrases.ranking.text_features import Features

OUT = -30.0  # the log-odds of a phrase that is not proposed

_SINKS, _FACT_SINKS = 4.0, 1.0  # log-odds
_CLAIM, _VAGUE_CLAIM = -1.9, -1.3  # log-odds that a subject or an unquoted heading needs: 13%, and 21% for "evidence"
_OVERRULED = 0.5  # of that, for a single word that a training court's editors like
_LONG_SHOT = -4.0  # log-odds: 2%
_LEAST_CUES = 0.3  # about one mention of one cue
_SHORT_TEXT = 800  # tokens in which one mention is enough; four times as many need two
_COMPOUND = 12  # letters from which a word says as much as a phrase
_EVERYDAY = np.log2(0.015)  # a single word in more of all legal texts is a fact of the case, and no issue
_ORDINARY = 0.3  # a word that is this often in lower case is no name
_STATUTE_MENTIONS, _STATUTE_CHANCE, _STATUTE_HALFWAY = 2, 0.35, 5  # reporters name an Act in over a third of cases


def central_statutes(rows: Described) -> np.ndarray:
    """For each text that dwells on an Act, the row of its fullest title."""
    features = rows.features
    named = np.flatnonzero((features["statute_share"] == 1) & (features["statute_mentions"] >= _STATUTE_MENTIONS))
    named = named[np.argsort(-features["length"][named], kind="stable")]
    return named[np.unique(rows.owners[named], return_index=True)[1]]


def emphasised(
    odds: np.ndarray, rows: Described, trust: np.ndarray, statutes: np.ndarray, traits: Traits, *, shipped: bool
) -> np.ndarray:
    """`trust` is how far each row's text is taken for a training court's own, whose editors know best.

    Some index by "date" and "owner". A user's own editors may, but those behind the `shipped` model are overruled.
    """
    features, quoted = rows.features, len(rows.listed.rows)
    level, vague = features["glossary_level"], features["glossary_vague"] > 0
    claim = level == Kind.SUBJECT
    claim[quoted:] = rows.wordings[quoted:] >= 0
    # Most of a court's cases may be a "reference for a preliminary ruling". A text that shows no sign of it is not.
    shown = (level != Kind.FORMULA) | (features["heading_cues"] >= _LEAST_CUES)
    odds = np.where(claim & ~(shown & (odds >= np.where(vague, _VAGUE_CLAIM, _CLAIM))), np.float32(OUT), odds)

    own = {name: values[:quoted] for name, values in features.items()}
    overruled = shipped & traits.plural_forms & (own["length"] == 1) & (own["glossary_level"] != Kind.FORMULA)
    distrust = np.maximum(1 - trust[:quoted], overruled * np.float32(_OVERRULED))
    odds[:quoted] -= distrust * _sinking(odds[:quoted], own, rows.listed, traits)
    odds[:quoted][_clause(own, traits) & ((trust[:quoted] < 0.5) | (odds[:quoted] < _LONG_SHOT))] = OUT

    mentions = features["statute_mentions"][statutes]
    chance = _STATUTE_CHANCE * mentions / (mentions + _STATUTE_HALFWAY)
    odds[statutes] = np.maximum(odds[statutes], np.log(chance / (1 - chance)))
    return odds


def _sinking(odds: np.ndarray, features: Features, listed: Shortlist, traits: Traits) -> np.ndarray:
    """How far each quoted phrase sinks for being mentioned in passing, an everyday word, a name or a mere fact."""
    level, single = features["glossary_level"], features["length"] == 1
    plain = (level == Kind.PLAIN) | ((level == Kind.TERM) & (features["glossary_vague"] > 0))
    passing = features["count"] + features["opening"] < np.sqrt(features["text_length"] / _SHORT_TEXT)
    everyday = single & (features["spread"] > _EVERYDAY)
    name = (features["lower_case_share"] == 0) & (features["last_lower_case"] < _ORDINARY) & (features["numbers"] == 0)
    name &= (listed.words.roles[listed.ends] != ACT) & (not traits.capitalises_nouns)
    weak = (plain & (everyday | name)) | ((passing | everyday) & (odds < _CLAIM))
    fact = plain * (1 - features["legal_share"]) * (1 + (single & (features["last_letters"] < _COMPOUND)))
    return _SINKS * weak + _FACT_SINKS * fact


def _clause(features: Features, traits: Traits) -> np.ndarray:
    """A verb is hard to tell, so a run of words must recur, here or elsewhere, to pass for a phrase."""
    run = (features["glossary_level"] == Kind.PLAIN) & (features["length"] > (2 if traits.plural_forms else 1))
    return run & (features["count"] == 1) & (features["is_unknown"] > 0) & (features["statute_mentions"] == 0)
