"""How far a batch has got, who did what, and how the model's certainty has held up."""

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


@dataclass(frozen=True, slots=True)
class Check:
    """The F1 that the model expected of a document, and that which its reviewers' decisions gave."""

    certainty: float
    f1: float


def checks_of(reviewed: Iterable[Case], model: str) -> list[Check]:
    """Of the documents whose suggestions that model made. An audited one has another kind of certainty."""
    checks = []
    for case in reviewed:
        concepts = [item for item in case.suggestions if item.kind == "concept"]
        audited = any(item.finding for item in concepts) or any(one.reviewer == CATALOGUE for one in case.history)
        offered = {item.id for item in concepts if _was_offered(item, case.listing.cutoff)}
        accepted = {item.id for item in case.accepted("concept")}
        if {item.model for item in concepts} == {model} and not audited and (offered or accepted):
            checks.append(Check(case.listing.certainty, 2 * len(offered & accepted) / (len(offered) + len(accepted))))
    return checks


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
