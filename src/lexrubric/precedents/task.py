"""`similar` as a task for a batch, and its evaluation."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from lexrubric.batch.run import Task
from lexrubric.batch.trial import run_trial
from lexrubric.document import Document, Failure, Result
from lexrubric.errors import InputError
from lexrubric.evaluation.precedents import AVERAGES, DEPTH, summarise
from lexrubric.evaluation.report import Report
from lexrubric.messages import log
from lexrubric.precedents.index import Index
from lexrubric.precedents.narrowing import narrowing_of
from lexrubric.precedents.options import SimilarOptions
from lexrubric.precedents.search import Search
from lexrubric.precedents.tags import Tagger
from lexrubric.precedents.terms import COMMON_LANGUAGE
from lexrubric.readers.metadata.completion import completed
from lexrubric.text.language import checked_language, detect_language

_NOTHING_STANDS_OUT = "nothing in the index stands out for it. Say more, narrow less, or ask for a number of matches."
_NO_MATCH = "no other case in the index matches. Use more words, or narrow less."


def search_task(options: SimilarOptions, catchphrases: Task | None) -> Task:
    """`catchphrases` finds those of a query."""
    index, narrowing, tagger = options.index, narrowing_of(options), Tagger(catchphrases=catchphrases)
    lang = checked_language(options.lang)

    def task(documents: Sequence[Document]) -> list[Result | Failure]:
        outcomes: list[Result | Failure] = []
        queries = [as_query(document, index, lang) for document in documents]
        for query, tags in zip(queries, tagger.catchphrase_tags(index.snapshot().analyzer, queries), strict=True):
            try:
                matches = tuple(Search(index, query).matches(options.limit, narrowing, tags, options.explain))
            except InputError as error:
                outcomes.append(Failure.of(error, query.id, query.source))
                continue
            if not matches:
                query = replace(query, notes=(*query.notes, _NO_MATCH if options.limit else _NOTHING_STANDS_OUT))
            outcomes.append(Result(query, index.name, matches=matches))
        return outcomes

    return task


def as_query(document: Document, index: Index, lang: str | None) -> Document:
    """With its language: a few words that do not tell it are taken to be in that of most indexed documents."""
    lang = lang or document.lang
    if not lang:
        held = [code for code, _ in Counter(index.snapshot().languages.tolist()).most_common() if code]
        lang = detect_language(f"{document.title}\n{document.text}", held) or next(iter(held), COMMON_LANGUAGE)
    return completed(replace(document, lang=lang))


def evaluate(index: Index, items: Iterable[Document | Failure], lang: str | None, jobs: int | None) -> Report:
    task = search_task(SimilarOptions(index=index, limit=DEPTH, lang=lang, explain=False), None)
    trial = run_trial(task, items, "cites", jobs)
    if absent := sorted({id for query in trial.documents for id in query.cites}.difference(index.ids())):
        log.warning(f"Cited cases that are not in the index ({len(absent)}, such as {absent[0]!r}) count as missed.")
    found = [[match.id for match in (result and result.matches) or ()] for result in trial.outcomes]
    measures, worst = summarise(list(zip(trial.documents, found, strict=True)))
    return trial.report("precedents", index.name, measures, AVERAGES, worst=worst)
