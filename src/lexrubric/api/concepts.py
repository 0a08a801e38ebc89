"""Suggesting concepts."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from lexrubric.api.batches import Cluster, run_all
from lexrubric.api.loading import ModelSource
from lexrubric.api.reading import Inputs, as_document
from lexrubric.api.thesaurus import ThesaurusSource
from lexrubric.api.vocabularies import GET_EUROVOC, model_and_thesaurus
from lexrubric.batch.run import Task, attempt, run_chunk, run_one
from lexrubric.document import Document, Failure, Result, Suggestion
from lexrubric.errors import UsageError
from lexrubric.messages import log

if TYPE_CHECKING:
    from lexrubric.concepts.scoring import ConceptScorer
    from lexrubric.concepts.selection import Selector


def suggest(document: Document | str, **options: Any) -> list[Suggestion]:
    """The concepts of a document, or of its text, best first. The options are those of `concept_task`."""
    return list(run_one(concept_task(**options), as_document(document)).concepts or ())


def suggest_all(
    inputs: Inputs, *, jobs: int | None = None, cluster: Cluster = None, **options: Any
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
    """The work of `suggest` as a task for a batch.

    With neither `limit` nor `threshold`, a document gets the set that the model would assign. `include` and
    `exclude` name concepts, microthesauri or domains. `lang` overrides the detected language of the text, and
    `label_lang` chooses that of the names.
    """
    from lexrubric.concepts.selection import Choice, Selector
    from lexrubric.text.language import checked_language

    label_lang = checked_language(label_lang)
    scorer, vocabulary = model_and_thesaurus(model, thesaurus, [label_lang or "en"])
    manifest = scorer.stored.manifest
    if label_lang and label_lang not in vocabulary.languages:
        remedy = GET_EUROVOC if vocabulary.name == "EuroVoc" else "Choose another language for them."
        raise UsageError(f"{vocabulary} has no names in {label_lang!r}. {remedy}")
    include, exclude = ((names,) if isinstance(names, str) else names for names in (include, exclude))
    choice = Choice(limit, threshold, level, include, exclude, label_lang or "en", evidence)
    selector = Selector(manifest["concepts"], vocabulary, manifest["threshold"], choice)
    if selector.ungrouped:
        log.warning(f"{selector.ungrouped} newer concepts belong to no microthesaurus or domain here. {GET_EUROVOC}")
    return _ConceptTask(scorer, selector, checked_language(lang, manifest["languages"]))


class _ConceptTask:
    def __init__(self, scorer: "ConceptScorer", selector: "Selector", lang: str | None) -> None:
        from lexrubric.text.language import with_language

        self._scorer, self._selector = scorer, selector
        self._settle = partial(with_language, supported=scorer.stored.manifest["languages"], override=lang)
        self._names = scorer.stored.name, str(selector.thesaurus)
        self._told_of_nameless = False

    def __call__(self, documents: Sequence[Document]) -> list[Result | Failure]:
        return run_chunk(self._results, [attempt(self._settle, document) for document in documents])

    def _results(self, documents: Sequence[Document]) -> list[Result]:
        found = self._selector.select(self._scorer.rank(documents))
        if not self._told_of_nameless and not all(concept.label for concepts in found for concept in concepts):
            self._told_of_nameless = True
            log.warning(f"Some concepts are newer than the names that lexrubric has, and show only ids. {GET_EUROVOC}")
        return [Result(document, *self._names, concepts) for document, concepts in zip(documents, found, strict=True)]
