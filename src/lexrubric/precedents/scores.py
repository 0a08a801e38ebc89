"""Scores that mean the same for every query and index.

A score is the chance that the index has anything on the query's subject, times how far the case stands out.
"""

import numpy as np

from lexrubric.precedents.ranking import Channel, Ranking

STANDS_OUT = 0.25

_HALF_MERIT = 2.0  # the merit that scores a half, where the index is sure to hold the subject
_BEST_FEW = 5
# A logistic regression, fitted to queries on and off the subject of indexes of 5 to 3,000 documents.
_ON_SUBJECT = {
    "constant": 7.8,
    "coverage of the best few": 2.9,
    "words": -0.93,
    "documents": -0.63,
    "pairs in the index": 7.4,
    "pairs in the best": 1.64,
    "translated": 3.8,
}


def scores_of(ranking: Ranking, words: Channel) -> np.ndarray:
    """From 0 to 1 for each document, in the order of their merits."""
    if not np.isfinite(ranking.merits).any():
        return np.zeros(len(ranking.merits))
    signals = _subject_signals(ranking, words)
    log_odds = sum(weight * signals[name] for name, weight in _ON_SUBJECT.items())
    merits = np.logaddexp(0, 2 * ranking.merits) / 2  # nearly the same, but never negative
    return merits / (merits + _HALF_MERIT) / (1 + np.exp(-log_odds))


def _subject_signals(ranking: Ranking, words: Channel) -> dict[str, float]:
    coverage = np.where(np.isfinite(ranking.merits), ranking.coverage, 0)
    best, gathered = coverage.argmax(), words.gathered
    singles, pairs = (np.unique(column[column >= 0]) for column in words.query.uses.T)
    terms_of_best = gathered.bounds.searchsorted(np.flatnonzero(gathered.documents == best), "right") - 1
    known_pairs = np.count_nonzero(np.diff(gathered.bounds)[pairs])
    in_own_words = not ranking.by_meaning[best]  # a translation keeps no pairs of words
    return {
        "constant": 1.0,
        "coverage of the best few": np.log(np.sort(coverage)[-_BEST_FEW:].mean() + 0.01),
        "words": np.log1p(len(singles)),
        "documents": np.log1p(len(coverage)),
        "pairs in the index": in_own_words * (known_pairs + 0.5) / (len(pairs) + 1),
        "pairs in the best": in_own_words * np.log1p(np.isin(terms_of_best, pairs).sum()),
        "translated": not in_own_words,
    }
