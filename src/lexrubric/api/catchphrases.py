"""Finding catchphrases."""

from collections.abc import Iterator
from typing import Any

from lexrubric.api.batches import Cluster, run_task
from lexrubric.api.loading import model_for
from lexrubric.api.reading import Inputs, as_document
from lexrubric.batch.options import options_from
from lexrubric.batch.run import Task, run_one
from lexrubric.document import Catchphrase, Document, Failure, Result
from lexrubric.phrases.options import CatchphraseOptions


def catchphrase_task(options: CatchphraseOptions) -> Task:
    """The work of `catchphrases` as a task for a batch."""
    from lexrubric.phrases.task import listing_task

    return listing_task(model_for("catchphrases", options.model), options)


def catchphrases(document: Document | str, **options: Any) -> list[Catchphrase]:
    """The issues of a judgment, or of its text, best first: ten edited phrases, or with `raw` the best hundred.

    The options are `model`, `limit`, `raw`, `stop_phrases` and `lang`. No phrase is, or holds, one of `stop_phrases`.
    A text too short to have catchphrases gets an empty list.
    """
    task = catchphrase_task(options_from(CatchphraseOptions, options))
    return list(run_one(task, as_document(document)).catchphrases or ())


def catchphrases_all(
    inputs: Inputs, *, jobs: int | None = None, cluster: Cluster = None, **options: Any
) -> Iterator[Result | Failure]:
    """`catchphrases` for every document in files, folders and corpora, in order, on every core or a Dask `cluster`."""
    return run_task(catchphrase_task, options_from(CatchphraseOptions, options), inputs, jobs=jobs, cluster=cluster)
