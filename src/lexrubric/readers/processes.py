"""Calling a function in another process, whose memory is capped and which can be stopped at any moment.

Batches and uploads share these processes. Those of `multiprocessing` would not do: they cannot be started from one of
its own pools, they run the caller's script again, and one of them cannot be killed without breaking the rest.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from lexrubric.errors import InputError
from lexrubric.readers import limits, worker

R = TypeVar("R")

_WATCH_SECONDS = 0.05  # between two looks at a busy process
_LOOKS_A_CENSUS = 10  # listing a process's children costs far more than asking for its size
_KEPT_IDLE = 2  # processes that wait for the next file, since starting one takes longer than parsing most files
# The package's `__init__` is not run, since a parser needs nothing of the public API and would start later for it.
_START = (
    "import sys; sys.path[:] = sys.argv[1:]; from importlib.util import find_spec, module_from_spec; "
    "sys.modules['lexrubric'] = module_from_spec(find_spec('lexrubric')); "
    "from lexrubric.readers.worker import serve; serve()"
)


class Process:
    def __init__(self, most_bytes: int | None = None) -> None:
        self._most_bytes = most_bytes
        # In a group of its own it does not hear Ctrl-C, which is the parent's to act on.
        apart: dict[str, Any] = {"process_group": 0}
        if sys.platform == "win32":
            apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
        self.popen: Any = subprocess.Popen(
            [sys.executable, "-c", _START, *map(os.path.abspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
            cwd=sys.prefix,  # Windows cannot delete a folder that a process stands in
            **apart,
        )
        self.stopped = False
        self.memory = 0  # when last looked at
        self._replies: SimpleQueue[bytearray | None] = SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        with self.popen.stdout as pipe:
            while (reply := worker.receive(pipe)) is not None:
                self._replies.put(reply)
        self._replies.put(None)

    def ask(self, request: object, seconds: float | None, stop: threading.Event | None) -> Any:
        with suppress(OSError):  # it has died, which the missing reply will show
            worker.send(self.popen.stdin, request)
        started, looks, family = time.monotonic(), 0, []
        while True:
            if self.stopped or (stop is not None and stop.is_set()):
                raise InputError("its reading was cancelled.", code="cancelled")
            if seconds is not None and time.monotonic() - started > seconds:
                raise limits.too_slow(seconds)
            with suppress(Empty):
                if (reply := self._replies.get(timeout=_WATCH_SECONDS)) is not None:
                    return pickle.loads(reply)
                if not self.stopped:
                    raise InputError("its parser crashed. Open it and save it again.", code="crashed")
            if self._most_bytes is None:
                continue
            if looks % _LOOKS_A_CENSUS == 0:
                family = worker.family(self.popen.pid)
            looks, self.memory = looks + 1, sum(map(_memory_of, family))
            if self.memory > self._most_bytes:
                raise limits.out_of_memory()

    def end(self, *, by_force: bool = False) -> None:
        if by_force:
            worker.clear_up_after(self.popen.pid)
        self.popen.stdin.close()
        self.popen.wait()


def _memory_of(process: Any) -> int:
    """Watched from outside, since macOS and Windows have nothing like Linux's `setrlimit` for memory."""
    import psutil

    try:
        return process.memory_info().rss
    except psutil.Error:
        return 0


_lock = threading.Lock()
_idle: list[Process] = []
_busy: set[Process] = set()
_inherited: list[Process] = []


def call(
    function: Callable[..., R], *arguments: object, seconds: float | None = None, stop: threading.Event | None = None
) -> R:
    """`function(*arguments)`, in a process that does nothing else meanwhile. No call waits for another.

    Raises InputError if the process crashes, passes the memory limit or takes over `seconds`, or if `stop` is set.
    """
    if worker.is_this_process:
        return function(*arguments)
    process = _take()
    try:
        result, error = process.ask((function, arguments), seconds, stop)
    except BaseException:
        process.end(by_force=True)
        raise
    finally:
        with _lock:
            _busy.discard(process)
    if process.stopped or process.memory > limits.MEMORY_BYTES // 4:  # what it still holds would count against others
        process.end()
    else:
        with _lock:
            _idle.append(process)
    if error is not None:
        raise error
    return result


def _take() -> Process:
    with _lock:
        while _idle and _idle[-1].popen.poll() is not None:
            _idle.pop().end()
        try:
            process = _idle.pop() if _idle else Process(limits.MEMORY_BYTES)
        except OSError as error:
            cause = f"no process could be started to parse it ({error.strerror}). Close other programs, and try again."
            raise InputError(cause, code="crashed") from error
        _busy.add(process)
    return process


def trim(keep: int = _KEPT_IDLE) -> None:
    """End the idle processes that a finished job no longer needs."""
    with _lock:
        spare, _idle[keep:] = _idle[keep:], []
    for process in spare:
        process.end()


@atexit.register
def stop_all() -> None:
    """End every process. The calls that are under way fail as cancelled."""
    with _lock:
        for process in _busy:
            process.stopped = True
    trim(0)


def _disown() -> None:
    """A forked child must not talk to its parent's processes, nor keep them alive by holding their pipes open."""
    global _lock
    _lock = threading.Lock()
    for process in (*_idle, *_busy):
        process.popen.stdin.close()
        _inherited.append(process)  # dropping it would warn that it is still running
    _idle.clear()
    _busy.clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_disown)
