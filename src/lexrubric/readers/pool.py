"""Parsing documents in order: one by one at first, and on every core once the job proves long."""

import threading
import time
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, groupby, islice
from typing import Any

from lexrubric.document import Document, Failure
from lexrubric.errors import InputError
from lexrubric.parallel import bundles, core_count, in_order
from lexrubric.readers.origin import Unparsed
from lexrubric.readers.parsing import parse

# For these formats, no limit on a file's size bounds the memory that parsing it takes.
_NEVER_IN_THIS_PROCESS = {"pdf", "image", "doc"}
_SECONDS_ALONE = 0.3  # about what starting the processes costs
_BATCH_BYTES = 400_000
_BATCH_FILES = 32
_BATCHES_A_CORE = 10  # under way, so that the other cores have work while one parses a long PDF
_BYTES_A_CORE = 30_000_000  # but with more than this under way, only one each

Parsed = Document | Failure


def parse_all(items: Iterable[Any], jobs: int | None, lang: str | None = None) -> Iterator[Parsed]:
    """Parse what is Unparsed, and pass the rest through. `lang` is the language of any scans."""
    parsers = _Parsers(core_count(jobs))
    try:
        for kind, run in groupby(items, type):
            yield from parsers.map(file._replace(lang=lang) for file in run) if kind is Unparsed else run  # noqa: B031
    finally:
        parsers.close()


class _Parsers:
    def __init__(self, cores: int) -> None:
        self._cores = cores
        self._spent = 0.0
        self._bytes_under_way = 0
        self._waiters: ThreadPoolExecutor | None = None  # each of these threads waits for one process
        self._stop = threading.Event()

    def map(self, files: Iterator[Unparsed]) -> Iterator[Parsed]:
        while self._cores == 1 or self._spent < _SECONDS_ALONE:
            if (file := next(files, None)) is None:
                return
            started = time.perf_counter()
            document = self._alone(file)
            if file.format != "text":  # which is quicker to read than to send to another process
                self._spent += time.perf_counter() - started
            yield document
        batches = bundles(files, _size, size=_BATCH_BYTES, count=_BATCH_FILES)
        ahead = list(islice(batches, 2))
        if len(ahead) < 2 and self._waiters is None:
            yield from map(self._alone, chain(*ahead))
            return
        for size, documents in in_order(self._start, chain(ahead, batches), self._room):
            self._bytes_under_way -= size
            yield from documents

    def _alone(self, file: Unparsed) -> Parsed:
        """While nothing else is being parsed, a scan may have all the cores."""
        if file.format in _NEVER_IN_THIS_PROCESS:
            return self._elsewhere([file._replace(cores=self._cores)])[0]
        return parse(file)

    def _room(self) -> int:
        return self._cores * (_BATCHES_A_CORE if self._bytes_under_way < self._cores * _BYTES_A_CORE else 1)

    def _start(self, batch: list[Unparsed]) -> "Future[tuple[int, list[Parsed]]]":
        self._waiters = self._waiters or ThreadPoolExecutor(self._cores)
        self._bytes_under_way += (size := sum(map(_size, batch)))
        return self._waiters.submit(lambda: (size, self._elsewhere(batch)))

    def _elsewhere(self, batch: list[Unparsed]) -> list[Parsed]:
        from lexrubric.readers import processes

        try:
            return processes.call(_parse_batch, batch, stop=self._stop)
        except InputError as error:
            if len(batch) == 1 or error.code == "cancelled":
                return [file.origin.failure(error) for file in batch]
            # One by one, so that only the file that kills its parser fails.
            return [document for file in batch for document in self._elsewhere([file])]

    def close(self) -> None:
        if self._waiters is not None:
            from lexrubric.readers import processes

            self._stop.set()
            self._waiters.shutdown(cancel_futures=True)
            processes.trim()


def _parse_batch(batch: list[Unparsed]) -> list[Parsed]:
    return [parse(file) for file in batch]


def _size(file: Unparsed) -> int:
    return sum(map(len, file.parts))
