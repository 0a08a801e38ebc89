"""From documents to arrivals: each with the suggestions that its reviewer will see."""

from collections.abc import Sequence
from dataclasses import replace
from textwrap import shorten
from typing import TypeVar

from lexrubric.batch.run import run_chunk
from lexrubric.document import Document, Failure, Result, Suggestion
from lexrubric.review.indexer import Indexer
from lexrubric.review.records import Arrival, Item

_CONCEPTS = 40  # kept for each document, so that the cut-off can be lowered
_FAINTEST = 0.01
_JUST_ABOVE = 0.006  # a score plus this rounds to the slider's next hundredth
_NAME_LENGTH = 60

Input = TypeVar("Input", bound=Document | Failure)


def arrivals(indexer: Indexer, chunk: Sequence[Document | Failure], lang: str | None) -> list[Arrival | Failure]:
    ranked = run_chunk(indexer.task("concepts", lang=lang, limit=_CONCEPTS, threshold=_FAINTEST), chunk)
    documents = [one.document if isinstance(one, Result) else one for one in ranked]  # each has its language now
    assigned = run_chunk(indexer.task("concepts", evidence=False), documents)
    phrases = run_chunk(indexer.task("catchphrases"), documents)
    usual_cutoff = round(indexer.scorer.stored.manifest["threshold"], 2)
    found: list[Arrival | Failure] = []
    for result, chosen, listed in zip(ranked, assigned, phrases, strict=True):
        if isinstance(result, Failure):
            found.append(result)
            continue
        assert isinstance(chosen, Result)
        cutoff = _cutoff(usual_cutoff, result.concepts or (), chosen.concepts or ())
        found.append(Arrival(result.document, _items(result) + _items(listed), cutoff, result.certainty or 0))
    return found


def named(item: Input) -> Input:
    """Pasted text has no id, and goes by its first words."""
    if isinstance(item, Failure) or item.id:
        return item
    opening = (item.title or item.text).strip()[: 2 * _NAME_LENGTH].partition("\n")[0]
    return replace(item, id=shorten(opening, _NAME_LENGTH, placeholder="") or opening[:_NAME_LENGTH])


def concept_item(concept: Suggestion, result: Result) -> Item:
    names = result.model or "", result.thesaurus or ""
    return Item("concept", concept.id, concept.label, concept.uri, concept.score, concept.evidence, *names)


def _items(result: Result | Failure) -> list[Item]:
    """None for a failure: the catchphrase model takes fewer languages than the concept model."""
    if isinstance(result, Failure):
        return []
    return [concept_item(concept, result) for concept in result.concepts or ()] + [
        Item("catchphrase", one.phrase, one.phrase, "", one.score, one.evidence, result.model or "", "")
        for one in result.catchphrases or ()
    ]


def _cutoff(usual: float, ranked: Sequence[Suggestion], assigned: Sequence[Suggestion]) -> float:
    """The model adapts its threshold to each document. This is the nearest to its usual one that gives that set."""
    if left_out := ranked[len(assigned) :]:
        usual = max(usual, round(left_out[0].score + _JUST_ABOVE, 2))
    return min([usual, *(concept.score for concept in assigned)])
