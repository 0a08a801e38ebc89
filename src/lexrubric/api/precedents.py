"""Precedents: indexing a collection, finding the cases that bear on a judgment, and scoring that."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from lexrubric.api.batches import Cluster, run_all
from lexrubric.api.loading import ModelSource, model_for
from lexrubric.api.options import several
from lexrubric.api.reading import Inputs, as_document, read_all
from lexrubric.api.thesaurus import open_thesaurus
from lexrubric.document import Document, Failure, Match, Result
from lexrubric.errors import InputError, UsageError
from lexrubric.evaluation.report import Report
from lexrubric.messages import log, track

if TYPE_CHECKING:
    from lexrubric.batch.run import Task
    from lexrubric.precedents.index import Index
    from lexrubric.precedents.indexing import Indexed
    from lexrubric.precedents.search import Narrowing
    from lexrubric.precedents.tags import Tagger

IndexSource: TypeAlias = "str | os.PathLike[str] | Index"
"""An index's folder, or one that is already open."""
Years: TypeAlias = int | str | Iterable[int] | None
"""A year, several, or text such as "1990-1999"."""

Item = TypeVar("Item", bound=Document | Failure)

_CATCHPHRASES = 20  # of each judgment; with ten, a quarter of the best matches share none with their query
_NO_MATCH = "no other case in the index matches. Use more words, or narrow less."
_REPORTED_DATE = re.compile(r"[^\n]{0,400}\((\d\d? \w+,? \d{4})\)[ \t\r]*(?:\n|$)")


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

    A document whose id came from another file is refused unless `replace`. `text_only` runs no model for
    catchphrases and concepts. Failures are logged and returned, and the other documents are indexed.
    """
    from lexrubric.precedents.indexing import add_documents
    from lexrubric.writers.escaping import one_line

    if text_only and (catchphrase_model or concept_model):
        raise UsageError("--text-only runs no model. Leave out either it or the models.")
    return add_documents(
        Path(output),
        track(map(_dated, read_all(inputs, jobs=jobs)), "Documents"),
        _tagger(text_only, catchphrase_model, concept_model),
        replace=replace,
        jobs=jobs,
        on_failure=lambda failure: log.error("%s", one_line(str(failure))),
    )


def remove_from_index(ids: str | Iterable[str], index: IndexSource) -> int:
    """Erase documents from an index, and return their number. If one is not there, none is removed."""
    from lexrubric.precedents.indexing import remove_documents

    return remove_documents(Path(index) if isinstance(index, str | os.PathLike) else index.folder, several(ids))


def open_index(index: IndexSource) -> "Index":
    """Open an index once, to pass it to many calls. It follows later changes."""
    from lexrubric.precedents.index import Index

    return index if isinstance(index, Index) else Index(Path(index))


def similar_task(
    index: IndexSource,
    *,
    limit: int = 10,
    catchphrases: str | Iterable[str] = (),
    concepts: str | Iterable[str] = (),
    years: Years = None,
    catchphrase_model: ModelSource = None,
    explain: bool = True,
) -> "Task":
    """The work of `similar` as a task for a batch. Without `explain`, matches have no passages or catchphrases."""
    from lexrubric.api.catchphrases import catchphrase_task
    from lexrubric.precedents.search import find_matches
    from lexrubric.precedents.tags import Tagger
    from lexrubric.text.language import detect_language

    if limit < 1:
        raise UsageError(f"The limit must be at least 1, not {limit}.")
    opened = open_index(index)
    narrowing = _narrowing(opened, several(catchphrases), several(concepts), years)
    shares = explain and opened.has_tags("catchphrase")
    tagger = Tagger(catchphrases=catchphrase_task(model=catchphrase_model, limit=_CATCHPHRASES) if shares else None)

    def task(documents: Sequence[Document]) -> list[Result | Failure]:
        outcomes: list[Result | Failure] = []
        for document, tags in zip(map(_dated, documents), tagger.catchphrase_tags(documents), strict=True):
            try:
                matches = find_matches(
                    opened, document, limit=limit, narrowing=narrowing, catchphrases=tags, explain=explain
                )
                lang = document.lang or detect_language(document.text)
                notes = document.notes if matches else (*document.notes, _NO_MATCH)
                outcomes.append(Result(replace(document, lang=lang, notes=notes), opened.name, matches=tuple(matches)))
            except InputError as error:
                outcomes.append(Failure(document.id, document.source, str(error)))
        return outcomes

    return task


def similar(
    document: Document | str,
    index: IndexSource,
    *,
    limit: int = 10,
    catchphrases: str | Iterable[str] = (),
    concepts: str | Iterable[str] = (),
    years: Years = None,
    catchphrase_model: ModelSource = None,
) -> list[Match]:
    """The indexed cases that bear on a judgment, a draft or a few sentences, best first, each with its reasons.

    A match must have all of `catchphrases` and `concepts` (ids, URIs or terms), and be of one of `years`.
    """
    from lexrubric.batch.run import run_one

    task = similar_task(
        index,
        limit=limit,
        catchphrases=catchphrases,
        concepts=concepts,
        years=years,
        catchphrase_model=catchphrase_model,
    )
    return list(run_one(task, as_document(document)).matches or ())


def similar_all(
    inputs: Inputs,
    index: IndexSource,
    *,
    limit: int = 10,
    catchphrases: str | Iterable[str] = (),
    concepts: str | Iterable[str] = (),
    years: Years = None,
    catchphrase_model: ModelSource = None,
    jobs: int | None = None,
    cluster: Cluster = None,
) -> Iterator[Result | Failure]:
    """`similar` for every document in files, folders and corpora, in order, on every core or on a Dask `cluster`."""
    return run_all(
        similar_task,
        inputs,
        jobs,
        cluster,
        index=index,
        limit=limit,
        catchphrases=catchphrases,
        concepts=concepts,
        years=years,
        catchphrase_model=catchphrase_model,
    )


def evaluate_precedents(documents: Inputs, index: IndexSource, *, jobs: int | None = None) -> Report:
    """Score the matches of each document against the cases that it cites."""
    from lexrubric.batch.run import run_batch
    from lexrubric.evaluation.precedents import AVERAGES, DEPTH, summarise

    opened = open_index(index)
    items = list(read_all(documents, jobs=jobs))
    failures = [item for item in items if isinstance(item, Failure)]
    queries = [item for item in items if isinstance(item, Document) and item.cites]
    if not queries:
        cause = f" {failures[0]}" if failures else ' Give a corpus with a "cites" list of ids in the index.'
        raise UsageError(f"No document says which cases it cites.{cause}")
    if absent := sorted({id for query in queries for id in query.cites}.difference(opened.ids())):
        log.warning(f"Cited cases that are not in the index ({len(absent)}, such as {absent[0]!r}) count as missed.")
    outcomes = run_batch(similar_task(opened, limit=DEPTH, explain=False), queries, jobs)
    judged = []
    for query, outcome in zip(queries, track(outcomes, "Queries", len(queries)), strict=True):
        if isinstance(outcome, Failure):
            failures.append(outcome)  # and it counts as all wrong
        judged.append((query, [] if isinstance(outcome, Failure) else [match.id for match in outcome.matches or ()]))
    measures, worst = summarise(judged)
    return Report("precedents", opened.name, len(queries), measures, AVERAGES, worst=worst, failures=tuple(failures))


def _tagger(text_only: bool, catchphrase_model: ModelSource, concept_model: ModelSource) -> "Tagger":
    from lexrubric.precedents.tags import Tagger

    if text_only:
        return Tagger(thesaurus=cache(open_thesaurus))
    from lexrubric.api.catchphrases import catchphrase_task
    from lexrubric.api.concepts import concept_task

    phrases, concepts = model_for("catchphrases", catchphrase_model), model_for("concepts", concept_model)
    return Tagger(
        f"{phrases.stored.name} {concepts.stored.name}",
        catchphrase_task(model=phrases, limit=_CATCHPHRASES),
        concept_task(model=concepts, evidence=False),
        cache(open_thesaurus),
    )


def _narrowing(index: "Index", catchphrases: list[str], concepts: list[str], years: Years) -> "Narrowing":
    from lexrubric.precedents.search import Narrowing
    from lexrubric.precedents.tags import catchphrase_values, concept_values
    from lexrubric.text.years import parse_years

    if years is not None:
        years = parse_years(str(years)) if isinstance(years, str | int) else list(years)
        if undated := int((index.snapshot().years == 0).sum()):
            log.warning(f"Documents with no date ({undated:,}) are left out when narrowing by year.")
    return Narrowing(
        [catchphrase_values(index, phrase) for phrase in catchphrases],
        [concept_values(index, concept, open_thesaurus()) for concept in concepts],
        years,
    )


def _dated(item: Item) -> Item:
    """Law reports end a judgment's first line with its date, as in "[1988] INSC 17 (19 January 1988)"."""
    if isinstance(item, Failure) or item.date or not (found := _REPORTED_DATE.match(item.text)):
        return item
    from lexrubric.readers.metadata.dates import find_date

    return replace(item, date=find_date(found[1]))
