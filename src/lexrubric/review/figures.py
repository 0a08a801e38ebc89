"""How far a batch has got, and who did what."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from lexrubric.review.audited import CATALOGUE
from lexrubric.review.records import Case, Item


@dataclass(frozen=True, slots=True)
class Work:
    """What one reviewer did. Only the decisions that stand are counted, on concepts and catchphrases alike."""

    reviewer: str
    finished: int = 0  # documents
    accepted: int = 0  # suggestions
    rejected: int = 0
    added: int = 0


@dataclass(frozen=True, slots=True)
class Figures:
    total: int
    finished: int
    unreviewed: int  # of those finished
    reviewers: list[Work]


def figures_of(total: int, worked: Iterable[Case]) -> Figures:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    finished = unreviewed = 0
    for case in worked:
        listing = case.listing
        finished += listing.finished
        unreviewed += listing.unreviewed
        if listing.finished and not listing.unreviewed:
            counts[listing.changed_by or ""]["finished"] += 1
        for decision in case.decisions.values():
            if decision.reviewer == CATALOGUE:
                continue
            if _was_offered(decision.item, listing.cutoff):
                counts[decision.reviewer][str(decision.verdict)] += 1
            elif decision.verdict == "accepted":
                counts[decision.reviewer]["added"] += 1
    return Figures(total, finished, unreviewed, [Work(name, **counts[name]) for name in sorted(counts)])


def _was_offered(item: Item, cutoff: float) -> bool:
    """A concept below the cut-off was not on the page, so its reviewer had to look for it."""
    return item.score is not None and (item.kind == "catchphrase" or item.finding is not None or item.score >= cutoff)
