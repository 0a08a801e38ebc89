"""Where work runs, so that a small request never waits for a large one.

Small requests with the same options that arrive while the models are busy go through them as one chunk, in which a
document costs less than half as much. Large ones have threads of their own, and so have uploads, which mostly wait
for a parser. Both stop when their client leaves.
"""

import asyncio
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from threading import Event
from typing import Any, NamedTuple, TypeVar

from starlette.requests import ClientDisconnect, Request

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
_UPLOAD_THREADS = 8


class _Waiting(NamedTuple):
    items: Items
    reply: asyncio.Future[Outcomes]


class Workers:
    def __init__(self, indexer: Indexer) -> None:
        self._indexer = indexer
        self._quick, self._slow = ThreadPoolExecutor(_QUICK_THREADS), ThreadPoolExecutor(_SLOW_THREADS)
        self.uploads = ThreadPoolExecutor(_UPLOAD_THREADS)
        self._waiting: dict[Job, list[_Waiting]] = {}
        self._running: set[Job] = set()

    async def run(self, request: Request, name: TaskName, options: Mapping[str, Any], items: Items) -> Outcomes:
        size = sum(len(item.title) + len(item.text) for item in items if isinstance(item, Document))
        if size > SMALL or len(items) > _SMALL_DOCUMENTS:
            return await self.large(request, lambda gone: self.apply(name, options, until(gone, items)))
        job, reply = (name, tuple(options.items())), asyncio.get_running_loop().create_future()
        self._waiting.setdefault(job, []).append(_Waiting(items, reply))
        if job not in self._running:
            self._start(job)
        return await reply

    async def large(self, request: Request, work: Callable[[Event], T]) -> T:
        """`work` gets an event that is set when the client has left."""
        return await _while_awaited(request, self._slow, work)

    async def upload(self, request: Request, work: Callable[[Event], T]) -> T:
        return await _while_awaited(request, self.uploads, work)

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


def until(event: Event, items: Iterable[T]) -> Iterable[T]:
    return takewhile(lambda _: not event.is_set(), items)


async def _while_awaited(request: Request, threads: ThreadPoolExecutor, work: Callable[[Event], T]) -> T:
    async def leaves() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    gone = Event()
    working = asyncio.wrap_future(threads.submit(work, gone))
    leaving: asyncio.Future[Any] = asyncio.ensure_future(leaves())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        gone.set()
        working.cancel()
        leaving.cancel()
