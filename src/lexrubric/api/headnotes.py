"""Writing headnotes."""

from collections.abc import Iterator
from typing import Any, cast

from lexrubric.api.batches import Cluster, run_task
from lexrubric.api.catchphrases import catchphrase_task
from lexrubric.api.reading import Inputs, as_document
from lexrubric.batch.options import options_from
from lexrubric.batch.run import Task, run_one
from lexrubric.document import Document, Failure, Headnote, Result
from lexrubric.phrases.options import CatchphraseOptions


class HeadnoteOptions(CatchphraseOptions):
    """The keywords of `headnote`, which choose its catchphrases."""


def headnote(document: Document | str, **options: Any) -> Headnote:
    """A judgment's areas of law, catchphrases, legislation and cases cited, issue and outcome.

    The options are those of `catchphrases`. An issue or outcome that the court does not plainly state is None.
    """
    result = run_one(headnote_task(options_from(HeadnoteOptions, options)), as_document(document))
    return cast(Headnote, result.headnote)


def headnote_all(
    inputs: Inputs, *, jobs: int | None = None, cluster: Cluster = None, **options: Any
) -> Iterator[Result | Failure]:
    """`headnote` for every document in files, folders and corpora, in order, on every core or on a Dask `cluster`."""
    return run_task(headnote_task, options_from(HeadnoteOptions, options), inputs, jobs=jobs, cluster=cluster)


def headnote_task(options: CatchphraseOptions) -> Task:
    """The work of `headnote` as a task for a batch."""
    from lexrubric.headnotes.task import with_headnotes

    return with_headnotes(catchphrase_task(options))
