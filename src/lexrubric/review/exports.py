"""Decisions in the shapes that leave the review: results, a training corpus, and the full history."""

from collections.abc import Callable, Iterator
from typing import Any

from lexrubric.document import Catchphrase, Document, Result, Suggestion
from lexrubric.review.records import Case, Item, Kind

_CERTAIN = 1.0  # a score is the chance that an indexer would assign the concept, and one has


def as_result(document: Document, case: Case, kind: Kind, label: Callable[[Item], str]) -> Result | None:
    """What the reviewers accepted. None if they have neither finished nor decided on anything of that kind."""
    decisions = [decision for decision in case.decisions.values() if decision.item.kind == kind]
    if not decisions and not case.listing.finished:
        return None
    items = [decision.item for decision in decisions] or [item for item in case.suggestions if item.kind == kind]
    reviewers = _listed(decision.reviewer for decision in decisions) or case.listing.changed_by
    model = f"{_listed(item.model for item in items)} reviewed by {reviewers}".strip()
    accepted = case.accepted(kind)
    if kind == "catchphrase":
        phrases = tuple(Catchphrase(item.label, _CERTAIN, item.evidence, bool(item.evidence)) for item in accepted)
        return Result(document, model, catchphrases=phrases, reviewed=True)
    concepts = tuple(Suggestion(item.id, item.uri, label(item), _CERTAIN, item.evidence) for item in accepted)
    return Result(document, model, _listed(item.thesaurus for item in items), concepts, reviewed=True)


def as_training_record(document: Document, case: Case) -> dict[str, Any]:
    return {
        "id": document.id,
        "lang": document.lang,
        "date": document.date,
        "identifier": document.identifier,
        "title": document.title,
        "text": document.text,
        "labels": [item.id for item in case.accepted("concept")],
        "catchphrases": [item.label for item in case.accepted("catchphrase")],
    }


def as_history(case: Case) -> Iterator[dict[str, Any]]:
    """Every decision ever made, including those that were rejections or were later withdrawn."""
    for decision in case.history:
        item = decision.item
        yield {
            "document": case.listing.id,
            "at": decision.at,
            "reviewer": decision.reviewer,
            "verdict": decision.verdict or "withdrawn",
            **{field: getattr(item, field) for field in Item.__slots__},
        }


def _listed(names: Iterator[str]) -> str:
    return ", ".join(dict.fromkeys(filter(None, names)))
