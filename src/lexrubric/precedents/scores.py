"""Scores that mean the same for every query and index.

A score is the chance that the index has anything on the query's subject, times how far the case stands out.
"""

import numpy as np

from lexrubric.precedents.ranking import Channel, Ranking

STANDS_OUT = 0.25

_HALF_MERIT = 2.0  # the merit that scores a half, where the index is sure to hold the subject
_BEST_FEW = 5
_BRIEF = 300  # words; documents of about this length or less, such as summaries, share few words by chance
# A logistic regression, fitted to queries on and off the subject of indexes of 2 to 3,000 documents.
_ON_SUBJECT = {
    "constant": 17.2,
    "coverage of the best few": 3.4,
    "words of the query": -0.87,
    "documents": -0.82,
    "words of a document": -0.83,
    "pairs in the index": 6.2,
    "pairs in the best": 1.42,
    "words in the best, if brief": 3.6,
    "translated, unless brief": 3.15,
}


def scores_of(ranking: Ranking, words: Channel, meanings: Channel | None, lengths: np.ndarray) -> np.ndarray:
    """From 0 to 1 for each document, in the order of their merits. `lengths` are theirs, in words."""
    if not np.isfinite(ranking.merits).any():
        return np.zeros(len(ranking.merits))
    signals = _subject_signals(ranking, words, meanings, lengths)
    log_odds = sum(weight * signals[name] for name, weight in _ON_SUBJECT.items())
    merits = np.logaddexp(0, 2 * ranking.merits) / 2  # nearly the same, but never negative
    return merits / (merits + _HALF_MERIT) / (1 + np.exp(-log_odds))


def _subject_signals(
    ranking: Ranking, words: Channel, meanings: Channel | None, lengths: np.ndarray
) -> dict[str, float]:
    coverage = np.where(np.isfinite(ranking.merits), ranking.coverage, 0)
    best, brief = int(coverage.argmax()), 1 / (1 + lengths.mean() / _BRIEF)
    singles, pairs = (np.unique(column[column >= 0]) for column in words.query.uses.T)
    if meanings and ranking.by_meaning[best]:  # a translation keeps no pairs of words
        shared_words, shared_pairs, known_pairs = len(meanings.terms_of(best)), 0, 0.0
    else:
        shared = words.terms_of(best)
        shared_words, shared_pairs = (int(np.isin(shared, kind).sum()) for kind in (singles, pairs))
        known_pairs = (np.count_nonzero(np.diff(words.gathered.bounds)[pairs]) + 0.5) / (len(pairs) + 1)
    return {
        "constant": 1.0,
        "coverage of the best few": np.log(np.sort(coverage)[-_BEST_FEW:].mean() + 0.01),
        "words of the query": np.log1p(len(singles)),
        "documents": np.log1p(len(coverage)),
        "words of a document": np.log1p(lengths.mean()),
        "pairs in the index": known_pairs,
        "pairs in the best": np.log1p(shared_pairs),
        "words in the best, if brief": brief * np.log(shared_words + 0.5),
        "translated, unless brief": (1 - brief) * ranking.by_meaning[best],
    }
