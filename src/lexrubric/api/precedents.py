"""Indexing a collection, finding the cases that bear on a judgment, and reading one."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from lexrubric.api.batches import Cluster, run_task
from lexrubric.api.catchphrases import catchphrase_task
from lexrubric.api.concepts import SuggestOptions, suggest_task
from lexrubric.api.loading import ModelSource, model_for
from lexrubric.api.reading import Inputs, as_document, read_all
from lexrubric.api.thesaurus import open_thesaurus
from lexrubric.batch.options import options_from, several
from lexrubric.batch.run import Task, error_of, run_one
from lexrubric.document import Document, Failure, Match, Result
from lexrubric.errors import UsageError
from lexrubric.evaluation.report import Report
from lexrubric.messages import track
from lexrubric.phrases.options import CatchphraseOptions
from lexrubric.precedents.options import SimilarOptions

if TYPE_CHECKING:
    from lexrubric.precedents.index import Index
    from lexrubric.precedents.indexing import Indexed
    from lexrubric.precedents.tags import Tagger

IndexSource: TypeAlias = "str | os.PathLike[str] | Index"
"""An index's folder, or one that is already open."""

_CATCHPHRASES = 20  # of each judgment; with ten, a quarter of the best matches share none with their query


def index(
    inputs: Inputs,
    output: str | os.PathLike[str],
    *,
    replace: bool = False,
    text_only: bool = False,
    catchphrase_model: ModelSource = None,
    concept_model: ModelSource = None,
    jobs: int | None = None,
) -> "Indexed":
    """Add documents to the index in the folder `output`, which is made if need be, and update those that changed.

    A document whose id came from another file is refused unless `replace`, or unless it is in another language.
    `text_only` finds no catchphrases and concepts. Failures are logged and returned, and the others are indexed.
    """
    from lexrubric.precedents.indexing import add_documents

    if text_only and (catchphrase_model or concept_model):
        raise UsageError("--text-only runs no model. Leave out either it or the models.", code="bad-option")
    tagger = _tagger() if text_only else _tagger_with_models(catchphrase_model, concept_model)
    return add_documents(
        Path(output), track(read_all(inputs, jobs=jobs), "Documents"), tagger, replace=replace, jobs=jobs
    )


def remove_from_index(ids: str | Iterable[str], index: IndexSource) -> int:
    """Erase documents from an index, and return their number. If one is not there, none is removed."""
    from lexrubric.precedents.indexing import remove_documents

    return remove_documents(
        Path(index) if isinstance(index, str | os.PathLike) else index.folder, several(ids), _tagger()
    )


def open_index(index: IndexSource) -> "Index":
    """Open an index once, to pass it to many calls. It follows later changes."""
    from lexrubric.precedents.index import Index
    from lexrubric.precedents.upgrading import upgrade_if_possible

    if isinstance(index, Index):
        return index
    upgrade_if_possible(Path(index), _tagger())
    return Index(Path(index))


def similar(document: Document | str, index: IndexSource, **options: Any) -> list[Match]:
    """The indexed cases that bear on a judgment, a draft or a few sentences, best first, each with its reasons.

    With no `limit`, only those that stand out are given, and at most ten. A match must have all of `catchphrases`,
    `concepts` and `areas`, and be of one of `courts` and `years`. `lang` overrides the query's detected language.
    """
    return list(run_one(similar_task(_options(index, options)), as_document(document)).matches or ())


def similar_all(
    inputs: Inputs, index: IndexSource, *, jobs: int | None = None, cluster: Cluster = None, **options: Any
) -> Iterator[Result | Failure]:
    """`similar` for every document in files, folders and corpora, in order, on every core or on a Dask `cluster`."""
    return run_task(similar_task, _options(index, options), inputs, jobs=jobs, cluster=cluster)


def similar_task(options: SimilarOptions) -> Task:
    """The work of `similar` as a task for a batch."""
    from lexrubric.precedents.task import search_task

    shares = options.explain and options.index.has_tags("catchphrase")
    return search_task(options, _catchphrase_task(options.catchphrase_model) if shares else None)


def show(id: str, index: IndexSource, *, query: Document | str | None = None, lang: str | None = None) -> Result:
    """An indexed case by its id, name or citation: its `document`, and in `links` what it cites and what cites it.

    With a `query`, `links.passage` is the passage that answers it. `lang` chooses among the case's versions.
    """
    (outcome,) = show_all([id], index, query=query, lang=lang)
    if isinstance(outcome, Failure):
        raise error_of(outcome)
    return outcome


def show_all(
    ids: str | Iterable[str], index: IndexSource, *, query: Document | str | None = None, lang: str | None = None
) -> Iterator[Result | Failure]:
    """`show` for several cases. One that the index lacks is a Failure."""
    from lexrubric.precedents.showing import shown_cases

    return shown_cases(open_index(index), several(ids), None if query is None else as_document(query), lang)


def evaluate_precedents(
    documents: Inputs, index: IndexSource, *, lang: str | None = None, jobs: int | None = None
) -> Report:
    """Score the matches of each document against the cases that it cites."""
    from lexrubric.precedents.task import evaluate

    return evaluate(open_index(index), read_all(documents, jobs=jobs), lang, jobs)


def _options(index: IndexSource, keywords: dict[str, Any]) -> SimilarOptions:
    return options_from(SimilarOptions, {"index": open_index(index), **keywords})


def _catchphrase_task(model: ModelSource) -> Task:
    return catchphrase_task(CatchphraseOptions(model=model, limit=_CATCHPHRASES))


def _tagger(name: str = "", catchphrases: Task | None = None, concepts: Task | None = None) -> "Tagger":
    from lexrubric.phrases.areas import find_areas
    from lexrubric.precedents.tags import Tagger

    return Tagger(name, find_areas, catchphrases, concepts, open_thesaurus)


def _tagger_with_models(catchphrase_model: ModelSource, concept_model: ModelSource) -> "Tagger":
    phrases, concepts = model_for("catchphrases", catchphrase_model), model_for("concepts", concept_model)
    name = f"{phrases.stored.name} {concepts.stored.name}"
    return _tagger(name, _catchphrase_task(phrases), suggest_task(SuggestOptions(model=concepts, evidence=False)))
