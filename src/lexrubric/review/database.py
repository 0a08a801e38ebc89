"""The SQLite file: opening it, bringing it up to date, and its transactions."""

import hashlib
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

import orjson

from lexrubric.review.records import StorageError
from lexrubric.review.schema import MIGRATIONS
from lexrubric.text.folding import folded
from lexrubric.writers.links import celex_of

FILE_NAME = "review.sqlite"
_APPLICATION_ID = int.from_bytes(b"lxrv")
# The rollback journal stays: a write-ahead log would be a second file with deleted text in it.
_SETTINGS = (
    "page_size = 1024",  # of a new file; small, since most rows hold a page of filler
    "synchronous = EXTRA",
    "foreign_keys = ON",
    "secure_delete = ON",
    "temp_store = MEMORY",
)
_UNWRITABLE = "unwritable", "Check the disk's free space and the folder's permissions."
_DAMAGED = "damaged", "Restore the file from a backup."
_REMEDIES = {
    sqlite3.SQLITE_BUSY: ("locked", "Another program is writing to it. Try again."),
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _DAMAGED,
}


class Database:
    """One connection that threads take in turn. Other processes may open the same file; SQLite admits one writer."""

    def __init__(self, path: Path, migrations: Sequence[Sequence[str]] = MIGRATIONS) -> None:
        self.path = path
        self._turn = threading.Lock()
        if path.parent.is_file():
            raise StorageError(f"{path.parent} is a file.", "Give a folder with --data.", code="bad-option")
        with self._explained():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
            self._connection = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
        for function in (digest, celex_of, folded):
            self._connection.create_function(function.__name__, 1, function, deterministic=True)
        try:
            with self._explained():
                for setting in _SETTINGS:
                    self._connection.execute(f"PRAGMA {setting}")
            self._migrate(migrations)
        except StorageError:
            self.close()
            raise

    @contextmanager
    def transaction(self, *, writes: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on disk when the block ends."""
        with self._turn, self._explained(), self._connection:
            self._connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield self._connection

    def close(self) -> None:
        with self._turn:
            self._connection.close()

    def _migrate(self, migrations: Sequence[Sequence[str]]) -> None:
        with self.transaction(writes=True) as connection:
            owner, version, tables = connection.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            if tables and owner != _APPLICATION_ID:
                cause = f"{self.path} is another program's database."
                raise StorageError(cause, "Choose another folder with --data.", code="bad-option")
            if version > len(migrations):
                raise StorageError(
                    f"{self.path} has schema version {version}, and this lexrubric reads up to {len(migrations)}. "
                    "Upgrade lexrubric.",
                    code="newer-format",
                )
            if version < len(migrations):
                for step in migrations[version:]:
                    for statement in step:
                        connection.execute(statement)
                connection.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {len(migrations)}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.DatabaseError) as error:
            cause = getattr(error, "strerror", None) or error
            code, remedy = _REMEDIES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _UNWRITABLE)
            raise StorageError(f"Cannot use {self.path}: {cause}. {remedy}", code=code) from error


def as_json(value: object) -> str:
    return orjson.dumps(value).decode()


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
