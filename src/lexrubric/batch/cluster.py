"""Streaming documents through a task on a Dask cluster, in the same chunks and order as on one computer."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from itertools import chain, count, islice
from typing import Any

from distributed import Client, KilledWorker

from lexrubric.batch.run import Task, chunks
from lexrubric.batch.values import pickled, with_text
from lexrubric.batch.worker_plugins import CleanupPlugin, TaskPlugin, run_load
from lexrubric.document import Document, Failure, Result
from lexrubric.errors import LexrubricError, UsageError
from lexrubric.messages import log
from lexrubric.parallel import in_order

_CHUNKS_A_LOAD = 6  # a load is one Dask job: each costs milliseconds, and Dask warns of one over 10 MB
_LOADS_A_THREAD = 3
_INSTALL = 'Install lexrubric there, with the same Python: pip install ".[cluster]"'


def run_on_cluster(
    task: Task, items: Iterable[Document | Failure], *, cluster: str | Client
) -> Iterator[Result | Failure]:
    """The scheduler gives a lost worker's chunks to another, so each outcome still comes exactly once."""
    numbers, waiting, sent = count(), chunks(items), deque[Document | Failure]()
    with _connected(cluster) as client, _explaining(client), _delivered(client, TaskPlugin(task)) as name:

        def submit(load: list[list[Document | Failure]]) -> Any:
            sent.extend(chain(*load))
            return client.submit(run_load, name, pickled(load), key=(name, next(numbers)))

        for outcomes in in_order(submit, iter(lambda: list(islice(waiting, _CHUNKS_A_LOAD)), []), _room(client)):
            for outcome in pickle.loads(outcomes):
                item = sent.popleft()
                yield with_text(outcome, item.text) if isinstance(item, Document) else outcome


@contextmanager
def _explaining(client: Client) -> Iterator[None]:
    try:
        yield
    except KilledWorker as error:
        raise LexrubricError(
            "Several workers died on the same documents. Give the workers more memory.", code="out-of-memory"
        ) from error
    except Exception as error:
        # A client without its scheduler raises errors of many kinds, depending on what it was doing.
        if client.status == "running" and not isinstance(error, OSError | CancelledError):
            raise
        raise LexrubricError(
            f"The cluster was lost ({_first_line(error)}). Check its scheduler.", code="cluster-lost"
        ) from error


@contextmanager
def _connected(cluster: str | Client) -> Iterator[Client]:
    if isinstance(cluster, Client):
        yield cluster
        return
    try:
        if not cluster.strip():  # Dask would start a cluster of its own
            raise ValueError("the address is empty")
        client = Client(cluster, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise UsageError(
            f"No Dask scheduler answers at {cluster!r} ({_first_line(error)}). "
            "Give the address that `dask scheduler` prints, such as tcp://HOST:8786.",
            code="cluster-unreachable",
        ) from error
    with client:
        yield client


@contextmanager
def _delivered(client: Client, plugin: TaskPlugin) -> Iterator[str]:
    name = plugin.name
    try:
        try:
            client.register_plugin(CleanupPlugin(name, client.id))
            client.register_plugin(plugin)
        except (ImportError, AttributeError, pickle.UnpicklingError) as error:
            raise UsageError(
                f"The scheduler or a worker cannot take the task ({error}). {_INSTALL}", code="cluster-mismatch"
            ) from error
        yield name
    finally:
        if client.status == "running":
            with suppress(ValueError, OSError):  # never delivered, or a worker has just left
                client.unregister_worker_plugin(name)
                client.unregister_scheduler_plugin(name)


def _room(client: Client) -> Callable[[], int]:
    """How many loads to keep under way. Workers come and go, so they are counted again every second."""
    threads, due = 1, 0.0

    def room() -> int:
        nonlocal threads, due
        if time.monotonic() > due:
            before, threads = threads, sum(client.nthreads().values())
            due = time.monotonic() + 1
            if before and not threads:
                log.warning("The cluster has no workers. Waiting for one to join.")
        return _LOADS_A_THREAD * max(threads, 2)

    return room


def _first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
