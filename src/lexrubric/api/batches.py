"""Running a task over inputs, here or on a cluster, as a batch that `write` can resume."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

from lexrubric.api.describing import describe_task
from lexrubric.api.reading import Inputs, read_all
from lexrubric.batch.run import Task, run_batch
from lexrubric.document import Failure, Result
from lexrubric.errors import needs_extra

if TYPE_CHECKING:
    from distributed import Client

    from lexrubric.precedents.index import Index

Cluster: TypeAlias = "str | Client | None"
"""A Dask scheduler's address, a client that is connected to one, or None to work on this computer."""


def run_all(
    build: Callable[..., Task], inputs: Inputs, jobs: int | None, cluster: Cluster, /, **options: Any
) -> Iterator[Result | Failure]:
    """The outcomes of the task `build(**options)` for every document of the inputs."""
    work = partial(run_batch, jobs=jobs) if cluster is None else _on_cluster(cluster)
    return read_all(inputs, jobs=jobs).through(partial(work, build(**options)), partial(describe_task, build, options))


def _on_cluster(cluster: "str | Client") -> Callable[..., Iterator[Result | Failure]]:
    with needs_extra("cluster"):
        from lexrubric.batch.cluster import run_on_cluster
        from lexrubric.batch.parcel import SentFolder
    from lexrubric.precedents.index import Index

    def send_index(index: Index) -> tuple[Any, ...]:
        return Index, (SentFolder(index.folder.name, _index_files(index)),)

    return partial(run_on_cluster, cluster=cluster, reducers={Index: send_index})


def _index_files(index: "Index") -> dict[str, bytes]:
    """Read in one transaction, during which no writer can commit."""
    from lexrubric.precedents.catalogue import CATALOGUE, catalogue, listed_segments

    with catalogue(index.folder) as database:
        segments = {name: (index.folder / name).read_bytes() for name, *_ in listed_segments(database)}
        return {CATALOGUE: database.serialize(), **segments}
