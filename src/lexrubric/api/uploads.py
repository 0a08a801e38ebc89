"""Reading a file that someone sent, in another process: a parser that is slow or crashes then harms no one else."""

import os
import signal
from concurrent.futures import BrokenExecutor
from typing import Any
from weakref import WeakSet

from lexrubric.document import Document, Failure

MOST_DOCUMENTS = 10_000
MOST_CHARACTERS = 100_000_000
_READING_SECONDS = 300
_IDLE_SECONDS = 60
_pools: WeakSet[Any] = WeakSet()


def read_upload(data: bytes, name: str) -> list[Document | Failure]:
    """The documents in the bytes of a file, archive or corpus. `name` is only used in ids and messages."""
    from loky import get_reusable_executor

    readers = get_reusable_executor(2, timeout=_IDLE_SECONDS, initializer=_give_way, reuse=True)
    _pools.add(readers)
    try:
        return readers.submit(_read, data, name).result(_READING_SECONDS)
    except TimeoutError:
        readers.shutdown(kill_workers=True)
        return [Failure(name, name, f"took more than {_READING_SECONDS} seconds to read. Split it into smaller parts.")]
    except BrokenExecutor:
        return [Failure(name, name, "its parser crashed or ran out of memory. Save it again, and send it again.")]


def stop_reading() -> None:
    """End the processes, with whatever they are reading, so that the program can exit at once."""
    for readers in list(_pools):
        readers.shutdown(kill_workers=True)


def _give_way() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)


def _read(data: bytes, name: str) -> list[Document | Failure]:
    from lexrubric.readers import read_all_bytes

    found, characters = [], 0
    for item in read_all_bytes(data, name):
        found.append(item)
        characters += len(item.title) + len(item.text) if isinstance(item, Document) else 0
        if len(found) > MOST_DOCUMENTS or characters > MOST_CHARACTERS:
            limit = f"{MOST_DOCUMENTS:,} documents or {MOST_CHARACTERS:,} characters"
            return [Failure(name, name, f"holds more than {limit}. Split it into smaller parts.")]
    return found
