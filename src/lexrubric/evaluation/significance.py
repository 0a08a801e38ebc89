"""Whether a difference between two systems is more than chance."""

import math
import statistics
from collections.abc import Sequence

from scipy.special import stdtr


def p_greater(scores: Sequence[float], baseline: Sequence[float]) -> float | None:
    """The p-value of a paired one-tailed t-test that `scores` exceed `baseline`. None with fewer than two pairs."""
    differences = [score - base for score, base in zip(scores, baseline, strict=True)]
    if len(differences) < 2:
        return None
    mean, deviation = statistics.fmean(differences), statistics.stdev(differences)
    if deviation == 0:
        return 0.0 if mean > 0 else 1.0
    return float(stdtr(len(differences) - 1, -mean / deviation * math.sqrt(len(differences))))
