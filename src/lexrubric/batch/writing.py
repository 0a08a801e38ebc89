"""Writing a batch's outcomes safely: over no input, by one run at a time, and so that a stopped run can go on."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path
from typing import Any, BinaryIO

from lexrubric import writers
from lexrubric.batch.reading import as_results
from lexrubric.batch.stream import Batch
from lexrubric.batch.tasks import TaskBatch
from lexrubric.batch.watch import Watch
from lexrubric.document import Document, Failure, Result
from lexrubric.errors import UsageError
from lexrubric.messages import log, track
from lexrubric.protected import check_output
from lexrubric.value import Value
from lexrubric.writers.destination import is_replaceable, warn_if_locked
from lexrubric.writers.formats import COMPRESSIONS, Kind, checked, format_of


def write_batch(
    outcomes: Iterator[Result | Failure],
    output: str | os.PathLike[str] | BinaryIO | None,
    *,
    format: str | None,
    kind: Kind | None,
    inputs: Sequence[str | os.PathLike[str]],
    resume: bool,
) -> int:
    """Returns the number of failures."""
    if isinstance(output, io.TextIOBase):
        raise UsageError('Results are written as bytes. Give a path, or open the file with "wb".', code="wrong-type")
    target = Path(output) if isinstance(output, str | os.PathLike) else output
    if isinstance(target, Path) and is_replaceable(target):
        _check_not_input(target, [*inputs, *(outcomes.inputs if isinstance(outcomes, Batch) else ())])
        return _write_file(outcomes, target, format or format_of(target), kind, resume)
    if resume:
        raise UsageError(
            "Only a batch that is written to a file can be resumed.", "Give -o FILE.", code="cannot-resume"
        )
    watch, format = Watch(), format or writers.default_format(target)
    outcomes = watch.over(_as_lines(outcomes, 0) if format == "jsonl" else outcomes)
    # A bar would be drawn across results that go to the same screen.
    shown = outcomes if target is None and sys.stdout.isatty() else track(outcomes, "Documents")
    writers.write(shown, target, format=format, kind=kind)
    return watch.failures


def frame_of(results: Any) -> Any:
    from lexrubric.writers.frames import data_frame, import_pandas

    pandas = import_pandas()  # before the work, which a missing package would waste
    items = list(results) if isinstance(results, Iterable) else [results]
    if items and all(isinstance(item, Value) and not isinstance(item, Result | Document | Failure) for item in items):
        return pandas.DataFrame([item.to_dict() for item in items])
    outcomes, kind = writers.with_kind(as_results(items))
    return data_frame(outcomes, kind or "concepts")


def _as_lines(outcomes: Any, skip: int) -> Iterator[Result | Failure]:
    """A line of JSON Lines depends on no other, so it can be made beside its result, on any core."""
    from lexrubric.writers.jsonl import encoded

    if isinstance(outcomes, TaskBatch) and not outcomes.started:
        return outcomes.finished(skip, encoded)
    return outcomes.after(skip) if skip else outcomes


def _check_not_input(output: Path, inputs: Sequence[str | os.PathLike[str]]) -> None:
    if os.path.isfile(output):  # noqa: PTH113
        from lexrubric.readers.sources.inputs import expanded
        from lexrubric.thesaurus.store import thesaurus_folder

        matches = chain.from_iterable(expanded(os.fspath(given)) for given in inputs)
        check_output(output, [*inputs, *matches, *thesaurus_folder().glob("*.zip")])


def _write_file(new: Iterator[Result | Failure], output: Path, format: str, kind: Kind | None, resume: bool) -> int:
    from lexrubric import __version__
    from lexrubric.batch.partial import Kept, PartialWork

    kept: Kept = "results and text" if checked(format, kind).shows_text else "results"
    if format == "jsonl" and output.suffix.lower() not in COMPRESSIONS:
        kept = "names"
    if description := new.describe() if isinstance(new, Batch) else None:
        description = {"version of lexrubric": __version__, **description, "output format": format}
    elif resume:
        raise UsageError(
            "A batch can be resumed only from named files and folders, not from a pipe or a stream.",
            code="cannot-resume",
        )
    watch = Watch(output if os.path.isfile(output) else None)  # noqa: PTH113
    # A link's target may be on another disk, to which the draft could not be renamed.
    with PartialWork(output.resolve() if os.path.islink(output) else output, description, kept) as work:  # noqa: PTH114
        warn_if_locked(output)
        if resume:
            work.recover()
        if work.done and isinstance(new, Batch):
            log.info(f"Going on after {work.done:,} documents.")
            new = _as_lines(new, work.done) if kept == "names" else new.after(work.done)
        else:
            new = _as_lines(new, 0) if kept == "names" else new
            new = chain(list(islice(new, 1)), new)  # a call that fails at once must not discard earlier work
            work.begin()
        in_draft = work.done if kept == "names" else 0
        outcomes = track(watch.over(work.outcomes(new)), "Documents")
        try:
            writers.write(islice(outcomes, in_draft, None), output, format=format, kind=kind, draft=work.draft)
        finally:
            if watch.refused or not work.draft.exists():  # the draft is gone once it is saved, under whichever name
                work.discard()
    return watch.failures
