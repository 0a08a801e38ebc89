"""Suggesting concepts."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Literal, TypedDict, Unpack

from lexrubric.api.batches import Cluster, run_all
from lexrubric.api.loading import ModelSource
from lexrubric.api.options import several
from lexrubric.api.reading import Inputs, as_document
from lexrubric.api.thesaurus import ThesaurusSource
from lexrubric.api.vocabularies import GET_EUROVOC, model_and_thesaurus
from lexrubric.batch.run import Task, in_languages, run_one
from lexrubric.document import Document, Failure, Result, Suggestion
from lexrubric.errors import UsageError
from lexrubric.messages import log

if TYPE_CHECKING:
    from lexrubric.concepts.scoring import ConceptScorer
    from lexrubric.concepts.selection import Choice, Selector
    from lexrubric.thesaurus import Thesaurus


class SuggestOptions(TypedDict, total=False):
    model: ModelSource
    thesaurus: ThesaurusSource
    lang: str | None
    label_lang: str | None
    limit: int | None
    threshold: float | None
    level: Literal["concept", "microthesaurus", "domain"]
    include: Collection[str]
    exclude: Collection[str]
    evidence: bool


def suggest(document: Document | str, **options: Unpack[SuggestOptions]) -> list[Suggestion]:
    """The concepts of a document, or of its text, best first.

    With neither `limit` nor `threshold`, it gets the set that the model would assign. `level` is "concept",
    "microthesaurus" or "domain", and `include` and `exclude` name any of those. `lang` overrides the detected
    language of the text, and `label_lang` chooses that of the names. `model` and `thesaurus` replace the shipped
    ones. `evidence=False` saves a fifth of the time.
    """
    return list(run_one(concept_task(**options), as_document(document)).concepts or ())


def suggest_all(
    inputs: Inputs, *, jobs: int | None = None, cluster: Cluster = None, **options: Unpack[SuggestOptions]
) -> Iterator[Result | Failure]:
    """`suggest` for every document in files, folders and corpora, in order, on every core or on a Dask `cluster`."""
    return run_all(concept_task, inputs, jobs, cluster, **options)


def concept_task(
    *,
    model: ModelSource = None,
    thesaurus: ThesaurusSource = None,
    lang: str | None = None,
    label_lang: str | None = None,
    limit: int | None = None,
    threshold: float | None = None,
    level: Literal["concept", "microthesaurus", "domain"] = "concept",
    include: Collection[str] = (),
    exclude: Collection[str] = (),
    evidence: bool = True,
) -> Task:
    """The work of `suggest` as a task for a batch."""
    from lexrubric.concepts.selection import Choice
    from lexrubric.text.language import checked_language

    label_lang = checked_language(label_lang)
    scorer, vocabulary = model_and_thesaurus(model, thesaurus, [label_lang or "en"])
    if label_lang and label_lang not in vocabulary.languages:
        remedy = GET_EUROVOC if vocabulary.name == "EuroVoc" else "Choose another language for them."
        raise UsageError(f"{vocabulary} has no names in {label_lang!r}. {remedy}")
    include, exclude = tuple(several(include)), tuple(several(exclude))
    choice = Choice(limit, threshold, level, include, exclude, label_lang or "en", evidence)
    return in_languages(_task(scorer, vocabulary, choice), scorer.stored.manifest["languages"], lang)


@lru_cache(maxsize=32)
def _task(scorer: "ConceptScorer", vocabulary: "Thesaurus", choice: "Choice") -> Task:
    """Kept, since working out which concepts a choice allows takes ten times as long as one document."""
    from lexrubric.concepts.selection import Selector

    manifest = scorer.stored.manifest
    selector = Selector(manifest["concepts"], vocabulary, manifest["threshold"], choice)
    if selector.ungrouped:
        log.warning(f"{selector.ungrouped} newer concepts belong to no microthesaurus or domain here. {GET_EUROVOC}")
    return _ConceptTask(scorer, selector)


class _ConceptTask:
    def __init__(self, scorer: "ConceptScorer", selector: "Selector") -> None:
        self._scorer, self._selector = scorer, selector
        self._names = scorer.stored.name, str(selector.thesaurus)
        self._told_of_nameless = False

    def __call__(self, documents: Sequence[Document]) -> list[Result]:
        found = self._selector.select(self._scorer.rank(documents))
        if not self._told_of_nameless and not all(concept.label for concepts in found for concept in concepts):
            self._told_of_nameless = True
            log.warning(f"Some concepts are newer than the names that lexrubric has, and show only ids. {GET_EUROVOC}")
        return [Result(document, *self._names, concepts) for document, concepts in zip(documents, found, strict=True)]
