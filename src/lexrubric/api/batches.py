"""Running a task over inputs, here or on a cluster, as a batch that `write` can resume."""

from collections.abc import Callable, Iterator
from dataclasses import fields
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from lexrubric.api.reading import Inputs, read_all
from lexrubric.batch.describing import describe_task
from lexrubric.batch.run import Task
from lexrubric.batch.tasks import Recipe, TaskBatch
from lexrubric.document import Failure, Result
from lexrubric.errors import needs_extra
from lexrubric.protected import protect

if TYPE_CHECKING:
    from distributed import Client

Cluster: TypeAlias = "str | Client | None"
"""A Dask scheduler's address, a client that is connected to one, or None to work on this computer."""


def run_task(
    build: Callable[[Any], Task], options: Any, inputs: Inputs, *, jobs: int | None = None, cluster: Cluster = None
) -> Iterator[Result | Failure]:
    """The outcomes of the task `build(options)` for every document of the inputs. `options` is a dataclass."""
    task, documents = build(options), read_all(inputs, jobs=jobs)
    named = {field.name: getattr(options, field.name) for field in fields(options)}
    describe = partial(describe_task, type(options).__name__, named)
    if "index" in named:
        protect(options.index.folder)
    if cluster is None:
        return TaskBatch(documents, Recipe(build, options), task, describe, jobs)
    with needs_extra("cluster"):
        from lexrubric.batch.cluster import run_on_cluster
    return documents.through(partial(run_on_cluster, task, cluster=cluster), describe)
