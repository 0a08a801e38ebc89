"""Telling the user of notes and failures, without a flood."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from lexrubric.document import Document, Failure
from lexrubric.messages import log
from lexrubric.writers.escaping import one_line

_SHOWN = 10  # of one sort; the rest are counted


class Notices:
    """Logs the first few messages of each sort, and at the end says how many more there were."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()

    def add(self, sort: str, place: str, message: str) -> None:
        self._counts[sort] += 1
        if self._counts[sort] <= _SHOWN:
            log.warning("%s", one_line(f"{place}: {message}"))

    def add_notes(self, document: Document) -> None:
        for note in document.notes:
            self.add("notes", document.source or document.id, note)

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


def log_failure(failure: Failure) -> None:
    """With its code at the end, for programs that have only standard error to go by."""
    log.error("%s [%s]", one_line(str(failure)), failure.code)


def report_failures(failures: Sequence[Failure]) -> None:
    for failure in failures[:_SHOWN]:
        log_failure(failure)
    if failures:
        log.error(f"{len(failures)} of the inputs could not be used, and are left out.")
