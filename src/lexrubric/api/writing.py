"""Writing results, and telling the user what went wrong on the way."""

import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from lexrubric import writers
from lexrubric.document import Document, Failure, Result
from lexrubric.errors import InputError, UsageError
from lexrubric.messages import log
from lexrubric.writers.escaping import one_line

_SHOWN = 10  # notes of one sort; the rest are counted


def write(
    results: Result | Iterable[Result | Failure],
    output: str | os.PathLike[str] | BinaryIO | None = None,
    *,
    format: str | None = None,
    kind: writers.Kind | None = None,
    inputs: Sequence[str | os.PathLike[str]] = (),
) -> int:
    """Write results to a file, a binary stream or standard output, and return the number of failures among them.

    Without `format`, the file's suffix decides. A file is written whole or not at all, and never over the source
    of a result or one of `inputs`. Failures, notes and repeated ids are logged.
    """
    target = Path(output) if isinstance(output, str | os.PathLike) else output
    existing = target if isinstance(target, Path) and os.path.isfile(target) else None  # noqa: PTH113
    if existing and any(_holds(os.fspath(given), existing) for given in inputs):
        raise _over_input(existing)
    watch = _Watch(existing)
    writers.write(watch.over([results] if isinstance(results, Result) else results), target, format=format, kind=kind)
    return watch.failures


class Notices:
    """Logs the first few messages of each sort, and at the end says how many more there were."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def add(self, sort: str, document: Document, message: str) -> None:
        self._counts[sort] += 1
        if self._counts[sort] <= _SHOWN:
            log.warning("%s", one_line(f"{document.source or document.id}: {message}"))

    def add_notes(self, document: Document) -> None:
        for note in document.notes:
            self.add("notes", document, note)

    def summarise(self) -> None:
        for sort, count in self._counts.items():
            if count > _SHOWN:
                log.warning("... and %d more %s.", count - _SHOWN, sort)


def noting(documents: Iterable[Document | Failure]) -> Iterator[Document | Failure]:
    """Log the documents' notes as they pass, for work that writes no results."""
    notices = Notices()
    for document in documents:
        if isinstance(document, Document) and document.notes:
            notices.add_notes(document)
        yield document
    notices.summarise()


class _Watch:
    def __init__(self, replaced: Path | None) -> None:
        self.failures = 0
        self._replaced = replaced

    def over(self, results: Iterable[Result | Failure]) -> Iterator[Result | Failure]:
        notices, ids = Notices(), set[int]()  # hashes, since a corpus may have millions of long ids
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
                if hash(document.id) in ids and document.id:
                    message = f"an earlier input has the same id, {document.id!r}. Both are written; rename one."
                    notices.add("repeated ids", document, message)
                ids.add(hash(document.id))
            yield result
        notices.summarise()
        if self._replaced and self.failures and not ids:
            raise InputError(f"No input could be handled, so {self._replaced} is left as it was.")

    def _check(self, source: str) -> None:
        """A source is a path, perhaps followed by a line or a member of an archive."""
        if self._replaced and (name := self._replaced.name) in source:
            path = source[: source.rindex(name) + len(name)]
            if os.path.isfile(path) and self._replaced.samefile(path):  # noqa: PTH113
                raise _over_input(self._replaced)


def _holds(given: str, output: Path) -> bool:
    with suppress(OSError, ValueError):
        if given == "-":
            return os.path.samestat(os.fstat(sys.stdin.fileno()), output.stat())
        return output.samefile(given) or Path(given).resolve() in output.resolve().parents
    return False


def _over_input(output: Path) -> UsageError:
    return UsageError(f"{output} is among the inputs, and would be overwritten. Write the results somewhere else.")
