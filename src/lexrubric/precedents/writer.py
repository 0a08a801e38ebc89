"""Changing an index: one writer at a time, one transaction for each batch."""

import shutil
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexrubric.errors import UsageError
from lexrubric.locking import writing_folder
from lexrubric.precedents.catalogue import (
    CATALOGUE,
    Listed,
    Tag,
    analyzer_of,
    catalogue,
    check_destination,
    create_catalogue,
    listed_segments,
    new_segment_name,
    remove_leftovers,
    reporting_damage,
)
from lexrubric.precedents.links import References, link_documents, store_references
from lexrubric.precedents.postings import LAST_KEY, keys_of, open_segment, read_postings, write_segment

SEGMENT_POSTINGS = 8_000_000  # some 2,000 judgments: about as much as a change to one document rewrites


class Row(NamedTuple):
    """A document in the catalogue, in the order of its columns."""

    key: int
    id: str
    origin: str
    checksum: str
    tagged_by: str
    title: str
    date: str | None
    identifier: str | None
    words: int
    terms: int


class Details(NamedTuple):
    work: str
    lang: str | None
    court: str | None
    citation: str | None


class Entry(NamedTuple):
    row: Row
    details: Details
    references: References
    text: bytes
    tags: Sequence[Tag]


class Held(NamedTuple):
    """What decides whether a document that comes again is left, updated or refused."""

    key: int
    origin: str
    checksum: str
    tagged_by: str
    lang: str | None


class Writer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        with catalogue(folder) as database:
            self._segments = listed_segments(database)
            for segment in self._segments:
                open_segment(folder / segment.name, segment.size)
            self.analyzer = analyzer_of(database)
            self.held: dict[str, list[Held]] = {}  # by id, one for each language
            columns = "id, key, origin, checksum, tagged_by, lang"
            for id, *rest in database.execute(
                f"SELECT {columns} FROM documents LEFT JOIN details USING (key) ORDER BY key"
            ):
                self.held.setdefault(id, []).append(Held(*rest))
            self._last_key: int = database.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()[0]
            remove_leftovers(folder, self._segments)

    def new_key(self) -> int:
        """Keys only grow, so that a reader never takes a new document for one that was removed."""
        if self._last_key == LAST_KEY:
            raise UsageError(
                f"{self.folder} has taken its limit of {LAST_KEY:,} documents. Build a new index.", code="too-large"
            )
        self._last_key += 1
        return self._last_key

    def commit(self, entries: Sequence[Entry], postings: Sequence[np.ndarray], removed: Collection[int]) -> None:
        """Add `entries`, whose keys ascend, and erase the documents with the `removed` keys: all of it or none."""
        with reporting_damage(self.folder):
            segments = self._rewritten(entries[0].row.key if entries else None, postings, removed)
        with catalogue(self.folder) as database:
            database.executemany("DELETE FROM documents WHERE key = ?", [(key,) for key in removed])
            database.executemany(f"INSERT INTO documents VALUES ({','.join('?' * 10)})", [e.row for e in entries])
            database.executemany("INSERT INTO texts VALUES (?, ?)", [(e.row.key, e.text) for e in entries])
            tags = [(entry.row.key, *tag) for entry in entries for tag in entry.tags]
            database.executemany("INSERT INTO tags VALUES (?, ?, ?, ?)", tags)
            database.executemany(
                "INSERT INTO details VALUES (?, ?, ?, ?, ?)", [(e.row.key, *e.details) for e in entries]
            )
            for entry in entries:
                store_references(database, entry.row.key, entry.references)
            link_documents(database)
            database.execute("DELETE FROM segments")
            database.executemany("INSERT INTO segments VALUES (?, ?, ?)", segments)
        self._segments = segments
        remove_leftovers(self.folder, segments)

    def _rewritten(self, first_new: int | None, new: Sequence[np.ndarray], removed: Collection[int]) -> list[Listed]:
        """Write the segments that change, and return the whole list."""
        starts = [segment.first_key for segment in self._segments]
        changing = {self._segments[bisect_right(starts, key) - 1] for key in removed}
        incoming = [] if first_new is None else [Listed("", 0, first_new)]
        changing.update(incoming)
        # One that changes takes in a small one before it, so that many small runs make few segments.
        groups: list[list[Listed]] = []
        for segment in self._segments + incoming:
            if groups and segment in changing and sum(one.size for one in groups[-1]) < SEGMENT_POSTINGS // 4:
                groups[-1].append(segment)
            else:
                groups.append([segment])
        segments = []
        for group in groups:
            if group[-1] in changing:
                name = new_segment_name()
                parts = [part for one in group for part in (new if one in incoming else [self._kept(one, removed)])]
                segments.append(Listed(name, write_segment(self.folder / name, parts), group[0].first_key))
                shutil.copymode(self.folder / CATALOGUE, self.folder / name)
            else:
                segments += group
        return segments

    def _kept(self, segment: Listed, removed: Collection[int]) -> np.ndarray:
        postings = read_postings(self.folder / segment.name, segment.size)
        return postings[~np.isin(keys_of(postings), list(removed), kind="table")] if removed else postings


@contextmanager
def locked(folder: Path, *, create: bool) -> Iterator[None]:
    """Be the index's only writer. The lock is the operating system's, so it goes with a writer that is killed."""
    if create:
        check_destination(folder)
    else:
        with catalogue(folder):
            pass
    with writing_folder(folder, private=True):
        if not (folder / CATALOGUE).is_file():
            with reporting_damage(folder):
                create_catalogue(folder)
        yield
