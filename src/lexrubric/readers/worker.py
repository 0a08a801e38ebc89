"""The process that parses: it takes calls from its parent, one at a time, and ends when its parent does."""

import os
import pickle
import threading
from contextlib import suppress
from functools import cache
from queue import SimpleQueue
from typing import IO, Any

_LENGTH_BYTES = 8
is_this_process = False


def serve() -> None:
    global is_this_process
    is_this_process = True
    # The pipes move to new descriptors, so that nothing a library prints is taken for a reply.
    requests, replies = os.fdopen(os.dup(0), "rb", 0), os.fdopen(os.dup(1), "wb", 0)
    for standard in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    calls: SimpleQueue[bytearray] = SimpleQueue()
    busy = threading.Event()

    def listen() -> None:
        # However the parent ends, even by `kill -9`, its end of the pipe closes.
        while (message := receive(requests)) is not None:
            busy.set()
            calls.put(message)
        try:
            if busy.is_set() or scratch_folder.cache_info().currsize:
                clear_up_after(os.getpid())
        finally:
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        reply = _answer(calls.get())
        busy.clear()
        with suppress(OSError):  # the parent has gone, which `listen` is about to find
            send(replies, reply)


def _answer(message: bytearray) -> tuple[Any, Exception | None]:
    try:
        function, arguments = pickle.loads(message)
        return function(*arguments), None
    except Exception as error:
        return None, error


@cache
def scratch_folder() -> str:
    """A private folder that lasts as long as this process."""
    import tempfile

    return tempfile.mkdtemp(prefix=_scratch_prefix(os.getpid()))


def _scratch_prefix(pid: int) -> str:
    return f"lexrubric-parser-{pid}-"


def clear_up_after(pid: int) -> None:
    """Kill a worker, unless it is this process, with the programs that it started, and remove its files."""
    import shutil
    import tempfile
    from pathlib import Path

    import psutil

    processes = family(pid)
    for process in processes:
        if process.pid != os.getpid():
            with suppress(psutil.Error):
                process.kill()
    for number in {pid, *(process.pid for process in processes)}:
        for folder in Path(tempfile.gettempdir()).glob(f"{_scratch_prefix(number)}*"):
            shutil.rmtree(folder, ignore_errors=True)


def end_programs() -> None:
    """Kill whatever this process has started, such as a converter that hangs behind its launcher."""
    import psutil

    for process in family(os.getpid())[1:]:
        with suppress(psutil.Error):
            process.kill()


def family(pid: int) -> list[Any]:
    """A process and all below it. In a virtual environment on Windows, Python itself is the child of a launcher."""
    import psutil

    try:
        process = psutil.Process(pid)
        return [process, *process.children(recursive=True)]
    except psutil.Error:
        return []


def send(pipe: IO[bytes], value: object) -> None:
    message = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
    left = memoryview(len(message).to_bytes(_LENGTH_BYTES) + message)
    while left:
        left = left[pipe.write(left) :]


def receive(pipe: IO[bytes]) -> bytearray | None:
    """The next pickled value, or None once the other side has gone."""
    length = _read(pipe, _LENGTH_BYTES)
    return length and _read(pipe, int.from_bytes(length))


def _read(pipe: Any, size: int) -> bytearray | None:
    left = memoryview(data := bytearray(size))
    while left:
        if not (count := pipe.readinto(left)):
            return None
        left = left[count:]
    return data
