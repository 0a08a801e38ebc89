"""Where work runs, so that a small request never waits for a large one.

Small requests with the same options that arrive while the models are busy go through them as one chunk, in which a
document costs less than half as much. Large ones have threads of their own.
"""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from lexrubric.api.serving import Indexer, TaskName
from lexrubric.batch.run import run_batch
from lexrubric.document import Document, Failure, Result
from lexrubric.parallel import core_count

T = TypeVar("T")
Items = list[Document | Failure]
Outcomes = list[Result | Failure]
Job = tuple[TaskName, tuple[tuple[str, Any], ...]]

SMALL = 200_000  # characters or bytes
_SMALL_DOCUMENTS = 32
_QUICK_THREADS = 2
_SLOW_THREADS = 2


class _Waiting(NamedTuple):
    items: Items
    reply: asyncio.Future[Outcomes]


class Lanes:
    def __init__(self, indexer: Indexer) -> None:
        self._indexer = indexer
        self._quick, self._slow = ThreadPoolExecutor(_QUICK_THREADS), ThreadPoolExecutor(_SLOW_THREADS)
        self._waiting: dict[Job, list[_Waiting]] = {}
        self._running: set[Job] = set()

    async def run(self, name: TaskName, options: Mapping[str, Any], items: Items) -> Outcomes:
        size = sum(len(item.title) + len(item.text) for item in items if isinstance(item, Document))
        if size > SMALL or len(items) > _SMALL_DOCUMENTS:
            return await self.slowly(lambda: self.apply(name, options, items))
        job, reply = (name, tuple(options.items())), asyncio.get_running_loop().create_future()
        self._waiting.setdefault(job, []).append(_Waiting(items, reply))
        if job not in self._running:
            self._start(job)
        return await reply

    async def slowly(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._slow, work)

    def apply(
        self, name: TaskName, options: Mapping[str, Any], items: Iterable[Document | Failure], jobs: int | None = None
    ) -> Outcomes:
        """By default on all cores but one, which is left for small requests."""
        return list(run_batch(self._indexer.task(name, **options), items, jobs or max(1, core_count() - 1)))

    def _start(self, job: Job) -> None:
        waiting = self._waiting.pop(job)
        items = [item for request in waiting for item in request.items]
        self._running.add(job)
        work = asyncio.get_running_loop().run_in_executor(self._quick, self.apply, job[0], dict(job[1]), items, 1)
        work.add_done_callback(lambda _: self._finish(job, waiting, work))

    def _finish(self, job: Job, waiting: list[_Waiting], work: asyncio.Future[Outcomes]) -> None:
        self._running.remove(job)
        if job in self._waiting:
            self._start(job)
        start = 0
        for items, reply in waiting:
            if reply.cancelled():
                pass
            elif error := work.exception():
                reply.set_exception(error)
            else:
                reply.set_result(work.result()[start : start + len(items)])
            start += len(items)
