"""The index on disk: a SQLite catalogue, and the segment files that it lists.

A change writes its segments under new names first, and then commits one transaction. So a writer that is killed
leaves the index as its last commit had it, with perhaps some unlisted files, which the next writer removes.
"""

import os
import re
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

import orjson

from lexrubric.errors import ModelError, UsageError
from lexrubric.locking import FOLDER_LOCK
from lexrubric.text.analyzer import Analyzer

FORMAT_VERSION = 2
CATALOGUE = "catalogue.sqlite"
UPGRADE = ".upgrade"  # a folder in which an index of an earlier format is built again

_FIRST_LOCK = "writer.lock"  # which the first release left in the folder
_APPLICATION = int.from_bytes(b"lxrb")
_LEFTOVER = re.compile(r"[0-9a-f]{16}\.postings|\.([0-9a-f]{16}\.postings\.\w+|catalogue)\.tmp(-journal)?")
_OF_DOCUMENT = "INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE"
_SINCE_FORMAT_2 = (
    "settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    # `work` is the same for the versions of one document in several languages.
    f"details (key {_OF_DOCUMENT} PRIMARY KEY, work TEXT NOT NULL, lang TEXT, court TEXT, citation TEXT)",
    # What a document is known by, the cases that it cites, what those are known by, and which of them are indexed.
    f"handles (key {_OF_DOCUMENT}, handle INTEGER NOT NULL, PRIMARY KEY (key, handle)) WITHOUT ROWID",
    f"cited (key {_OF_DOCUMENT}, number INTEGER, name TEXT, citations TEXT, start INTEGER, end INTEGER, year INTEGER, "
    "PRIMARY KEY (key, number)) WITHOUT ROWID",
    f"cited_handles (key {_OF_DOCUMENT}, number INTEGER, handle INTEGER, sureness INTEGER, "
    "PRIMARY KEY (key, number, handle)) WITHOUT ROWID",
    "links (key INTEGER, number INTEGER, target INTEGER, PRIMARY KEY (key, number)) WITHOUT ROWID",
)
_SCHEMA = f"""
    PRAGMA application_id = {_APPLICATION};
    PRAGMA user_version = {FORMAT_VERSION};
    BEGIN;
    CREATE TABLE documents (
        key INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL, origin TEXT NOT NULL, checksum TEXT NOT NULL,
        tagged_by TEXT NOT NULL, title TEXT NOT NULL, date TEXT, identifier TEXT,
        words INTEGER NOT NULL, terms INTEGER NOT NULL
    );
    CREATE INDEX documents_by_id ON documents (id);
    CREATE TABLE texts (key INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE, text BLOB NOT NULL);
    CREATE TABLE tags (key {_OF_DOCUMENT}, kind TEXT NOT NULL, value TEXT NOT NULL, label TEXT NOT NULL);
    CREATE INDEX tags_by_key ON tags (key);
    CREATE INDEX tags_by_value ON tags (kind, value);
    CREATE TABLE segments (name TEXT PRIMARY KEY, size INTEGER NOT NULL, first_key INTEGER NOT NULL);
    {"".join(f"CREATE TABLE {table};" for table in _SINCE_FORMAT_2)}
    CREATE INDEX documents_by_handle ON handles (handle);
    CREATE INDEX cited_by_handle ON cited_handles (handle);
    COMMIT;
"""

Kind = Literal["catchphrase", "concept", "area"]


class Tag(NamedTuple):
    kind: Kind
    value: str  # what is compared: a concept's or an area's id, or a catchphrase in its plain form
    label: str


class Listed(NamedTuple):
    """A segment. It holds the documents from `first_key` up to the next segment's."""

    name: str
    size: int
    first_key: int


@contextmanager
def catalogue(folder: Path) -> Iterator[sqlite3.Connection]:
    """A connection for one short transaction, so that readers and a writer hardly wait for each other."""
    path = folder / CATALOGUE
    if not path.is_file():
        if folder.is_dir() and any(folder.glob("*.postings")):
            raise damaged(folder, f"{CATALOGUE} is missing")
        raise ModelError(
            f"There is no index at {folder}. Build one with `lexrubric index CORPUS --output {folder}`.",
            code="no-index",
        )
    with reporting_damage(folder), closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as database:
        # secure_delete overwrites what is removed, which would otherwise stay in the file's free pages.
        database.executescript("PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY; BEGIN")
        if database.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION:
            raise ValueError(f"{CATALOGUE} is not a catalogue of lexrubric's")
        if (version := database.execute("PRAGMA user_version").fetchone()[0]) > FORMAT_VERSION:
            raise ModelError(
                f"{folder} has index format {version}, and this lexrubric reads up to {FORMAT_VERSION}. "
                "Upgrade lexrubric.",
                code="newer-format",
            )
        for table in _SINCE_FORMAT_2 if version < 2 else ():  # empty ones, so that the same queries serve
            database.execute(f"CREATE TEMP TABLE {table}")
        yield database
        database.commit()


@contextmanager
def reporting_damage(folder: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, ValueError, zlib.error, FileNotFoundError) as error:
        name = getattr(error, "sqlite_errorname", "")
        if name.startswith(("SQLITE_BUSY", "SQLITE_FULL", "SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_IOERR")):
            raise unusable(folder, error) from error
        cause = f"{Path(error.filename).name} is missing" if isinstance(error, FileNotFoundError) else error
        raise damaged(folder, cause) from error
    except OSError as error:
        raise unusable(folder, error.strerror) from error


def damaged(folder: Path, cause: object) -> ModelError:
    return ModelError(
        f"The index at {folder} is damaged ({cause}). Restore a copy, or build it in a new folder.", code="damaged"
    )


def unusable(folder: Path, cause: object) -> ModelError:
    return ModelError(
        f"Cannot use the index at {folder}: {cause}. Check the disk's space and the permissions.", code="unwritable"
    )


def format_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def analyzer_of(database: sqlite3.Connection) -> Analyzer:
    """What the index has read its documents with, and so must read every query with."""
    row = database.execute("SELECT value FROM settings WHERE name = 'analyzer'").fetchone()
    return _analyzer(row and row[0])


@lru_cache(maxsize=4)
def _analyzer(settings: str | None) -> Analyzer:
    return Analyzer.from_settings(None if settings is None else orjson.loads(settings))


def scrub(folder: Path) -> None:
    """Write the catalogue afresh. SQLite wipes a row that is removed, but not the copies left by moving it earlier."""
    with reporting_damage(folder), closing(sqlite3.connect(folder / CATALOGUE, timeout=60)) as database:
        database.executescript("PRAGMA secure_delete = ON; VACUUM")


def listed_segments(database: sqlite3.Connection) -> list[Listed]:
    return [Listed(*row) for row in database.execute("SELECT * FROM segments ORDER BY first_key")]


def new_segment_name() -> str:
    return f"{os.urandom(8).hex()}.postings"


def pack_text(text: str) -> bytes:
    return zlib.compress(text.encode("utf-8", "surrogatepass"), 1)


def unpack_text(packed: bytes) -> str:
    return zlib.decompress(packed).decode("utf-8", "surrogatepass")


def check_destination(folder: Path) -> None:
    """Refuse a folder that holds something other than an index, or the remains of a first run that was killed."""
    if folder.is_file():
        raise UsageError(f"{folder} is a file. An index is a folder: choose another name.", code="folder-in-use")
    if not folder.is_dir() or (folder / CATALOGUE).is_file():
        return
    if any(folder.glob("*.postings")):
        raise damaged(folder, f"{CATALOGUE} is missing")
    if any(entry.name != _FIRST_LOCK and not entry.name.startswith(".") for entry in folder.iterdir()):
        raise UsageError(
            f"{folder} holds other files and is not an index. Choose an empty or new folder.", code="folder-in-use"
        )


def create_catalogue(folder: Path) -> None:
    """Built under another name, so that an empty catalogue can only be a damaged one."""
    remove_leftovers(folder, [])
    partial = folder / ".catalogue.tmp"
    with suppress(PermissionError):  # someone else's folder, in which the files are still private
        folder.chmod(0o700)  # an index holds whole judgments
    partial.touch(0o600)
    with closing(sqlite3.connect(partial)) as database, database:
        database.executescript(_SCHEMA)
        analyzer = orjson.dumps(Analyzer.current().to_settings()).decode()
        database.execute("INSERT INTO settings VALUES ('analyzer', ?)", [analyzer])
    partial.replace(folder / CATALOGUE)


def is_own_file(name: str) -> bool:
    return name in (CATALOGUE, f"{CATALOGUE}-journal", _FIRST_LOCK, FOLDER_LOCK) or bool(_LEFTOVER.fullmatch(name))


def remove_leftovers(folder: Path, segments: list[Listed]) -> None:
    names = {segment.name for segment in segments}
    for entry in folder.iterdir():
        if _LEFTOVER.fullmatch(entry.name) and entry.name not in names:
            with suppress(PermissionError):  # Windows keeps a file that a reader has mapped; a later run removes it
                entry.unlink()
