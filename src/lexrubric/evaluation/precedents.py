"""Scoring the cases found for a judgment against those that it cites."""

from collections.abc import Sequence
from statistics import fmean

from lexrubric.document import Document
from lexrubric.evaluation.ranking import average_precision, hits, precision_at, recall_at
from lexrubric.evaluation.report import Miss

DEPTH = 100
AVERAGES = f"Means over the queries, on each one's best {DEPTH} matches. A cited case that is not found counts as 0."

_WORST = 10


def summarise(judged: Sequence[tuple[Document, Sequence[str]]]) -> tuple[dict[str, float], tuple[Miss, ...]]:
    """The measures and the worst queries, from each query with the ids of its matches."""
    rows, misses = [], []
    for query, ranked in judged:
        gold = set(query.cites)
        found = hits(ranked[:DEPTH], gold)
        rows.append((average_precision(found, len(gold)), precision_at(found, 10), recall_at(found, len(gold), DEPTH)))
        missed = tuple(id for id in dict.fromkeys(query.cites) if id not in ranked[:10])
        misses.append(Miss(query.id, rows[-1][0], missed, tuple(id for id in ranked[: len(gold)] if id not in gold)))
    measures = dict(zip(("map", "p@10", f"r@{DEPTH}"), map(fmean, zip(*rows, strict=True)), strict=True))
    return measures, tuple(sorted((miss for miss in misses if miss.score < 1), key=lambda miss: miss.score)[:_WORST])
