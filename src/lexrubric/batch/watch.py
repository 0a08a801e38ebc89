"""Watching outcomes on their way to the output."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from lexrubric.batch.ids import SeenIds
from lexrubric.batch.notices import Notices, log_failure
from lexrubric.document import Failure, Result, Source
from lexrubric.errors import InputError
from lexrubric.protected import overwrites_input


class Watch:
    """Logs failures, notes and repeated ids, and stops a run that would do harm by replacing the file `replaced`."""

    def __init__(self, replaced: Path | None = None) -> None:
        self.failures = 0
        self.refused = False  # the run was stopped here, so there is nothing to resume
        self._replaced = replaced
        self._last_checked = ""

    def over(self, outcomes: Iterable[Result | Failure]) -> Iterator[Result | Failure]:
        notices, any_result = Notices(), False

        def repeated(id: str, source: str) -> None:
            message = f"an earlier input has the same id, {id!r}. Both are written; rename one."
            notices.add("repeated ids", source or id, message)

        ids = SeenIds(repeated)
        for outcome in outcomes:
            if isinstance(outcome, Failure):
                self._check(outcome.source)
                self.failures += 1
                log_failure(outcome)
            else:
                document = outcome.document
                self._check(document.source)
                if document.notes:
                    notices.add_notes(document)
                if document.id:
                    ids.add(document.id, document.source)
                any_result = True
            yield outcome
        ids.finish()
        notices.summarise()
        if self._replaced and self.failures and not any_result:
            self.refused = True
            raise InputError(f"No input could be handled, so {self._replaced} is left as it was.", code="all-failed")

    def _check(self, source: str) -> None:
        """Patterns, links and a sheet's paths name files that are known only once they are read."""
        if self._replaced is None:
            return
        parts = Source.of(source)
        if (file := parts.file or parts.name) != self._last_checked:
            self._last_checked = file
            with suppress(OSError, ValueError):
                self.refused = os.path.samefile(file, self._replaced)  # noqa: PTH121
            if self.refused:
                raise overwrites_input(self._replaced)
