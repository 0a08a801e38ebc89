"""The work that a batch has done so far, kept in a folder beside its output until the output is whole.

The journal has a line for each outcome, and the draft is the output as far as it is written. A draft of plain JSON
Lines is continued, so its journal needs no results. Any other draft is written again from the journal.
"""

import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO, Literal

import orjson

from lexrubric.batch.stream import Description
from lexrubric.batch.values import from_line, to_line, with_text
from lexrubric.document import Failure, Result
from lexrubric.errors import LexrubricError, UsageError
from lexrubric.locking import writing_file
from lexrubric.messages import log
from lexrubric.readers.sources.members import PARTIAL_SUFFIX
from lexrubric.writers.destination import unwritable
from lexrubric.writers.formats import kind_of
from lexrubric.writers.jsonl import Encoded, has_line, names_only

FORMAT_VERSION = 2
_FLUSH_SECONDS = 0.2

Kept = Literal["names", "results", "results and text"]
"""How much of each result the journal holds."""


class PartialWork:
    """A context in which the folder exists and is this run's alone.

    The folder stays only if a run stops with work done. Without a `description`, the run cannot be resumed, and keeps
    no journal.
    """

    def __init__(self, output: Path, description: Description | None, kept: Kept) -> None:
        self.folder = output.with_name(output.name + PARTIAL_SUFFIX)
        self.draft = self.folder / "draft"
        self.done = 0
        self._output, self._kept = output, kept
        self._journal, self._run = self.folder / "journal.jsonl", self.folder / "run.json"
        self._resumable = description is not None
        self._description = orjson.loads(orjson.dumps({"format": FORMAT_VERSION, **(description or {})}))
        self._held = ExitStack()

    def __enter__(self) -> "PartialWork":
        try:
            # Private, since the output may be. On Windows the finished file would inherit that, so not there.
            self.folder.mkdir(0o700 if os.name == "posix" else 0o777, exist_ok=True)
            self._held.enter_context(writing_file(self.draft))
        except UsageError as error:
            if error.code != "locked":
                raise
            raise UsageError(
                f"Another run is writing {self._output}. Wait, or choose another output.", code="locked"
            ) from error
        except OSError as error:
            raise UsageError(unwritable(self._output, error), code="unwritable") from error
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self._held.close()
        if error is None or not self._run.exists():
            shutil.rmtree(self.folder, ignore_errors=True)
        elif self.done:
            log.warning(f"Stopped after document {self.done:,}. The work is in {self.folder}. Go on with --resume.")

    def recover(self) -> None:
        """Take up the earlier run's work, as far as it reached the disk whole."""
        try:
            earlier = orjson.loads(self._run.read_bytes())
            changed = [name for name in self._description if earlier.get(name) != self._description[name]]
            if changed:
                what = "version of lexrubric" if "format" in changed else " and the ".join(changed)
                raise UsageError(
                    f"Cannot resume: the {what} changed since {self.folder} was written.",
                    "Undo the change, or leave out --resume to start again.",
                    code="changed-since",
                )
            self.done = self._trim()
        except FileNotFoundError:
            log.info(f"There is no partial work for {self._output}, so this run starts at the beginning.")
        except (OSError, ValueError, AttributeError) as error:
            raise UsageError(
                f"{self.folder} cannot be read ({error}).", "Leave out --resume to start again.", code="damaged"
            ) from error

    def begin(self) -> None:
        """Start from nothing, in place of any earlier work."""
        try:
            if self._run.exists():
                log.info(f"Starting again, in place of the partial work in {self.folder}.")
            self.discard()
            self.draft.write_bytes(b"")
            if self._resumable:
                self._journal.write_bytes(b"")
                self._run.write_bytes(orjson.dumps(self._description))
        except OSError as error:
            raise LexrubricError(unwritable(self._output, error), code="unwritable") from error

    def discard(self) -> None:
        """Nothing is to be resumed, however this run ends."""
        self._run.unlink(missing_ok=True)

    def outcomes(self, new: Iterable[Result | Failure]) -> Iterator[Result | Failure]:
        """Those that were recovered, and then the new ones, each of which is recorded as it passes."""
        if not self._resumable:
            yield from new
            return
        with self._journal.open("rb") as earlier:
            yield from map(from_line, islice(earlier, self.done))
        journal = self._journal.open("ab", 1 << 16)
        self._held.callback(_close_quietly, journal)
        due = 0.0
        for outcome in new:
            journal.write(to_line(self._to_keep(outcome) if isinstance(outcome, Result) else outcome))
            self.done += 1
            if (now := time.monotonic()) > due:
                journal.flush()
                due = now + _FLUSH_SECONDS
            yield outcome

    def _to_keep(self, result: Result) -> Result | Failure:
        if self._kept == "names":
            return Result(result.document if isinstance(result, Encoded) else names_only(result.document))
        if self._kept == "results" and kind_of(result) in ("concepts", "matches", "audit"):  # the others quote it
            return with_text(result, "")
        return result

    def _trim(self) -> int:
        """Cut both files after the last outcome that each holds whole, and return the number of outcomes."""
        done = journal_size = draft_size = 0
        with self._journal.open("r+b") as journal, self.draft.open("r+b") as draft:
            with suppress(ValueError, KeyError, TypeError):
                for line in journal:
                    if has_line(from_line(_whole(line))) and self._kept == "names":
                        orjson.loads(written := _whole(draft.readline()))
                        draft_size += len(written)
                    done, journal_size = done + 1, journal_size + len(line)
            journal.truncate(journal_size)
            draft.truncate(draft_size)
        return done


def _whole(line: bytes) -> bytes:
    if not line.endswith(b"\n"):
        raise ValueError("cut short")
    return line


def _close_quietly(journal: BinaryIO) -> None:
    with suppress(OSError):  # a full disk has been reported already
        journal.close()
