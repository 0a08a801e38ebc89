"""The evaluation loop of every task: running it on the documents that carry their own answers."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, compress, islice
from typing import TYPE_CHECKING, Generic, Literal, TypeVar

from lexrubric.batch.run import run_batch
from lexrubric.document import Document, Failure
from lexrubric.errors import UsageError
from lexrubric.evaluation.report import Miss, Report
from lexrubric.messages import log, track

if TYPE_CHECKING:
    import numpy as np

T = TypeVar("T")

Answers = Literal["labels", "catchphrases", "cites"]
"""The field of a document that holds the right answers."""

_SAMPLE = 200  # documents
_NO_ANSWERS = {
    "labels": ("No document has labels.", 'Give a corpus with a "labels" list or column.'),
    "catchphrases": ("No document has catchphrases to compare with.", 'Give a corpus with a "catchphrases" list.'),
    "cites": ("No document says which cases it cites.", 'Give a corpus with a "cites" list of ids in the index.'),
}


@dataclass(frozen=True)
class Trial(Generic[T]):
    """The documents with answers, and what the task made of each."""

    documents: Sequence[Document]
    outcomes: Sequence[T | None]  # None where the task failed, which counts as all wrong
    failures: tuple[Failure, ...]  # of reading and of the task

    def report(
        self,
        task: str,
        model: str,
        measures: Mapping[str, float],
        averages: str,
        *,
        tables: Mapping[str, Mapping[str, Mapping[str, float]]] | None = None,
        worst: tuple[Miss, ...] = (),
        trained_on: "np.ndarray | None" = None,
    ) -> Report:
        """`trained_on` holds the fingerprints of the model's training documents."""
        import numpy as np

        from lexrubric.evaluation.splits import fingerprints

        seen = [] if trained_on is None else np.isin(fingerprints(self.documents), trained_on).tolist()
        ids = tuple(document.id for document in compress(self.documents, seen))
        return Report(task, model, len(self.documents), measures, averages, tables or {}, worst, ids, self.failures)


def run_trial(
    task: Callable[[Sequence[Document]], Sequence[T | Failure]],
    items: Iterable[Document | Failure],
    answers: Answers,
    jobs: int | None = None,
) -> Trial[T]:
    """`task` gives any value, or a failure, for each document of a chunk."""
    read = list(items)
    failures = [item for item in read if isinstance(item, Failure)]
    documents = [item for item in read if isinstance(item, Document) and getattr(item, answers)]
    if not documents:
        cause, remedy = _NO_ANSWERS[answers]
        raise UsageError(f"{cause} {failures[0] if failures else remedy}", code="no-answers")
    if without := len(read) - len(failures) - len(documents):
        log.warning(f"{without:,} documents have no {answers}, and are left out.")
    outcomes = list(track(run_batch(task, documents, jobs), "Scoring", len(documents)))
    failures += [outcome for outcome in outcomes if isinstance(outcome, Failure)]
    return Trial(documents, [None if isinstance(one, Failure) else one for one in outcomes], tuple(failures))


def task_of(items: Iterator[Document | Failure]) -> tuple[str, Iterator[Document | Failure]]:
    """The task that a corpus has the answers to, going by its first documents, and the whole corpus again."""
    opening = list(islice(items, _SAMPLE))
    sample = [item for item in opening if isinstance(item, Document)]
    labelled = any(document.labels for document in sample)
    if not labelled and any(document.cites for document in sample):
        raise UsageError(
            "These documents list the cases that they cite.", "Give the index to search with --in.", code="bad-option"
        )
    task = "catchphrases" if not labelled and any(document.catchphrases for document in sample) else "concepts"
    return task, chain(opening, items)


def refuse_unused(scored: str, **options: object) -> None:
    """An option that was silently ignored would make the user believe that it had been measured."""
    for name, value in options.items():
        if value is not None:
            raise UsageError(f"A {name} plays no part in scoring {scored}.", f"Leave out --{name}.", code="bad-option")


def in_language(items: Iterable[Document | Failure], lang: str | None) -> Iterable[Document | Failure]:
    from lexrubric.text.language import checked_language

    if (lang := checked_language(lang)) is None:
        return items
    return (replace(item, lang=lang) if isinstance(item, Document) else item for item in items)
