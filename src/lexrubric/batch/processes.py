"""Moving a long batch's chunks from threads to processes, where there are more cores than threads can keep busy.

Making and writing results is Python, which one process runs on one core at a time. Each further process builds the
task for itself, and maps the same model files.
"""

import gc
import importlib
import logging
import os
import pickle
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

from lexrubric.batch.values import pickled
from lexrubric.errors import InputError
from lexrubric.messages import log
from lexrubric.readers.processes import Process

Work = Callable[[Sequence[Any]], list[Any]]

CORE_SECONDS_ALONE = 4.0  # a batch that is over by then would not repay the second that a process takes to start
_SPARE_BYTES = 1_000_000_000  # of memory, which no process is started to take


class Helpers:
    """Does `work` on a chunk: in a process if one is free, and else in the calling thread.

    `recipe` is a pickled function that gives the same work. If a process cannot start, or dies, the threads go on.
    """

    def __init__(self, work: Work, recipe: bytes, cores: int) -> None:
        self._work, self._recipe, self._cores = work, (os.getcwd(), recipe), cores  # noqa: PTH109
        self._free: SimpleQueue[Process] = SimpleQueue()
        self._started: list[tuple[Process, threading.Thread]] = []
        self._lock, self._stop = threading.Lock(), threading.Event()
        self._due = float("inf")

    def __call__(self, chunk: Sequence[Any]) -> list[Any]:
        with suppress(Empty, InputError):
            process = self._free.get_nowait()
            outcomes, error = process.ask((_do, (pickled(chunk),)), None, self._stop)
            if error is None:
                self._free.put(process)
                return pickle.loads(outcomes)
        outcomes = self._work(chunk)
        # Counted from the first chunk, by when the kernels are compiled.
        self._due = min(self._due, time.monotonic() + CORE_SECONDS_ALONE / self._cores)
        if time.monotonic() >= self._due:
            self._start_another()
        return outcomes

    def _start_another(self) -> None:
        import psutil

        with self._lock, suppress(OSError):
            # One that is still starting has not taken its memory yet, so each is counted as if it had none.
            needed = _SPARE_BYTES + psutil.Process().memory_info().rss * (len(self._started) + 1)
            if len(self._started) < self._cores and psutil.virtual_memory().available > needed:
                process = Process()
                (thread := threading.Thread(target=self._prepare, args=[process], daemon=True)).start()
                self._started.append((process, thread))

    def _prepare(self, process: Process) -> None:
        with suppress(InputError):
            if process.ask((_build, self._recipe), None, self._stop)[1] is None:
                self._free.put(process)

    def close(self) -> None:
        self._stop.set()
        for process, thread in self._started:
            thread.join()
            process.end()


_built: Work


def _build(folder: str, recipe: bytes) -> None:
    global _built
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    log.addHandler(logging.NullHandler())  # the main process has built the same task, and said what there is to say
    importlib.reload(sys.modules["lexrubric"])  # these processes start without running its `__init__`
    os.chdir(folder)  # the options may hold relative paths
    _built = pickle.loads(recipe)()
    gc.freeze()


def _do(chunk: bytes) -> bytes:
    return pickled(_built(pickle.loads(chunk)))
