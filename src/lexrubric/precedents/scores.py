"""Scores that mean the same for every query and index.

A score is the chance that the index has anything on the query's subject, times how far the case stands out.
"""

import numpy as np

from lexrubric.precedents.ranking import Ranking

STANDS_OUT = 0.3

_HALF_MERIT = 2.5  # the merit that scores a half, where the index is sure to hold the subject
_ON_SUBJECT = {"constant": 0.0, "coverage": 0.0, "length": 0.0, "standing": 0.0, "size": 0.0}


def subject_signals(ranking: Ranking, words: int) -> dict[str, float]:
    """`words` is the query's number of content words."""
    found = np.isfinite(ranking.merits)
    return {
        "constant": 1.0,
        "coverage": float(np.log(ranking.coverage[found].max(initial=0) + 0.01)),
        "length": float(np.log(words + 1)),
        "standing": float(np.log1p(ranking.signals["whole"][found].max(initial=0))),
        "size": float(np.log(len(found) + 1)),
    }


def scores_of(ranking: Ranking, words: int) -> np.ndarray:
    """From 0 to 1 for each document, in the order of their merits."""
    log_odds = sum(_ON_SUBJECT[name] * value for name, value in subject_signals(ranking, words).items())
    merits = np.logaddexp(0, 2 * ranking.merits) / 2  # nearly the same, but never negative
    return merits / (merits + _HALF_MERIT) / (1 + np.exp(-log_odds))
