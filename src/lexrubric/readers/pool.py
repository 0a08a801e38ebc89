"""Parsing documents in order: here at first, and on every core once the job proves long."""

import os
import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from itertools import chain, groupby, islice
from typing import Any

from lexrubric.document import Document, Failure
from lexrubric.parallel import bundles, core_count, in_order
from lexrubric.readers.origin import Unparsed
from lexrubric.readers.parsing import parse

_SECONDS_ALONE = 0.3  # about what starting the processes costs
_BATCH_BYTES = 400_000
_BATCH_FILES = 32
_BATCHES_A_CORE = 10  # under way, so that the other cores have work while one parses a long PDF
_BYTES_A_CORE = 30_000_000  # but with more than this under way, only one each


def parse_all(items: Iterable[Any], jobs: int | None) -> Iterator[Document | Failure]:
    """Parse what is Unparsed, and pass the rest through."""
    parsers = _Parsers(core_count(jobs))
    try:
        for kind, run in groupby(items, type):
            yield from parsers.map(run) if kind is Unparsed else run  # noqa: B031
    finally:
        parsers.close()


class _Parsers:
    def __init__(self, cores: int) -> None:
        self._cores = cores
        self._spent = 0.0
        self._bytes_under_way = 0
        self._pool: Any = None

    def map(self, files: Iterator[Unparsed]) -> Iterator[Document | Failure]:
        while self._cores == 1 or self._spent < _SECONDS_ALONE:
            if (file := next(files, None)) is None:
                return
            started = time.thread_time()
            document = parse(file)
            if file.format != "text":  # which is quicker to read than to send to another process
                self._spent += time.thread_time() - started
            yield document
        batches = bundles(files, _size, size=_BATCH_BYTES, count=_BATCH_FILES)
        ahead = list(islice(batches, 2))
        if len(ahead) < 2 and self._pool is None:
            yield from map(parse, chain(*ahead))
            return
        for batch, future in in_order(self._start, chain(ahead, batches), self._room):
            self._bytes_under_way -= sum(map(_size, batch))
            try:
                yield from future.result()
            except BrokenExecutor:
                yield from map(self._alone, batch)

    def _room(self) -> int:
        return self._cores * (_BATCHES_A_CORE if self._bytes_under_way < self._cores * _BYTES_A_CORE else 1)

    def _start(self, batch: list[Unparsed]) -> Future:
        """A batch stays with its future, to be tried again if a process dies."""
        self._bytes_under_way += sum(map(_size, batch))
        started: Future = Future()
        started.set_result((batch, self._submit(batch)))
        return started

    def _submit(self, batch: list[Unparsed]) -> Future:
        if self._pool is not None:
            try:
                return self._pool.submit(_parse_batch, batch)
            except BrokenExecutor:
                self.close()
        self._pool = _processes(self._cores)
        return self._pool.submit(_parse_batch, batch)

    def _alone(self, file: Unparsed) -> Document | Failure:
        """One file in a process of its own, so that only the file that kills its parser fails."""
        with _processes(1) as pool:
            try:
                return pool.submit(parse, file).result()
            except BrokenExecutor:
                return file.origin.failure("its parser crashed or ran out of memory. Open it and save it again.")

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(kill_workers=True)
            self._pool = None


def _processes(count: int) -> Any:
    # Unlike multiprocessing, loky starts fresh interpreters without running the caller's script again.
    from loky import ProcessPoolExecutor

    return ProcessPoolExecutor(count, initializer=_follow_parent, initargs=(os.getpid(),))


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end if it is killed."""
    import signal

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":  # on Windows, a process keeps its parent's number, and may be started by a launcher
        threading.Thread(target=watch, daemon=True).start()


def _parse_batch(batch: list[Unparsed]) -> list[Document | Failure]:
    return [parse(file) for file in batch]


def _size(file: Unparsed) -> int:
    return sum(map(len, file.parts))
