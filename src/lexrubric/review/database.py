"""The SQLite file: its schema, its migrations and its transactions."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from lexrubric.review.records import StorageError

_APPLICATION_ID = int.from_bytes(b"lxrv")

# Step n takes a database from version n to n + 1. To change the schema, add a step; never edit a released one.
MIGRATIONS: Sequence[Sequence[str]] = (
    (
        """CREATE TABLE documents (
            key INTEGER PRIMARY KEY AUTOINCREMENT,
            fingerprint TEXT NOT NULL UNIQUE,
            id TEXT NOT NULL,
            title TEXT NOT NULL,
            lang TEXT NOT NULL,
            batch TEXT NOT NULL,
            certainty REAL NOT NULL,
            cutoff REAL NOT NULL,
            finished INTEGER NOT NULL DEFAULT 0,
            revision INTEGER NOT NULL DEFAULT 0,
            changed_by TEXT
        )""",
        "CREATE INDEX queue ON documents (finished, certainty, key, batch)",
        """CREATE TABLE contents (
            document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
            date TEXT,
            identifier TEXT,
            notes TEXT NOT NULL,
            suggestions TEXT NOT NULL,
            text TEXT NOT NULL
        )""",
        """CREATE TABLE decisions (
            number INTEGER PRIMARY KEY,
            document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
            item TEXT NOT NULL,
            verdict TEXT CHECK (verdict IN ('accepted', 'rejected')),
            reviewer TEXT NOT NULL,
            at TEXT NOT NULL
        )""",
        "CREATE INDEX history ON decisions (document, number)",
    ),
)


class Database:
    """One connection that threads take in turn. Other processes may open the same file."""

    def __init__(self, path: Path, migrations: Sequence[Sequence[str]] = MIGRATIONS) -> None:
        self.path = path
        self._turn = threading.Lock()
        if path.parent.is_file():
            raise StorageError(f"{path.parent} is a file. Give a folder with --data.")
        with self._explained():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
            self._connection = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
        try:
            with self._explained():
                # The rollback journal stays: a write-ahead log would be a second file with deleted text in it.
                for setting in ("synchronous = EXTRA", "foreign_keys = ON", "secure_delete = ON"):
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

    def rewrite(self) -> None:
        """`secure_delete` blanks a deleted row, but not the copies left behind when it moved between pages."""
        with self._turn, self._explained():
            self._connection.execute("VACUUM")

    def close(self) -> None:
        with self._turn:
            self._connection.close()

    def _migrate(self, migrations: Sequence[Sequence[str]]) -> None:
        with self.transaction(writes=True) as connection:
            owner, version, tables = connection.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            if tables and owner != _APPLICATION_ID:
                raise StorageError(f"{self.path} is another program's database. Choose another folder with --data.")
            if version > len(migrations):
                raise StorageError(
                    f"{self.path} has schema version {version}, and this lexrubric reads up to {len(migrations)}. "
                    "Upgrade lexrubric."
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
            raise StorageError(
                f"Cannot use {self.path}: {cause}. Check the disk's free space and the folder's permissions, "
                "or restore the file from a backup."
            ) from error
