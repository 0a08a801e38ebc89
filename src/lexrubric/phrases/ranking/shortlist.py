"""The candidates of each text that are worth describing."""

from typing import NamedTuple

import numpy as np

from lexrubric.phrases.candidates.spans import USES, Candidates, KnownTable, find_candidates, tally
from lexrubric.phrases.candidates.words import ACT, IN_CUE_SENTENCE, Words
from lexrubric.phrases.language import Language
from lexrubric.phrases.ranking.history import History


class Shortlist(NamedTuple):
    """A row for each form, singular or plural, of the candidates worth describing, in the order of their texts."""

    words: Words
    found: Candidates
    rows: np.ndarray  # in `found`
    keys: np.ndarray
    texts: np.ndarray
    plural: np.ndarray
    leads: np.ndarray  # true for one form of each candidate
    starts: np.ndarray  # the first and last token of its first place
    ends: np.ndarray
    common: np.ndarray  # its entry in the background
    in_history: np.ndarray  # and in the history
    wordings: np.ndarray  # and in the glossary
    uses: dict[str, np.ndarray]


def shortlist(words: Words, language: Language, history: History | None, known: KnownTable) -> Shortlist:
    """Most n-grams occur once and nowhere else. Those are left out, unless the text gives them a prominent place."""
    found = find_candidates(words, known)
    background, constants = language.background, language.constants
    texts = np.repeat(np.arange(len(found.bounds) - 1, dtype=np.int32), np.diff(found.bounds))
    starts = found.place_tokens.take(found.firsts)
    common, wordings = background.find(found.keys), language.glossary.find(found.keys)
    in_history = history.find(found.keys) if history else np.full(len(common), -1, np.int32)
    early = starts - words.tokens.bounds.take(texts) < constants.early
    prominent = early | (words.marks.take(starts) & IN_CUE_SENTENCE != 0)
    if constants.lists_citations:
        prominent |= words.roles.take(starts) == ACT
    established = (found.counts > 1) | (common >= 0)
    given = (in_history >= 0) & (in_history < (history.phrase_count if history else 0))
    given |= (wordings[:, 0] >= 0) | (wordings[:, 1] >= 0)
    rows = np.flatnonzero(given | (found.regular & (established | prominent)))

    uses = tally(words, found, rows, constants.opening, constants.closing)
    count, plurals, closed = (uses[USES.index(name)] for name in ("count", "plural", "closed"))
    kept = given[rows] | (closed > 0) | (count > 1) | ((common[rows] >= 0) & (found.lengths[rows] <= 2))
    ends = starts[rows] + found.lengths[rows] - 1
    # Editors often index "fundamental rights" in the singular; "goods" and "premises" have none.
    has_singular = background.column("plural", background.find(words.tokens.words[ends])) < constants.no_singular
    if history:
        has_singular |= history.count("given", in_history[rows]) > history.count("given_plural", in_history[rows])
    forms = np.column_stack([kept & ((count > plurals) | has_singular), kept & (plurals > 0)]) | (wordings[rows] >= 0)
    chosen, plural = np.divmod(np.flatnonzero(forms), 2)
    rows = rows[chosen]
    return Shortlist(
        *(words, found, rows, found.keys[rows], texts[rows], plural.astype(bool), np.diff(rows, prepend=-1) != 0),
        *(starts[rows], ends[chosen], common[rows], in_history[rows], wordings[rows, plural]),
        dict(zip(USES, uses.take(chosen, axis=1), strict=True)),
    )
