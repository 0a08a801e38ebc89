"""Decisions in the shapes that leave the review: results, a training corpus, and the full history."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, BinaryIO, Literal

import orjson

from lexrubric import writers
from lexrubric.document import Catchphrase, Document, Result, Suggestion
from lexrubric.review.records import Case, Item, Kind
from lexrubric.review.sheet import shown_label
from lexrubric.thesaurus import Thesaurus

Contents = Literal["concepts", "catchphrases"]

_CERTAIN = 1.0  # a score is the chance that an indexer would assign the concept, and one has
_UNREVIEWED = "accepted without review, as one of the surest."


def write(
    reviews: Iterable[tuple[Document, Case]],
    stream: BinaryIO,
    format: str,
    contents: Contents,
    thesaurus: Thesaurus,
    lang: str | None,
) -> None:
    if format == "corpus":
        _write_lines((_as_training_record(*pair) for pair in reviews), stream)
    elif format == "history":
        _write_lines((line for _, case in reviews for line in _as_history(case)), stream)
    else:
        kind: Kind = "concept" if contents == "concepts" else "catchphrase"
        results = (_as_result(*pair, kind, thesaurus, lang) for pair in reviews)
        writers.write(filter(None, results), stream, format=format, kind=contents)


def _as_result(document: Document, case: Case, kind: Kind, thesaurus: Thesaurus, lang: str | None) -> Result | None:
    """What was accepted. None if the reviewers have neither finished nor decided on anything of that kind."""
    listing, accepted = case.listing, case.accepted(kind)
    decisions = [decision for decision in case.decisions.values() if decision.item.kind == kind]
    if (not decisions and not listing.finished) or (listing.unreviewed and kind == "catchphrase"):
        return None
    items = [decision.item for decision in decisions] or [item for item in case.suggestions if item.kind == kind]
    reviewers = _listed(decision.reviewer for decision in decisions) or listing.changed_by
    models = _listed(item.model for item in items)
    model = f"{models} unreviewed" if listing.unreviewed else f"{models} reviewed by {reviewers}".strip()
    if kind == "catchphrase":
        phrases = tuple(Catchphrase(item.label, _CERTAIN, item.evidence, bool(item.evidence)) for item in accepted)
        return Result(document, model, catchphrases=phrases, reviewed=True)

    def concept(item: Item) -> Suggestion:
        score = item.score or 0 if listing.unreviewed else _CERTAIN
        return Suggestion(item.id, item.uri, shown_label(item, thesaurus, lang), score, item.evidence)

    result = Result(document, model, _listed(item.thesaurus for item in items), tuple(map(concept, accepted)))
    if listing.unreviewed:
        noted = replace(document, notes=(*document.notes, _UNREVIEWED))
        return replace(result, document=noted, certainty=listing.certainty)
    return replace(result, reviewed=True)


def _as_training_record(document: Document, case: Case) -> dict[str, Any]:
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


def _as_history(case: Case) -> Iterator[dict[str, Any]]:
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


def _write_lines(records: Iterable[object], stream: BinaryIO) -> None:
    stream.writelines(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE) for record in records)


def _listed(names: Iterator[str]) -> str:
    return ", ".join(dict.fromkeys(filter(None, names)))
