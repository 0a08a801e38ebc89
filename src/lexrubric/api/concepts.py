"""Suggesting concepts."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, Literal

from lexrubric.api.batches import Cluster, run_task
from lexrubric.api.loading import ModelSource
from lexrubric.api.reading import Inputs, as_document
from lexrubric.api.thesaurus import ThesaurusSource
from lexrubric.api.vocabularies import model_and_thesaurus
from lexrubric.batch.options import options_from, several
from lexrubric.batch.run import Task, run_one
from lexrubric.document import Document, Failure, Result, Suggestion


@dataclass(frozen=True, kw_only=True)
class SuggestOptions:
    """The keywords of `suggest`. With no `limit` or `threshold`, a document gets the set that the model assigns."""

    model: ModelSource = None
    thesaurus: ThesaurusSource = None
    lang: str | None = None  # of the text, in place of the detected one
    label_lang: str | None = None  # of the concepts' names
    limit: int | None = None
    threshold: float | None = None
    level: Literal["concept", "microthesaurus", "domain"] = "concept"
    include: Collection[str] = ()  # concepts, microthesauri or domains, by id, URI or name
    exclude: Collection[str] = ()
    evidence: bool = True

    def __post_init__(self) -> None:
        for name in ("include", "exclude"):
            object.__setattr__(self, name, tuple(sorted(several(getattr(self, name)))))


def suggest(document: Document | str, **options: Any) -> list[Suggestion]:
    """The concepts of a document, or of its text, best first.

    With neither `limit` nor `threshold`, it gets the set that the model would assign. `level` is "concept",
    "microthesaurus" or "domain", and `include` and `exclude` name any of those. `lang` overrides the detected
    language of the text, and `label_lang` chooses that of the names. `model` and `thesaurus` replace the shipped
    ones. `evidence=False` saves a fifth of the time.
    """
    return list(run_one(suggest_task(options_from(SuggestOptions, options)), as_document(document)).concepts or ())


def suggest_all(
    inputs: Inputs, *, jobs: int | None = None, cluster: Cluster = None, **options: Any
) -> Iterator[Result | Failure]:
    """`suggest` for every document in files, folders and corpora, in order, on every core or on a Dask `cluster`."""
    return run_task(suggest_task, options_from(SuggestOptions, options), inputs, jobs=jobs, cluster=cluster)


def suggest_task(options: SuggestOptions) -> Task:
    """The work of `suggest` as a task for a batch."""
    from lexrubric.concepts.selection import Choice
    from lexrubric.concepts.task import task_of

    choice = Choice.of(options)
    scorer, thesaurus = model_and_thesaurus(options.model, options.thesaurus, [choice.label_lang or "en"])
    return task_of(scorer, thesaurus, choice, options.lang)
