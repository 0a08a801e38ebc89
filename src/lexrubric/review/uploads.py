"""The record of each upload: how far it has got, and what became of its files. It outlasts the page and the service."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import orjson

from lexrubric.document import Failure
from lexrubric.review.database import Database, as_json, now
from lexrubric.review.records import Added, Arrival, ConflictError, Listing, NotFoundError
from lexrubric.review.schema import FILLER
from lexrubric.review.store import LISTING, as_listing, insert

State = Literal["running", "done", "cancelled", "interrupted"]

_UPLOAD = """SELECT *, (SELECT count(*) FROM upload_files WHERE upload = number),
    (SELECT name FROM upload_files WHERE upload = number ORDER BY place) FROM uploads"""
_NOT_FINISHED = "was not added in full, since the upload was {}. Add it again; nothing is added twice."
_NOT_SENT = "did not reach the service. Add it again."


@dataclass(frozen=True, slots=True)
class Upload:
    number: int
    batch: str
    lang: str | None
    started: str
    state: State
    files: int
    found: int  # documents and failures in the files that have been read so far
    added: int
    known: int  # in the queue already
    failed: int
    first_key: int | None  # of the first of its documents that is in its batch
    files_left: int
    current_file: str | None


@dataclass(frozen=True, slots=True)
class Report:
    upload: Upload
    failures: list[Failure]
    elsewhere: list[Listing]  # the documents that were in another batch already


class Uploads:
    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(self, names: Sequence[str], batch: str, lang: str | None) -> Upload:
        """The files are named first, so that the report can list those that never came."""
        with self._database.transaction(writes=True) as database:
            query = "INSERT INTO uploads (batch, lang, started, files) VALUES (?, ?, ?, ?)"
            number = database.execute(query, (batch, lang, now(), len(names))).lastrowid or 0
            files = [(number, place, name) for place, name in enumerate(names)]
            database.executemany(f"INSERT INTO upload_files VALUES (?, ?, 0, {FILLER}, ?)", files)
            return _upload(database, number)

    def all(self) -> list[Upload]:
        """The latest first."""
        with self._database.transaction() as database:
            return [Upload(*row) for row in database.execute(f"{_UPLOAD} ORDER BY number DESC")]

    def report(self, number: int) -> Report:
        failures = "SELECT failure FROM upload_failures WHERE upload = ? ORDER BY rowid"
        copies = f"{LISTING} WHERE key IN (SELECT document FROM upload_copies WHERE upload = ?)"
        with self._database.transaction() as database:
            return Report(
                _upload(database, number),
                [Failure(**orjson.loads(failure)) for (failure,) in database.execute(failures, [number])],
                [*map(as_listing, database.execute(copies, [number]))],
            )

    def arrived(self, number: int, place: int) -> tuple[Upload, str | None]:
        """The upload, and the name of the file at that place. The name is None if the file has come before."""
        with self._database.transaction(writes=True) as database:
            upload, which = _running(database, number), "upload = ? AND place = ? AND NOT arrived"
            row = database.execute(f"SELECT name FROM upload_files WHERE {which}", (number, place)).fetchone()
            database.execute(f"UPDATE upload_files SET arrived = 1 WHERE {which}", (number, place))
            return upload, row[0] if row else None

    def found(self, number: int, count: int) -> None:
        with self._database.transaction(writes=True) as database:
            _running(database, number)
            database.execute("UPDATE uploads SET found = found + ? WHERE number = ?", (count, number))

    def add(self, number: int, entries: Sequence[Arrival | Added | Failure]) -> list[Added | Failure]:
        """Queue the arrivals and count every entry, in one step, so that the report is right whenever it stops."""
        with self._database.transaction(writes=True) as database:
            batch = _running(database, number).batch
            outcomes = insert(database, entries, batch)
            queued = [one for one in outcomes if isinstance(one, Added)]
            added, first = sum(one.new for one in queued), next((one.key for one in queued if one.batch == batch), None)
            database.execute(
                "UPDATE uploads SET added = added + ?, known = known + ?, first_key = coalesce(first_key, ?) "
                "WHERE number = ?",
                (added, len(queued) - added, first, number),
            )
            database.executemany(
                "INSERT OR IGNORE INTO upload_copies SELECT key, ? FROM documents WHERE key = ?",
                [(number, one.key) for one in queued if one.batch != batch],
            )
            _fail(database, number, [one for one in outcomes if isinstance(one, Failure)])
            return outcomes

    def finish_file(self, number: int, place: int, failure: Failure | None = None) -> None:
        with self._database.transaction(writes=True) as database:
            if database.execute("DELETE FROM upload_files WHERE upload = ? AND place = ?", (number, place)).rowcount:
                _fail(database, number, [failure] if failure else [])
                _settle(database, number)

    def give_up_unsent(self, number: int) -> None:
        """No more files will come. Those that did are still added."""
        with self._database.transaction(writes=True) as database:
            _drop_files(database, number, "NOT arrived", _NOT_SENT, "not-sent")
            _settle(database, number)

    def stop(self, number: int, state: Literal["cancelled", "interrupted"]) -> None:
        with self._database.transaction(writes=True) as database:
            if _upload(database, number).state == "running":
                _drop_files(database, number, "TRUE", _NOT_FINISHED.format(state), "not-finished")
                database.execute("UPDATE uploads SET state = ? WHERE number = ?", (state, number))

    def forget(self, number: int) -> None:
        """Remove the report, and end the upload. The documents stay."""
        with self._database.transaction(writes=True) as database:
            _upload(database, number)
            database.execute("DELETE FROM uploads WHERE number = ?", [number])


def _upload(database: sqlite3.Connection, number: int) -> Upload:
    row: Any = database.execute(f"{_UPLOAD} WHERE number = ?", [number]).fetchone()
    if row is None:
        raise NotFoundError(f"There is no upload {number}. Its batch may have been deleted.", code="missing-upload")
    return Upload(*row)


def _running(database: sqlite3.Connection, number: int) -> Upload:
    if (upload := _upload(database, number)).state != "running":
        raise ConflictError(f"That upload is {upload.state}. Add the files again.", code="upload-ended")
    return upload


def _fail(database: sqlite3.Connection, number: int, failures: Sequence[Failure]) -> None:
    rows = [(number, as_json(failure)) for failure in failures]
    database.executemany(f"INSERT INTO upload_failures VALUES (?, {FILLER}, ?)", rows)
    database.execute("UPDATE uploads SET failed = failed + ? WHERE number = ?", (len(rows), number))


def _drop_files(database: sqlite3.Connection, number: int, condition: str, cause: str, code: str) -> None:
    which = f"FROM upload_files WHERE upload = ? AND {condition}"
    names = database.execute(f"SELECT name {which} ORDER BY place", [number])
    _fail(database, number, [Failure(name, name, cause, code) for (name,) in names])
    database.execute(f"DELETE {which}", [number])


def _settle(database: sqlite3.Connection, number: int) -> None:
    if (upload := _upload(database, number)).state == "running" and not upload.files_left:
        database.execute("UPDATE uploads SET state = 'done' WHERE number = ?", [number])
