"""Recognising records that have no id of their own when their file is read again, after it was edited.

Such a record is named after its line, as "cases.csv:3", and a deleted or inserted row shifts all names below it.
Whoever stores records keeps the name that each got first, and asks here which stored record a new one is.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from zlib import crc32

from lexrubric.document import Document, Source

_LEAST_SHARED = 0.6  # of two texts' three-word runs, for one to be an edit of the other
_COMMON = 20  # a run that more stored records have is boilerplate, and points to none of them


def is_line_id(id: str, source: str) -> bool:
    """Whether `id` is the kind of name that a record of `source` gets when it has none of its own."""
    if not re.search(r":\d+(?:~\d+)?$", id):
        return False
    parts = Source.of(source)
    name = "-" if id.startswith("-:") else re.split(r"[/\\]", parts.name)[-1]
    return bool(name) and bool(re.search(rf"(?:^|[/\\]){re.escape(name)}:", id))


class Recogniser:
    """Gives the records of one file the ids that they are stored under.

    `stored` maps the ids of that file's stored records, in the order of storing, to their checksums. `load` gives one
    of those records, and `taken` holds every id in the store.
    """

    def __init__(self, stored: Mapping[str, str], load: Callable[[str], Document], taken: Container[str]) -> None:
        self._stored, self._load, self._taken = stored, load, taken
        self._unclaimed: defaultdict[str, list[str]] = defaultdict(list)
        for id, checksum in reversed(list(stored.items())):
            self._unclaimed[checksum].append(id)
        self._claimed: set[str] = set()
        self._waiting: list[Document] = []

    def add(self, record: Document, checksum: str) -> Document | None:
        """The record under its lasting id, or None if that can be told only at the end of the file."""
        if not self._stored:
            return self._as_new(record)
        if ids := self._unclaimed.get(checksum):
            return self._claim(record, ids.pop())
        self._waiting.append(record)
        return None

    def finish(self) -> Iterator[Document]:
        """The records that were held back: an edited one takes the id of its earlier form, and the rest are new."""
        records = self._waiting
        left = {id: self._load(id) for id in self._stored if id not in self._claimed} if records else {}
        edits = _similar_pairs(records, left)
        edits |= self._rewritten_in_place(edits)
        for at, record in enumerate(records):
            yield self._claim(record, edits[at]) if at in edits else self._as_new(record)

    def copies(self) -> list[str]:
        """After `finish`, the stored ids that only repeat a record that is known under another."""
        present = {self._stored[id] for id in self._claimed if id in self._stored}
        return [id for id, checksum in self._stored.items() if id not in self._claimed and checksum in present]

    def _rewritten_in_place(self, edits: Mapping[int, str]) -> dict[int, str]:
        """In a file that is otherwise known, a row with the line and title of a missing record has replaced it."""
        used = self._claimed | set(edits.values())
        return {
            at: record.id
            for at, record in enumerate(self._waiting)
            if at not in edits
            and record.id in self._stored
            and record.id not in used
            and self._claimed
            and self._load(record.id).title == record.title
        }

    def _claim(self, record: Document, id: str) -> Document:
        self._claimed.add(id)
        return record if record.id == id else replace(record, id=id)

    def _as_new(self, record: Document) -> Document:
        names = (record.id if number == 1 else f"{record.id}~{number}" for number in count(1))
        return self._claim(record, next(id for id in names if id not in self._taken and id not in self._claimed))


def _similar_pairs(records: Sequence[Document], left: Mapping[str, Document]) -> dict[int, str]:
    """For the positions of records that are edits of stored ones, those ones' ids. The closest pairs go first."""
    old_marks = {id: _marks(document) for id, document in left.items()}
    holders = defaultdict(list)
    for id, marks in old_marks.items():
        for mark in marks:
            holders[mark].append(id)
    titles = Counter(document.title for document in (*records, *left.values()))
    by_title = {document.title: id for id, document in left.items() if document.title and titles[document.title] == 2}
    by_text = {(document.text or document.title): id for id, document in left.items()}
    pairs = []
    for at, record in enumerate(records if left else ()):
        marks = _marks(record)
        votes = Counter(id for mark in marks if len(ids := holders.get(mark, ())) <= _COMMON for id in ids)
        likely = [by_text.get(record.text or record.title), by_title.get(record.title), *dict(votes.most_common(3))]
        for id in filter(None, likely):
            shared = len(marks & old_marks[id]) / max(len(marks), len(old_marks[id]), 1)
            same_name = by_title.get(record.title) == id and record.date == left[id].date
            if shared >= _LEAST_SHARED or same_name:
                pairs.append((-shared, at, id))
    edits: dict[int, str] = {}
    used = set()
    for _, at, id in sorted(pairs):
        if at not in edits and id not in used:
            edits[at] = id
            used.add(id)
    return edits


def _marks(document: Document) -> set[int]:
    """The lowest hashes of a text's three-word runs, or of a short text's words: a sample that two texts can share."""
    words = (document.text or document.title).casefold().split()
    runs = map(" ".join, zip(words, words[1:], words[2:], strict=False)) if len(words) > 30 else words
    return set(sorted({crc32(run.encode(errors="replace")) for run in runs})[:256])
