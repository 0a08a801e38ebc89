"""A task's outcomes as a batch, with as much of each document's way as possible done a chunk at a time."""

import os
import pickle
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, fields
from functools import partial
from typing import Any

from lexrubric.batch.run import Task, chunks, map_chunks, run_chunk
from lexrubric.batch.stream import Batch, Description
from lexrubric.document import Document, Failure, Result
from lexrubric.parallel import core_count

Finish = Callable[[Result], Result]

_MOST_CORES_FOR_THREADS = 2
_PLAIN = (type(None), str, int, float, tuple, os.PathLike)


@dataclass(frozen=True)
class Recipe:
    """A task as what builds it, which can go to another process. `options` is a dataclass."""

    build: Callable[[Any], Task]
    options: Any

    @property
    def is_portable(self) -> bool:
        """A model or vocabulary that is open may exist only in this process. An index is opened again."""
        values = (getattr(self.options, field.name) for field in fields(self.options) if field.name != "index")
        return all(isinstance(value, _PLAIN) for value in values)

    def work(self, finish: Finish | None) -> Callable[[Sequence[Any]], list[Result | Failure]]:
        return partial(_work_on, self.build(self.options), finish)


class TaskBatch(Batch[Result | Failure]):
    def __init__(
        self,
        documents: Batch[Document | Failure],
        recipe: Recipe,
        task: Task,
        describe: Callable[[], Description | None],
        jobs: int | None,
    ) -> None:
        super().__init__(self.finished, partial(documents.describe_with, describe), documents.inputs)
        self._documents, self._recipe, self._task, self._jobs = documents, recipe, task, jobs

    def finished(self, skip: int, finish: Finish | None = None) -> Iterator[Result | Failure]:
        """All outcomes but the first `skip`. `finish` is applied to each result where it is made."""
        items = self._documents.after(skip) if skip else self._documents.half_read()
        work: Any = partial(_work_on, self._task, finish)
        with ExitStack() as held:
            if (cores := core_count(self._jobs)) > _MOST_CORES_FOR_THREADS and self._recipe.is_portable:
                from lexrubric.batch.processes import Helpers

                recipe = pickle.dumps(partial(self._recipe.work, finish))
                work = held.enter_context(closing(Helpers(work, recipe, cores)))
            yield from map_chunks(work, chunks(items), cores)


def _work_on(task: Task, finish: Finish | None, chunk: Sequence[Any]) -> list[Result | Failure]:
    read = [one for item in chunk for one in ([item] if isinstance(item, Document | Failure) else item.documents())]
    outcomes = run_chunk(task, read)
    return [finish(one) if finish and isinstance(one, Result) else one for one in outcomes]
