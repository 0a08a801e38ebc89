"""An index that is open for searching. It follows the changes that a writer commits."""

import sqlite3
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexrubric.document import Document
from lexrubric.precedents.catalogue import Kind, Listed, Tag, catalogue, listed_segments, storable, unpack_text
from lexrubric.precedents.postings import LAST_KEY, Segment, open_segment


@dataclass(frozen=True)
class Snapshot:
    """The index at one commit. Arrays have one item for each document, in the order of `keys`."""

    listed: list[Listed]
    segments: list[Segment]
    keys: np.ndarray
    positions: np.ndarray  # of each key in `keys`, or -1
    words: np.ndarray
    terms: np.ndarray
    years: np.ndarray  # 0 where unknown


class Case(NamedTuple):
    document: Document
    catchphrases: list[Tag]


class Index:
    """Opening reads a few numbers for each document, and maps the postings. One may be shared among threads."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        with catalogue(folder) as database:
            self._snapshot = self._read(database)

    def __len__(self) -> int:
        return len(self.snapshot().keys)

    def __repr__(self) -> str:
        return f"Index({str(self.folder)!r})"

    @property
    def name(self) -> str:
        return f"index {self.folder.name}"

    def snapshot(self) -> Snapshot:
        """Every commit renames a segment, so their list tells whether anything has changed."""
        with catalogue(self.folder) as database:
            if listed_segments(database) != self._snapshot.listed:
                self._snapshot = self._read(database)
            return self._snapshot

    def ids(self) -> list[str]:
        with catalogue(self.folder) as database:
            return [id for (id,) in database.execute("SELECT id FROM documents ORDER BY key")]

    def document(self, id: str) -> Document | None:
        """An indexed document, with the text that a match's passage points into."""
        keys = self.keys_where("id", id)
        return next((case.document for case in self.cases(keys, with_text=True).values()), None)

    def keys_where(self, column: str, value: str) -> list[int]:
        with catalogue(self.folder) as database:
            rows = database.execute(f"SELECT key FROM documents WHERE {column} = ?", [storable(value)])
            return [key for (key,) in rows]

    def keys_tagged(self, kind: Kind, values: Collection[str]) -> list[int]:
        with catalogue(self.folder) as database:
            query = "SELECT key FROM tags WHERE kind = ? AND value = ?"
            return [key for value in values for (key,) in database.execute(query, [kind, storable(value)])]

    def tags(self, kind: Kind) -> dict[str, str]:
        """Every value of that kind in the index, with a label of it."""
        with catalogue(self.folder) as database:
            return dict(database.execute("SELECT value, label FROM tags WHERE kind = ? GROUP BY value", [kind]))

    def values_holding(self, kind: Kind, part: str) -> list[str]:
        with catalogue(self.folder) as database:
            rows = database.execute("SELECT DISTINCT value FROM tags WHERE kind = ? AND instr(value, ?)", [kind, part])
            return [value for (value,) in rows]

    def count_untagged(self, kind: Kind) -> int:
        with catalogue(self.folder) as database:
            # The plus makes SQLite look a document's few tags up by its key, rather than all tags by their kind.
            tagged = "SELECT 1 FROM tags WHERE tags.key = documents.key AND +kind = ?"
            return database.execute(f"SELECT count(*) FROM documents WHERE NOT EXISTS ({tagged})", [kind]).fetchone()[0]

    def has_tags(self, kind: Kind) -> bool:
        with catalogue(self.folder) as database:
            return database.execute("SELECT 1 FROM tags WHERE kind = ?", [kind]).fetchone() is not None

    def cases(self, keys: Iterable[int], *, with_text: bool) -> dict[int, Case]:
        """A document that was removed since the snapshot is left out."""
        cases = {}
        with catalogue(self.folder) as database:
            for key in keys:
                row = database.execute("SELECT id, title, date, identifier FROM documents WHERE key = ?", [key])
                for id, title, date, identifier in row.fetchall():
                    text, tags = _contents(database, key) if with_text else ("", [])
                    cases[key] = Case(Document(text, title, id, date=date, identifier=identifier), tags)
        return cases

    def _read(self, database: sqlite3.Connection) -> Snapshot:
        listed = listed_segments(database)
        segments = [open_segment(self.folder / segment.name, segment.size) for segment in listed]
        numbers = (f"CAST(coalesce({name}, 0) AS INTEGER)" for name in ("words", "terms", "substr(date, 1, 4)"))
        rows = database.execute(f"SELECT key, {', '.join(numbers)} FROM documents ORDER BY key").fetchall()
        keys, words, terms, years = np.array(rows, np.int64).reshape(-1, 4).T.copy()
        if not np.all((keys > 0) & (keys <= LAST_KEY)):
            raise ValueError("a document's key is out of range")
        positions = np.full(keys.max(initial=0) + 1, -1, np.int32)
        positions[keys] = np.arange(len(keys))
        return Snapshot(listed, segments, keys, positions, words, terms, years)


def _contents(database: sqlite3.Connection, key: int) -> tuple[str, list[Tag]]:
    (packed,) = database.execute("SELECT text FROM texts WHERE key = ?", [key]).fetchone() or (b"",)
    query = "SELECT kind, value, label FROM tags WHERE key = ? AND +kind = 'catchphrase' ORDER BY rowid"
    return unpack_text(packed), [Tag(*row) for row in database.execute(query, [key])]
