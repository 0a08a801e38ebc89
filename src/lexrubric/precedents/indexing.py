"""Adding, updating and removing documents."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import xxhash

from lexrubric.batch.run import chunks
from lexrubric.document import Document, Failure
from lexrubric.errors import UsageError
from lexrubric.parallel import thread_map
from lexrubric.precedents.catalogue import is_own_file, pack_text, storable
from lexrubric.precedents.postings import count_terms
from lexrubric.precedents.tags import Tagger
from lexrubric.precedents.terms import searched_text
from lexrubric.precedents.writer import SEGMENT_POSTINGS, Entry, Row, Writer, writing

_PLACE_IN_FILE = re.compile(r"(, sheet .*)?, (line|row|record) \d+$")
_STANDARD_INPUT = "standard input"
_NO_FILE = re.compile(rf"$|{_STANDARD_INPUT}|celex:|https?://", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Indexed:
    """What one run of `index` did."""

    added: int
    updated: int
    unchanged: int
    documents: int  # in the index now
    failures: tuple[Failure, ...]


class _Accepted(NamedTuple):
    key: int
    origin: str
    checksum: str


def add_documents(
    folder: Path,
    items: Iterable[Document | Failure],
    tagger: Tagger,
    *,
    replace: bool,
    jobs: int | None,
    on_failure: Callable[[Failure], None],
) -> Indexed:
    """Batches are committed as they fill, so a run that is stopped and repeated goes on where it was."""
    with writing(folder, create=True) as writer:
        gate = _Gate(writer, tagger.name, replace, on_failure)

        def prepare(chunk: Sequence[Document | Failure]) -> tuple[list[Entry], np.ndarray]:
            documents = [item for item in chunk if isinstance(item, Document)]
            return _entries(documents, [gate.accepted[storable(document.id)] for document in documents], tagger)

        for entries, postings in _batches(thread_map(prepare, chunks(gate.admitted(items)), jobs)):
            earlier = [writer.held[entry.row.id].key for entry in entries if entry.row.id in writer.held]
            writer.commit(entries, postings, earlier)
    added, updated, unchanged = (gate.counts[outcome] for outcome in ("added", "updated", "unchanged"))
    return Indexed(added, updated, unchanged, len(writer.held) + added, tuple(gate.failures))


def remove_documents(folder: Path, ids: Iterable[str]) -> int:
    with writing(folder, create=False) as writer:
        wanted = list(dict.fromkeys(map(storable, ids)))
        if unknown := [id for id in wanted if id not in writer.held]:
            others = f" and {len(unknown) - 1} more" if len(unknown) > 1 else ""
            raise UsageError(f"{folder} has no document {unknown[0]!r}{others}. Nothing was removed: check the ids.")
        writer.commit([], [], [writer.held[id].key for id in wanted])
    return len(wanted)


class _Gate:
    """Decides which documents go in, and keeps count."""

    def __init__(self, writer: Writer, tagged_by: str, replace: bool, on_failure: Callable[[Failure], None]) -> None:
        self._writer, self._tagged_by, self._replace, self._on_failure = writer, tagged_by, replace, on_failure
        self._seen: dict[str, tuple[str, str]] = {}  # id to source and checksum
        self._absolute = lru_cache(maxsize=64)(os.path.realpath)
        self.accepted: dict[str, _Accepted] = {}
        self.counts: Counter[str] = Counter()
        self.failures: list[Failure] = []

    def admitted(self, items: Iterable[Document | Failure]) -> Iterator[Document]:
        folder = storable(os.path.realpath(self._writer.folder))
        for item in items:
            origin = self._origin(item.source)
            if origin.startswith(folder) and is_own_file(origin[len(folder) + 1 :]):
                continue  # the index lies in the folder that is being indexed
            outcome = item if isinstance(item, Failure) else self._judge(item, origin)
            if isinstance(outcome, Failure):
                self.failures.append(outcome)
                self._on_failure(outcome)
            elif outcome:
                yield outcome

    def _origin(self, source: str) -> str:
        """The file that a document came from, wherever the command was run."""
        return storable(source if _NO_FILE.match(source) else self._absolute(_PLACE_IN_FILE.sub("", source)))

    def _judge(self, document: Document, origin: str) -> Document | Failure | None:
        id, checksum = storable(document.id), _checksum(document)
        if not id:
            return Failure(id, document.source, "a document needs an id to be indexed. Give it one.")
        if id in self._seen:
            first = self._seen[id][0] or "an earlier document"
            same = self._seen[id][1] == checksum
            cause = f"the id {id!r} is also that of {first}, which came first. "
            return Failure(id, document.source, cause + ("Remove this copy." if same else "Give this one another id."))
        self._seen[id] = (document.source, checksum)
        held = self._writer.held.get(id)
        if held and held.checksum == checksum:
            origin = origin if self._replace else held.origin
            # Without models nothing is gained by indexing it again, and its tags would be lost.
            if origin == held.origin and self._tagged_by in ("", held.tagged_by):
                self.counts["unchanged"] += 1
                return None
        elif held and not self._replace and (origin != held.origin or origin.startswith(_STANDARD_INPUT)):
            cause = f"the index has another document with the id {id!r}, from {held.origin or 'Python'}. "
            return Failure(id, document.source, cause + "Give this one another id, or use --replace.")
        self.counts["updated" if held else "added"] += 1
        self.accepted[id] = _Accepted(self._writer.new_key(), origin, checksum)
        return document


def _checksum(document: Document) -> str:
    details = (document.title, document.date, document.identifier, document.labels, document.catchphrases)
    return xxhash.xxh3_128_hexdigest(f"{details!a}{document.text}".encode("utf-8", "surrogatepass"))


def _entries(
    documents: Sequence[Document], accepted: Sequence[_Accepted], tagger: Tagger
) -> tuple[list[Entry], np.ndarray]:
    counted = count_terms([searched_text(document) for document in documents], [one.key for one in accepted])
    entries = []
    for document, (key, origin, checksum), words, terms, tags in zip(
        documents, accepted, counted.words, counted.terms, tagger(documents), strict=True
    ):
        id, title = storable(document.id), storable(document.title)
        row = Row(key, id, origin, checksum, tagger.name, title, document.date, document.identifier, words, terms)
        entries.append(Entry(row, pack_text(document.text), tags))
    return entries, counted.postings


def _batches(prepared: Iterable[tuple[list[Entry], np.ndarray]]) -> Iterator[tuple[list[Entry], list[np.ndarray]]]:
    entries: list[Entry] = []
    parts: list[np.ndarray] = []
    for more, postings in prepared:
        entries += more
        parts.append(postings)
        if sum(map(len, parts)) >= SEGMENT_POSTINGS:
            yield entries, parts
            entries, parts = [], []
    if entries:
        yield entries, parts
