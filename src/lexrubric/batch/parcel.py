"""A task with all that it uses, as a Dask plugin: the scheduler gives it once to each worker, present or future."""

import asyncio
import io
import os
import pickle
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import ContextVar
from pathlib import Path
from typing import Any, NamedTuple

import cloudpickle
from distributed import Scheduler, SchedulerPlugin, Worker, WorkerPlugin, get_worker

from lexrubric import __version__
from lexrubric.batch.run import Task, run_chunk
from lexrubric.batch.values import pickled, with_text
from lexrubric.errors import UsageError

Reducers = Mapping[type, Callable[[Any], tuple[Any, ...]]]
"""How to pickle the objects of a task that lean on this computer's files."""

_scratch: ContextVar[Path] = ContextVar("scratch")


class SentFolder(NamedTuple):
    """Arrives on a worker as the Path of a folder with these files."""

    name: str
    files: Mapping[str, bytes]

    def __reduce__(self) -> tuple[Any, ...]:
        return _write_folder, tuple(self)


class Parcel(WorkerPlugin):
    def __init__(self, task: Task, reducers: Reducers) -> None:
        self.name = f"lexrubric-{os.urandom(8).hex()}"
        self._version = __version__
        _Pickler(packed := io.BytesIO(), reducers).dump(task)
        self._packed = packed.getvalue()

    def setup(self, worker: Worker) -> None:
        if self._version != __version__:
            raise UsageError(
                f"The worker {worker.address} has lexrubric {__version__}, not {self._version}. "
                "Install the same version everywhere."
            )
        _scratch.set(Path(worker.local_directory, self.name))
        self.task: Task = pickle.loads(self._packed)
        self._packed = b""

    def teardown(self, worker: Worker) -> None:
        vars(self).pop("task", None)  # Windows keeps files that are mapped
        shutil.rmtree(Path(worker.local_directory, self.name), ignore_errors=True)


class Recall(SchedulerPlugin):
    """Takes a parcel back from the workers when its client is gone, even if that was killed."""

    def __init__(self, parcel: str, client: str) -> None:
        self.name, self._client = parcel, client

    def remove_client(self, scheduler: Scheduler, client: str) -> None:
        if client == self._client:
            self._removal = asyncio.create_task(self._remove(scheduler))

    async def _remove(self, scheduler: Scheduler) -> None:
        with suppress(ValueError, OSError):  # never delivered, or a worker has just left
            await scheduler.unregister_worker_plugin(None, self.name)
        scheduler.remove_plugin(self.name)


def run_load(parcel: str, load: bytes) -> bytes:
    """What a worker does with some chunks. The texts do not travel back, since the client still has them."""
    plugin: Any = get_worker().plugins[parcel]
    return pickled([with_text(done, "") for chunk in pickle.loads(load) for done in run_chunk(plugin.task, chunk)])


class _Pickler(cloudpickle.Pickler):
    def __init__(self, file: io.BytesIO, reducers: Reducers) -> None:
        super().__init__(file)
        self._reducers = reducers

    def reducer_override(self, value: Any) -> Any:
        return self._reducers.get(type(value), super().reducer_override)(value)


def _write_folder(name: str, files: Mapping[str, bytes]) -> Path:
    (folder := _scratch.get() / name).mkdir(parents=True, exist_ok=True)
    for file, data in files.items():
        (folder / file).write_bytes(data)
    return folder
