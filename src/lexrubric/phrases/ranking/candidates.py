"""Everything that may be proposed for some texts, with its features. Training and ranking both start here."""

from typing import NamedTuple

import numpy as np

from lexrubric.phrases.candidates.spans import KnownTable
from lexrubric.phrases.language import Language, Reading
from lexrubric.phrases.ranking.history import History
from lexrubric.phrases.ranking.history_features import SimilarCases, marks_best
from lexrubric.phrases.ranking.rule import rule_odds
from lexrubric.phrases.ranking.shortlist import Shortlist, shortlist
from lexrubric.phrases.ranking.text_features import Features, describe

_LEAST_ODDS = -7.0  # of a heading that is tried for a text that lacks it


class Described(NamedTuple):
    """A row for each form on the shortlist, then for each heading and each borrowed phrase that a text lacks."""

    listed: Shortlist
    owners: np.ndarray  # the text
    keys: np.ndarray
    plural: np.ndarray
    wordings: np.ndarray  # in the glossary, or -1
    in_history: np.ndarray
    features: Features  # one that needs a place in the text stops at the end of the shortlist
    general: list[str]  # the features that need no history


def describe_all(
    reading: Reading, language: Language, history: History | None, known: KnownTable, *, headings: bool = True
) -> Described:
    glossary, fit = language.glossary, reading.fit
    listed = shortlist(reading.words, language, history, known)
    features = describe(listed, language)
    promise = np.maximum(fit.odds - _LEAST_ODDS, 0) * headings
    quoted = listed.texts[listed.wordings >= 0], listed.wordings[listed.wordings >= 0]
    promise[quoted] = 0
    wanted = marks_best(promise, language.constants.headings)

    entries = history.find(glossary.keys) if history else np.full(len(glossary.keys), -1)
    similar = SimilarCases(listed, features, history, language.constants) if history else None
    borrowers = borrowed = np.empty(0, np.int64)
    borrowed_keys = np.empty(0, np.uint32)
    if history and similar and history.borrows:
        # An editors' phrase that the glossary has, in the number that they gave it, is tried as a heading.
        plurals, given = history.count("given_plural", entries), history.count("given", entries)
        shared = np.flatnonzero(np.where(glossary.plural, plurals, given - plurals) > 0)
        spellable = np.full(history.phrase_count, bool(history.spellings))
        spellable[entries[shared]] = True
        tried = similar.borrow(spellable)
        wanted[:, shared] |= tried[:, entries[shared]]
        wanted[quoted], tried[:, entries[shared]] = False, False
        borrowers, borrowed = np.nonzero(tried)
        borrowed_keys = history.keys[borrowed]

    texts, wordings = np.nonzero(wanted)
    owners = np.concatenate([listed.texts, texts, borrowers])
    keys = np.concatenate([listed.keys, glossary.keys[wordings], borrowed_keys])
    plural = np.concatenate([listed.plural, glossary.plural[wordings], np.zeros(len(borrowed), bool)])
    in_history = np.concatenate([listed.in_history, entries[wordings], borrowed])
    wordings = np.concatenate([listed.wordings, wordings, np.full(len(borrowed), -1)])
    features |= glossary.features(fit, owners, wordings)
    features["rule"] = rule_odds(features, language.constants.rule)
    general = list(features)
    if similar:
        features |= similar.features(owners, in_history, plural)
    return Described(listed, owners, keys, plural, wordings, in_history, features, general)
