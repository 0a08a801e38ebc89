"""Finding catchphrases."""

from collections.abc import Iterable, Iterator

from lexrubric.api.batches import Cluster, run_all
from lexrubric.api.loading import ModelSource, model_for
from lexrubric.api.options import several
from lexrubric.api.reading import Inputs, as_document
from lexrubric.batch.run import Task, in_languages, run_one
from lexrubric.document import Catchphrase, Document, Failure, Result
from lexrubric.errors import UsageError


def catchphrase_task(
    *,
    model: ModelSource = None,
    limit: int | None = None,
    raw: bool = False,
    stop_phrases: Iterable[str] = (),
    lang: str | None = None,
) -> Task:
    """The work of `catchphrases` as a task for a batch."""
    from lexrubric.phrases.listing import RAW_LENGTH, USUAL_LENGTH, Lister

    if limit is not None and limit < 1:
        raise UsageError(f"The limit must be at least 1, not {limit}.")
    ranker = model_for("catchphrases", model)
    lister = Lister(ranker, limit or (RAW_LENGTH if raw else USUAL_LENGTH), raw, tuple(several(stop_phrases)))
    return in_languages(lister, ranker.stored.manifest["languages"], lang)


def catchphrases(
    document: Document | str,
    *,
    model: ModelSource = None,
    limit: int | None = None,
    raw: bool = False,
    stop_phrases: Iterable[str] = (),
    lang: str | None = None,
) -> list[Catchphrase]:
    """The issues of a judgment, or of its text, best first: ten edited phrases, or with `raw` the best hundred.

    No phrase is, or holds, one of `stop_phrases`. A text too short to have catchphrases gets an empty list.
    """
    task = catchphrase_task(model=model, limit=limit, raw=raw, stop_phrases=stop_phrases, lang=lang)
    return list(run_one(task, as_document(document)).catchphrases or ())


def catchphrases_all(
    inputs: Inputs,
    *,
    model: ModelSource = None,
    limit: int | None = None,
    raw: bool = False,
    stop_phrases: Iterable[str] = (),
    lang: str | None = None,
    jobs: int | None = None,
    cluster: Cluster = None,
) -> Iterator[Result | Failure]:
    """`catchphrases` for every document in files, folders and corpora, in order, on every core or a Dask `cluster`."""
    return run_all(
        catchphrase_task, inputs, jobs, cluster, model=model, limit=limit, raw=raw, stop_phrases=stop_phrases, lang=lang
    )
