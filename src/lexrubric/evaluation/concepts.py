"""Measures of concept indexing. A gold set is never empty."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from lexrubric.evaluation.ranking import hits, ndcg_at, precision_at, r_precision_at

Lists = Sequence[Sequence[str]]
Gold = Sequence[Set[str]]


@dataclass(frozen=True)
class Tally:
    """For each label: in how many documents it is gold, is assigned, and is both."""

    gold: Counter[str]
    assigned: Counter[str]
    right: Counter[str]

    @classmethod
    def of(cls, assigned: Iterable[Collection[str]], gold: Gold) -> "Tally":
        tally = cls(Counter(), Counter(), Counter())
        for given, wanted in zip(assigned, gold, strict=True):
            tally.gold.update(wanted)
            tally.assigned.update(set(given))
            tally.right.update(wanted & set(given))
        return tally

    @property
    def labels(self) -> list[str]:
        """Those that are gold or assigned at least once."""
        return sorted(self.gold.keys() | self.assigned.keys())

    def micro(self, labels: Collection[str]) -> dict[str, float]:
        right, assigned, gold = (
            sum(counts[label] for label in labels) for counts in (self.right, self.assigned, self.gold)
        )
        return {
            "precision": right / max(assigned, 1),
            "recall": right / max(gold, 1),
            "micro_f1": 2 * right / max(assigned + gold, 1),
        }

    def macro_f1(self, labels: Collection[str]) -> float:
        return fmean([2 * self.right[x] / max(self.assigned[x] + self.gold[x], 1) for x in labels] or [0])


def rank_measures(ranked: Lists, gold: Gold, ks: Sequence[int]) -> dict[str, float]:
    found = [(hits(row, wanted), len(wanted)) for row, wanted in zip(ranked, gold, strict=True)]
    return (
        {f"p@{k}": fmean(precision_at(row, k) for row, _ in found) for k in ks}
        | {f"rp@{k}": fmean(r_precision_at(row, count, k) for row, count in found) for k in ks}
        | {f"ndcg@{k}": fmean(ndcg_at(row, count, k) for row, count in found) for k in ks}
    )


def headline_measures(ranked: Lists, assigned: Lists, gold: Gold) -> dict[str, float]:
    measures, tally = rank_measures(ranked, gold, (1, 5)), Tally.of(assigned, gold)
    return {name: measures[name] for name in ("p@1", "p@5", "rp@5", "ndcg@5")} | {
        "micro_f1": tally.micro(tally.labels)["micro_f1"],
        "macro_f1": tally.macro_f1(tally.labels),
    }


def best_threshold(ranked: Lists, scores: np.ndarray, gold: Gold) -> float:
    """Half the best micro-F1 of any threshold: for calibrated scores that is the best one, and it is far steadier."""
    right = np.zeros(scores.shape, np.bool_)
    for row, (labels, wanted) in enumerate(zip(ranked, gold, strict=True)):
        right[row, : len(labels)] = [label in wanted for label in labels]
    found = np.cumsum(right.ravel()[np.argsort(-scores.ravel(), kind="stable")])
    f1 = 2 * found / (np.arange(1, len(found) + 1) + sum(map(len, gold)))
    return round(max(float(f1.max()) / 2, 0.1), 3)


def calibration_error(scores: Sequence[float], right: Sequence[bool], bins: int = 10) -> float:
    """The mean gap between score and share of right answers, over bins of equal width."""
    if not scores:
        return 0.0
    bin_of = np.minimum((np.array(scores) * bins).astype(int), bins - 1)
    return float(np.abs(np.bincount(bin_of, np.array(scores) - np.array(right))).sum() / len(scores))


def by_frequency(tally: Tally, frequencies: Mapping[str, int]) -> dict[str, dict[str, float]]:
    """The measures of concepts with more than 50 training documents, with fewer, and with none."""
    bands = {"over 50": range(51, 2**31), "11 to 50": range(11, 51), "1 to 10": range(1, 11), "none": range(1)}
    members = {name: [x for x in tally.labels if frequencies.get(x, 0) in band] for name, band in bands.items()}
    return {
        name: {"concepts": len(labels), **tally.micro(labels), "macro_f1": tally.macro_f1(labels)}
        for name, labels in members.items()
        if labels
    }
