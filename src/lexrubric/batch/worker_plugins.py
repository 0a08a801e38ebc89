"""Dask plugins that give each worker a task once, with its model, and take it back when the run is over."""

import asyncio
import io
import os
import pickle
import shutil
from collections.abc import Mapping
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

_scratch: ContextVar[Path] = ContextVar("scratch")


class _SentFolder(NamedTuple):
    """Arrives on a worker as the Path of a folder with these files."""

    name: str
    files: Mapping[str, bytes]

    def __reduce__(self) -> tuple[Any, ...]:
        return _write_folder, tuple(self)


class TaskPlugin(WorkerPlugin):
    """The scheduler gives it to every worker, including those that join later."""

    def __init__(self, task: Task) -> None:
        self.name = f"lexrubric-{os.urandom(8).hex()}"
        self._version = __version__
        _Pickler(packed := io.BytesIO()).dump(task)
        self._packed = packed.getvalue()

    def setup(self, worker: Worker) -> None:
        if self._version != __version__:
            raise UsageError(
                f"The worker {worker.address} has lexrubric {__version__}, not {self._version}. "
                "Install the same version everywhere.",
                code="cluster-mismatch",
            )
        _scratch.set(Path(worker.local_directory, self.name))
        self.task: Task = pickle.loads(self._packed)
        self._packed = b""

    def teardown(self, worker: Worker) -> None:
        vars(self).pop("task", None)  # Windows cannot remove files while the task has them mapped
        shutil.rmtree(Path(worker.local_directory, self.name), ignore_errors=True)


class CleanupPlugin(SchedulerPlugin):
    """Removes a TaskPlugin from the workers when its client is gone, even if that was killed."""

    def __init__(self, task_name: str, client: str) -> None:
        self.name, self._client = task_name, client

    def remove_client(self, scheduler: Scheduler, client: str) -> None:
        if client == self._client:
            self._removal = asyncio.create_task(self._remove(scheduler))

    async def _remove(self, scheduler: Scheduler) -> None:
        with suppress(ValueError, OSError):  # never delivered, or a worker has just left
            await scheduler.unregister_worker_plugin(None, self.name)
        scheduler.remove_plugin(self.name)


def run_load(task_name: str, load: bytes) -> bytes:
    """What a worker does with some chunks. The texts do not travel back, since the client still has them."""
    plugin: Any = get_worker().plugins[task_name]
    return pickled([with_text(done, "") for chunk in pickle.loads(load) for done in run_chunk(plugin.task, chunk)])


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        """An object that reads from a folder as it works, as an index does, is opened again on a copy of its files."""
        if not isinstance(value, type) and hasattr(type(value), "files") and hasattr(value, "folder"):
            return type(value), (_SentFolder(value.folder.name, value.files()),)
        return super().reducer_override(value)


def _write_folder(name: str, files: Mapping[str, bytes]) -> Path:
    (folder := _scratch.get() / name).mkdir(parents=True, exist_ok=True)
    for file, data in files.items():
        (folder / file).write_bytes(data)
    return folder
