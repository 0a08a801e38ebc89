"""Writing results, and telling the user what went wrong on the way."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO

from lexrubric import writers
from lexrubric.api.notices import Notices
from lexrubric.api.reading import as_results
from lexrubric.batch.ids import SeenIds
from lexrubric.batch.stream import Batch, Description
from lexrubric.document import Document, Failure, Result
from lexrubric.errors import InputError, UsageError
from lexrubric.messages import log, track
from lexrubric.writers.destination import is_replaceable
from lexrubric.writers.escaping import one_line
from lexrubric.writers.formats import COMPRESSIONS, checked, format_of


def write(
    results: Result | Document | Iterable[Result | Document | Failure],
    output: str | os.PathLike[str] | BinaryIO | None = None,
    *,
    format: str | None = None,
    kind: writers.Kind | None = None,
    inputs: Sequence[str | os.PathLike[str]] = (),
    resume: bool = False,
) -> int:
    """Write results to a file, a binary stream or standard output, and return the number of failures among them.

    Documents are written with their text. Without `format`, the file's suffix decides. A file is written whole or not
    at all, and never over the source of a result or one of `inputs`. Failures, notes and repeated ids are logged.

    What `suggest_all` and its like make of named files is kept beside the output until that is whole, and `resume`
    goes on from where an earlier call stopped.
    """
    if isinstance(output, io.TextIOBase):
        raise UsageError('Results are written as bytes. Give a path, or open the file with "wb".')
    outcomes = as_results([results] if isinstance(results, Result | Document) else results)
    target = Path(output) if isinstance(output, str | os.PathLike) else output
    existing = target if isinstance(target, Path) and os.path.isfile(target) else None  # noqa: PTH113
    if existing and any(_holds(os.fspath(given), existing) for given in inputs):
        raise _over_input(existing)
    watch = _Watch(existing)
    file = target if isinstance(target, Path) and is_replaceable(target) else None
    if file and isinstance(outcomes, Batch) and (description := outcomes.describe()):
        _write_resumably(outcomes, description, file, format or format_of(file), kind, watch, resume)
    elif resume and not file:
        raise UsageError("Only a batch that is written to a file can be resumed. Give -o FILE.")
    elif resume:
        raise UsageError("A batch can be resumed only from named files and folders, not from a pipe or a stream.")
    else:
        outcomes = watch.over(outcomes)
        # A bar would be drawn across results that go to the same screen.
        shown = outcomes if target is None and sys.stdout.isatty() else track(outcomes, "Documents")
        writers.write(shown, target, format=format, kind=kind)
    return watch.failures


def _write_resumably(
    batch: Batch[Result | Failure],
    description: Description,
    output: Path,
    format: str,
    kind: writers.Kind | None,
    watch: "_Watch",
    resume: bool,
) -> None:
    from lexrubric import __version__
    from lexrubric.batch.partial import Kept, PartialWork

    kept: Kept = "results and text" if checked(format, kind).shows_text else "results"
    if format == "jsonl" and output.suffix.lower() not in COMPRESSIONS:
        kept = "names"
    description = {"version of lexrubric": __version__, **description, "output format": format}
    # A link's target may be on another disk, to which the draft could not be renamed.
    with PartialWork(output.resolve() if output.is_symlink() else output, description, kept) as work:
        if resume:
            work.recover()
        new = batch.after(work.done)
        if work.done:
            log.info(f"Going on after {work.done:,} documents.")
        else:
            new = chain(list(islice(new, 1)), new)  # so that a call that cannot start discards nothing
            work.begin()
        in_draft = work.done if kept == "names" else 0
        outcomes = track(watch.over(work.outcomes(new)), "Documents")
        try:
            writers.write(islice(outcomes, in_draft, None), output, format=format, kind=kind, draft=work.draft)
        finally:
            if watch.refused or not work.draft.exists():  # the latter if it was saved under a spare name
                work.discard()


class _Watch:
    def __init__(self, replaced: Path | None) -> None:
        self.failures = 0
        self.refused = False  # the output would do harm, so the work is of no use
        self._replaced = replaced

    def over(self, results: Iterable[Result | Failure]) -> Iterator[Result | Failure]:
        notices, any_result = Notices(), False

        def repeated(id: str, source: str) -> None:
            message = f"an earlier input has the same id, {id!r}. Both are written; rename one."
            notices.add("repeated ids", source or id, message)

        ids = SeenIds(repeated)
        for result in results:
            if isinstance(result, Failure):
                self._check(result.source)
                self.failures += 1
                log.error("%s", one_line(str(result)))
            else:
                document = result.document
                if self._replaced:
                    self._check(document.source)
                if document.notes:
                    notices.add_notes(document)
                if document.id:
                    ids.add(document.id, document.source)
                any_result = True
            yield result
        ids.finish()
        notices.summarise()
        if self._replaced and self.failures and not any_result:
            self.refused = True
            raise InputError(f"No input could be handled, so {self._replaced} is left as it was.")

    def _check(self, source: str) -> None:
        """A source is a path, perhaps followed by a line or a member of an archive."""
        if self._replaced and (name := self._replaced.name) in source:
            path = source[: source.rindex(name) + len(name)]
            if os.path.isfile(path) and self._replaced.samefile(path):  # noqa: PTH113
                self.refused = True
                raise _over_input(self._replaced)


def _holds(given: str, output: Path) -> bool:
    with suppress(OSError, ValueError):
        if given == "-":
            return os.path.samestat(os.fstat(sys.stdin.fileno()), output.stat())
        return output.samefile(given) or Path(given).resolve() in output.resolve().parents
    return False


def _over_input(output: Path) -> UsageError:
    return UsageError(f"{output} is among the inputs, and would be overwritten. Write the results somewhere else.")
