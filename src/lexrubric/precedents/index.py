"""An index that is open for searching. It follows the changes that a writer commits."""

import sqlite3
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexrubric.document import Document
from lexrubric.precedents.catalogue import (
    CATALOGUE,
    Kind,
    Listed,
    Tag,
    analyzer_of,
    catalogue,
    listed_segments,
    unpack_text,
)
from lexrubric.precedents.postings import LAST_KEY, Segment, open_segment
from lexrubric.protected import protect
from lexrubric.readers.origin import storable
from lexrubric.text.analyzer import Analyzer

DOCUMENTS = "documents LEFT JOIN details USING (key)"


@dataclass(frozen=True)
class Snapshot:
    """The index at one commit. Arrays have one item for each document, in the order of `keys`."""

    analyzer: Analyzer
    listed: list[Listed]
    segments: list[Segment]
    keys: np.ndarray
    positions: np.ndarray  # of each key in `keys`, or -1
    words: np.ndarray
    terms: np.ndarray
    years: np.ndarray  # 0 where unknown
    languages: np.ndarray  # "" where unknown
    works: np.ndarray  # a number that the versions of one document share
    links: np.ndarray  # two rows: the work that cites, and the one cited

    def times_cited(self) -> np.ndarray:
        return np.bincount(self.links[1], minlength=len(self.works))[self.works]


class Stored(NamedTuple):
    document: Document
    catchphrases: list[Tag]


class Index:
    """Opening reads a few numbers for each document, and maps the postings. One may be shared among threads."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        protect(folder)
        with catalogue(folder) as database:
            self._snapshot = self._read(database)

    def __len__(self) -> int:
        return len(self.snapshot().keys)

    def __reduce__(self) -> tuple[Any, ...]:
        return Index, (self.folder,)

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

    def version(self) -> list[str]:
        return [ascii(self.folder.name), *(segment.name for segment in self.snapshot().listed)]

    def files(self) -> dict[str, bytes]:
        """A copy for a cluster, read in one transaction, during which no writer can commit."""
        with catalogue(self.folder) as database:
            segments = {name: (self.folder / name).read_bytes() for name, *_ in listed_segments(database)}
            return {CATALOGUE: database.serialize(), **segments}

    def select(self, query: str, *values: object) -> list[Any]:
        with catalogue(self.folder) as database:
            return database.execute(query, [storable(v) if isinstance(v, str) else v for v in values]).fetchall()

    def ids(self) -> list[str]:
        return list(dict.fromkeys(id for (id,) in self.select("SELECT id FROM documents ORDER BY key")))

    def document(self, id: str, lang: str | None = None) -> Document | None:
        """An indexed document, with the text that a match's passage points into. `lang` chooses among its versions."""
        key = self.key_of(id, lang)
        return (
            None if key is None else next((one.document for one in self.stored([key], with_text=True).values()), None)
        )

    def key_of(self, id: str, lang: str | None) -> int | None:
        rows = self.select(f"SELECT key FROM {DOCUMENTS} WHERE id = ? ORDER BY lang IS NOT ?, key LIMIT 1", id, lang)
        return rows[0][0] if rows else None

    def keys_where(self, column: str, value: str) -> list[int]:
        return [key for (key,) in self.select(f"SELECT key FROM {DOCUMENTS} WHERE {column} = ?", value)]

    def keys_tagged(self, kind: Kind, values: Collection[str]) -> list[int]:
        with catalogue(self.folder) as database:
            query = "SELECT key FROM tags WHERE kind = ? AND value = ?"
            return [key for value in values for (key,) in database.execute(query, [kind, storable(value)])]

    def courts(self) -> list[str]:
        """The one with the most cases first."""
        query = "SELECT court FROM details WHERE court NOT NULL GROUP BY court ORDER BY count(*) DESC, court"
        return [court for (court,) in self.select(query)]

    def areas(self) -> list[str]:
        return [id for (id,) in self.select("SELECT DISTINCT value FROM tags WHERE kind = 'area'")]

    def has_tags(self, kind: Kind) -> bool:
        return bool(self.select("SELECT 1 FROM tags WHERE kind = ? LIMIT 1", kind))

    def stored(self, keys: Iterable[int], *, with_text: bool) -> dict[int, Stored]:
        """A document that was removed since the snapshot is left out."""
        found = {}
        query = f"SELECT id, title, lang, date, identifier, court, citation FROM {DOCUMENTS} WHERE key = ?"
        with catalogue(self.folder) as database:
            for key in keys:
                for id, title, lang, date, identifier, court, citation in database.execute(query, [key]).fetchall():
                    text, tags = _contents(database, key) if with_text else ("", [])
                    document = Document(text, title, id, lang, date, identifier, court=court, citation=citation)
                    found[key] = Stored(document, tags)
        return found

    def _read(self, database: sqlite3.Connection) -> Snapshot:
        listed = listed_segments(database)
        segments = [open_segment(self.folder / segment.name, segment.size) for segment in listed]
        numbers = (f"CAST(coalesce({name}, 0) AS INTEGER)" for name in ("words", "terms", "substr(date, 1, 4)"))
        columns = f"key, {', '.join(numbers)}, coalesce(lang, ''), coalesce(work, id)"
        rows = database.execute(f"SELECT {columns} FROM {DOCUMENTS} ORDER BY key").fetchall()
        keys, words, terms, years = np.array([row[:4] for row in rows], np.int64).reshape(-1, 4).T.copy()
        if not np.all((keys > 0) & (keys <= LAST_KEY)):
            raise ValueError("a document's key is out of range")
        positions = np.full(keys.max(initial=0) + 1, -1, np.int32)
        positions[keys] = np.arange(len(keys))
        first_versions: dict[str, int] = {}
        works = np.array([first_versions.setdefault(row[5], at) for at, row in enumerate(rows)], np.int64)
        linked = np.array(database.execute("SELECT key, target FROM links").fetchall(), np.int64).reshape(-1, 2)
        if not np.isin(linked, keys).all():
            raise ValueError("a link leads to no document")
        pairs = np.unique(works[positions[linked]] @ (len(keys), 1))
        links, languages = np.array(np.divmod(pairs, max(len(keys), 1))), np.array([row[4] for row in rows], "U3")
        return Snapshot(
            analyzer_of(database), listed, segments, keys, positions, words, terms, years, languages, works, links
        )


def _contents(database: sqlite3.Connection, key: int) -> tuple[str, list[Tag]]:
    (packed,) = database.execute("SELECT text FROM texts WHERE key = ?", [key]).fetchone() or (b"",)
    query = "SELECT kind, value, label FROM tags WHERE key = ? AND +kind = 'catchphrase' ORDER BY rowid"
    return unpack_text(packed), [Tag(*row) for row in database.execute(query, [key])]
