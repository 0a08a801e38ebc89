"""Measures of one ranked list against its gold set. Every task averages these over its documents."""

import math
from collections.abc import Collection, Hashable, Iterable, Sequence


def hits(ranked: Iterable[Hashable], gold: Collection[Hashable]) -> list[bool]:
    """Whether each distinct item is gold, in rank order."""
    return [item in gold for item in dict.fromkeys(ranked)]


def precision_at(found: Sequence[bool], k: int) -> float:
    return sum(found[:k]) / k


def recall_at(found: Sequence[bool], gold_count: int, k: int) -> float:
    return sum(found[:k]) / gold_count


def r_precision_at(found: Sequence[bool], gold_count: int, k: int) -> float:
    """Precision at k that a document with fewer than k gold items can still max out."""
    return sum(found[:k]) / min(k, gold_count)


def ndcg_at(found: Sequence[bool], gold_count: int, k: int) -> float:
    gain = sum(hit / math.log2(rank + 2) for rank, hit in enumerate(found[:k]))
    return gain / sum(1 / math.log2(rank + 2) for rank in range(min(k, gold_count)))


def average_precision(found: Sequence[bool], gold_count: int) -> float:
    """Divided by all gold items, found or not."""
    ranks = (rank for rank, hit in enumerate(found, 1) if hit)
    return sum(count / rank for count, rank in enumerate(ranks, 1)) / gold_count
