"""The documents together: finding and ordering them, and what is done to a whole batch."""

from dataclasses import dataclass
from typing import Literal

from lexrubric.parallel import slices
from lexrubric.review.database import Database
from lexrubric.review.records import ConflictError, Listing, NotFoundError
from lexrubric.review.store import LISTING, as_listing, not_found
from lexrubric.text.folding import folded

State = Literal["all", "open", "untouched", "worked", "finished", "reviewed", "unreviewed"]
Order = Literal["certainty", "surest", "newest", "oldest", "date", "title", "id"]

_STATES: dict[State, str] = {
    "all": "TRUE",
    "open": "NOT finished",
    "untouched": "changed_by IS NULL",
    "worked": "changed_by IS NOT NULL",
    "finished": "finished",
    "reviewed": "finished AND NOT unreviewed",
    "unreviewed": "unreviewed",
}
_ORDERS: dict[Order, str] = {
    "certainty": "finished, certainty",
    "surest": "finished, certainty DESC",
    "newest": "key DESC",
    "oldest": "key",
    "date": "date DESC",
    "title": "folded(coalesce(nullif(title, ''), id))",
    "id": "folded(coalesce(identifier, citation, id))",
}
_OF_BATCH = "(:batch IS NULL OR batch = :batch)"
_ERASED_AT_ONCE = 50  # so that reviewers never wait long, and the journal fits on a disk that is nearly full


@dataclass(frozen=True)
class View:
    """Which documents, in what order."""

    batch: str | None = None
    state: State = "all"
    order: Order = "certainty"
    words: str = ""  # each is part of the title, id, identifier or date, whatever the case and accents


@dataclass(frozen=True, slots=True)
class Progress:
    batch: str
    total: int
    finished: int
    unreviewed: int


class Queue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def keys(self, view: View) -> list[int]:
        words = folded(view.words).split()
        named = "printf('%s %s %s %s %s', title, id, identifier, citation, date)" if words else "''"
        # SQLite leaves out a LEFT JOIN of which no column is used, so the usual view reads no names.
        query = f"""SELECT key, {named} FROM documents LEFT JOIN names ON document = key
            WHERE {_OF_BATCH} AND {_STATES[view.state]} ORDER BY {_ORDERS[view.order]}, key"""
        with self._database.transaction() as database:
            rows = database.execute(query, {"batch": view.batch}).fetchall()
        return [key for key, names in rows if not words or all(map(folded(names).__contains__, words))]

    def listings(self, keys: list[int]) -> list[Listing]:
        with self._database.transaction() as database:
            rows = [database.execute(f"{LISTING} WHERE key = ?", [key]).fetchone() for key in keys]
        return [as_listing(row) for row in rows if row]

    def progress(self) -> list[Progress]:
        query = "SELECT batch, count(*), sum(finished), sum(unreviewed) FROM documents GROUP BY batch ORDER BY min(key)"
        with self._database.transaction() as database:
            return [Progress(*row) for row in database.execute(query)]

    def untouched_certainties(self, batch: str | None) -> list[float]:
        """Surest first."""
        query = f"SELECT certainty FROM documents WHERE {_OF_BATCH} AND changed_by IS NULL ORDER BY certainty DESC"
        with self._database.transaction() as database:
            return [certainty for (certainty,) in database.execute(query, {"batch": batch})]

    def accept_surest(self, batch: str | None, certainty: float, reviewer: str) -> int:
        """Finish, as unreviewed, the untouched documents that are at least that certain, and count them."""
        query = f"""UPDATE documents SET finished = 1, unreviewed = 1, changed_by = :reviewer, revision = revision + 1
            WHERE {_OF_BATCH} AND changed_by IS NULL AND certainty >= :certainty"""
        with self._database.transaction(writes=True) as database:
            return database.execute(query, {"batch": batch, "certainty": certainty, "reviewer": reviewer}).rowcount

    def put_back_unreviewed(self, batch: str | None) -> int:
        query = f"""UPDATE documents SET finished = 0, unreviewed = 0, changed_by = NULL, revision = revision + 1
            WHERE {_OF_BATCH} AND unreviewed"""
        with self._database.transaction(writes=True) as database:
            return database.execute(query, {"batch": batch}).rowcount

    def move(self, key: int, batch: str) -> None:
        with self._database.transaction(writes=True) as database:
            if not database.execute("UPDATE documents SET batch = ? WHERE key = ?", (batch, key)).rowcount:
                raise not_found(key)

    def rename_batch(self, batch: str, name: str) -> None:
        """Uploads that are filling it follow."""
        with self._database.transaction(writes=True) as database:
            if name != batch and database.execute("SELECT 1 FROM documents WHERE batch = ?", [name]).fetchone():
                raise ConflictError(f"There is a batch {name!r} already. Choose another name.", code="duplicate-batch")
            if not database.execute("UPDATE documents SET batch = ? WHERE batch = ?", (name, batch)).rowcount:
                raise _no_batch(batch)
            database.execute("UPDATE uploads SET batch = ? WHERE batch = ?", (name, batch))

    def erase_batch(self, batch: str) -> None:
        """With its uploads, which go first, so that none refills it."""
        with self._database.transaction(writes=True) as database:
            uploads = database.execute("DELETE FROM uploads WHERE batch = ?", [batch]).rowcount
            rows = database.execute("SELECT key, batch FROM documents WHERE batch = ?", [batch]).fetchall()
        if not rows and not uploads:
            raise _no_batch(batch)
        for some in slices(len(rows), _ERASED_AT_ONCE):
            with self._database.transaction(writes=True) as database:
                database.executemany("DELETE FROM documents WHERE key = ? AND batch = ?", rows[some])


def _no_batch(batch: str) -> NotFoundError:
    return NotFoundError(f"There is no batch {batch!r}. It may have been deleted or renamed.", code="missing-batch")
