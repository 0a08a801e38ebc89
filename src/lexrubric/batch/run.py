"""Streaming documents through a task in chunks, on every core, with results in input order."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, TypeVar

from lexrubric.document import Document, Failure, Result
from lexrubric.errors import InputError
from lexrubric.parallel import bundles, core_count, thread_map

T = TypeVar("T")

Task = Callable[[Sequence[Document]], Sequence[Result | Failure]]
"""Gives one outcome for each document of a chunk. It is called from several threads at once.

An outcome must not depend on the rest of its chunk, since a resumed run cuts its chunks elsewhere.
"""

_CHUNK_DOCUMENTS = 128
_CHUNK_CHARACTERS = 600_000


def run_batch(
    task: Callable[[Sequence[Document]], Sequence[T]], items: Iterable[Document | Failure], jobs: int | None = None
) -> Iterator[T | Failure]:
    return map_chunks(partial(run_chunk, task), chunks(items), core_count(jobs))


def map_chunks(work: Callable[[list[Any]], list[T]], chunks: Iterable[list[Any]], cores: int) -> Iterator[T]:
    # With two cores in use, a spare thread fills the gaps in which the others wait for the GIL.
    for outcomes in thread_map(work, chunks, cores + 1 if cores == core_count() == 2 else cores):
        yield from outcomes


def run_one(task: Task, document: Document) -> Result:
    """For callers with a single document, to whom a failure is an error."""
    (outcome,) = task([document])
    if isinstance(outcome, Failure):
        raise error_of(outcome)
    return outcome


def error_of(failure: Failure) -> InputError:
    return InputError(str(failure).removesuffix(failure.remedy).rstrip(), failure.remedy, code=failure.code)


def run_chunk(
    task: Callable[[Sequence[Document]], Sequence[T]], chunk: Sequence[Document | Failure]
) -> list[T | Failure]:
    """Apply `task` to the documents of a chunk; its failures keep their places."""
    documents = [item for item in chunk if isinstance(item, Document)]
    outcomes = iter(task(documents) if documents else ())
    return [next(outcomes) if isinstance(item, Document) else item for item in chunk]


def in_languages(task: Task, supported: Collection[str], override: str | None) -> Task:
    """A task that settles each document's language first, and fails those in one that `task` does not take."""
    from lexrubric.text.language import checked_language, with_language

    settle = partial(with_language, supported=supported, override=checked_language(override, supported))
    return lambda documents: run_chunk(task, [attempt(settle, document) for document in documents])


def attempt(step: Callable[[Document], Document], document: Document) -> Document | Failure:
    """`step(document)`, or the failure that stands in for a document that it refuses."""
    try:
        return step(document)
    except InputError as error:
        return Failure.of(error, document.id, document.source)


def chunks(items: Iterable[T]) -> Iterator[list[T]]:
    return bundles(items, _characters, size=_CHUNK_CHARACTERS, count=_CHUNK_DOCUMENTS)


def _characters(item: Any) -> int:
    return 0 if isinstance(item, Failure) else len(item.text)
