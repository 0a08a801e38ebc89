"""Adding, reading, deciding on and erasing single documents."""

import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import orjson

from lexrubric.document import Document, Evidence, Failure
from lexrubric.review.database import FILE_NAME, Database, as_json, digest, now
from lexrubric.review.merging import Verdicts, merged
from lexrubric.review.records import (
    Added,
    Arrival,
    Case,
    ConflictError,
    Decision,
    Item,
    Listing,
    NotFoundError,
    Sender,
)
from lexrubric.review.schema import FILLER
from lexrubric.writers.links import celex_of

LISTING = """SELECT key, fingerprint, id, title, coalesce(identifier, citation), date, lang, batch, certainty, cutoff,
    finished, unreviewed, revision, changed_by FROM documents JOIN names ON document = key"""
_DOCUMENT = """SELECT text, title, id, lang, date, identifier, notes, court, citation
    FROM documents JOIN names ON document = key JOIN contents USING (document)"""
_ANYONE = Sender()


class Store:
    def __init__(self, folder: Path) -> None:
        self.database = Database(folder / FILE_NAME)
        with self.database.transaction() as database:
            self.name: str = database.execute("SELECT name FROM identity").fetchone()[0]  # that no other store has

    def close(self) -> None:
        self.database.close()

    def add(self, entries: Sequence[Arrival | Added | Failure], batch: str) -> list[Added | Failure]:
        with self.database.transaction(writes=True) as database:
            return insert(database, entries, batch)

    def find(self, document: Document) -> Added | None:
        """The queued document with the same id and words, if there is one."""
        fingerprint = _fingerprint(document)
        with self.database.transaction() as database:
            return _find(database, fingerprint)

    def document(self, key: int) -> Document:
        with self.database.transaction() as database:
            text, title, id, lang, date, identifier, notes, court, citation = _one(database, _DOCUMENT, key)
        notes = tuple(orjson.loads(notes))
        return Document(text, title, id, lang, date, identifier, notes=notes, court=court, citation=citation)

    def case(self, key: int) -> Case:
        with self.database.transaction() as database:
            return _case(database, key)

    def change(
        self,
        key: int,
        revision: int,
        reviewer: str,
        verdicts: Verdicts = (),
        *,
        cutoff: float | None = None,
        finished: bool | None = None,
        sender: Sender = _ANYONE,
    ) -> Case:
        """Save all of a change, or none. It joins what others have decided since the `revision` that was seen."""
        with self.database.transaction(writes=True) as database:
            case = _case(database, key)
            _check_fingerprint(case.listing, sender.fingerprint)
            if sender.client and not _is_news(database, key, sender):
                return case
            verdicts = merged(case, verdicts, revision, sender.client)
            if not verdicts and cutoff is None and finished in (None, case.listing.finished):
                return case
            if case.listing.finished and finished is not False:
                cause = f"{case.listing.changed_by} has finished this document. Reopen it to change it."
                raise ConflictError(cause, code="finished")
            signature = reviewer, now(), case.listing.revision + 1, sender.client
            database.executemany(
                f"INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, {FILLER}, ?)",
                [(key, verdict, *signature, as_json(item)) for item, verdict in verdicts],
            )
            database.execute(
                "UPDATE documents SET revision = revision + 1, changed_by = ?, cutoff = coalesce(?, cutoff), "
                "finished = coalesce(?, finished), unreviewed = 0 WHERE key = ?",
                (reviewer, cutoff, finished, key),
            )
            return _case(database, key)

    def renew(self, arrivals: Sequence[tuple[int, Arrival]]) -> int:
        """Give new suggestions to those of the documents that no one has touched, and count them."""
        untouched = "UPDATE documents SET cutoff = ?, certainty = ? WHERE key = ? AND changed_by IS NULL"
        count = 0
        with self.database.transaction(writes=True) as database:
            for key, arrival in arrivals:
                if database.execute(untouched, (arrival.cutoff, arrival.certainty, key)).rowcount:
                    suggestions = as_json(arrival.suggestions)
                    database.execute("UPDATE contents SET suggestions = ? WHERE document = ?", (suggestions, key))
                    count += 1
        return count

    def erase(self, key: int, *, revision: int | None = None, fingerprint: str | None = None) -> None:
        """Remove a document, its suggestions and its decisions, unless it has changed since `revision`."""
        with self.database.transaction(writes=True) as database:
            listing = as_listing(_one(database, LISTING, key))
            _check_fingerprint(listing, fingerprint)
            if revision not in (None, listing.revision):
                cause = f"{listing.changed_by or 'Someone'} has just changed this document, so it was not deleted."
                raise ConflictError(cause, code="changed")
            database.execute("DELETE FROM documents WHERE key = ?", [key])


def insert(
    database: sqlite3.Connection, entries: Sequence[Arrival | Added | Failure], batch: str
) -> list[Added | Failure]:
    """Queue the arrivals among the entries. One with the same id and words as a queued document is not added again."""
    return [_insert(database, entry, batch) if isinstance(entry, Arrival) else entry for entry in entries]


def as_listing(row: Any) -> Listing:
    return Listing(*row[:10], bool(row[10]), bool(row[11]), *row[12:])  # type: ignore[call-arg]


def not_found(key: int) -> NotFoundError:
    return NotFoundError(f"Document {key} is not in the queue. It may have been deleted.", code="missing-document")


def _insert(database: sqlite3.Connection, arrival: Arrival, batch: str) -> Added:
    document = arrival.document
    fingerprint, id_digest = _fingerprint(document), digest(document.id)
    if known := _find(database, fingerprint):
        return known
    taken = database.execute("SELECT 1 FROM documents WHERE id_digest = ?", [id_digest]).fetchone()
    key = database.execute(
        "INSERT INTO documents (fingerprint, id_digest, lang, batch, certainty, cutoff) VALUES (?, ?, ?, ?, ?, ?)",
        (fingerprint, id_digest, document.lang, batch, arrival.certainty, arrival.cutoff),
    ).lastrowid
    assert key is not None
    id, identifier = document.id, document.identifier
    if taken:  # a catalogue would take two documents with one id for one record
        id, identifier = f"{id}~{key}", identifier or celex_of(id)
    database.execute(
        f"INSERT INTO names VALUES (?, {FILLER}, ?, ?, ?, ?, ?)",
        (key, id, document.title, identifier, document.citation, document.date),
    )
    database.execute(
        f"INSERT INTO contents VALUES (?, {FILLER}, ?, ?, ?, ?)",
        (key, document.court, as_json(document.notes), as_json(arrival.suggestions), document.text),
    )
    return Added(key, id, True, batch)


def _find(database: sqlite3.Connection, fingerprint: str) -> Added | None:
    query = "SELECT key, id, batch FROM documents JOIN names ON document = key WHERE fingerprint = ?"
    row = database.execute(query, [fingerprint]).fetchone()
    return Added(row[0], row[1], False, row[2]) if row else None


def _is_news(database: sqlite3.Connection, key: int, sender: Sender) -> bool:
    """Whether this change comes for the first time. A client whose reply was lost sends it again."""
    query = """INSERT INTO receipts VALUES (?, ?, ?)
        ON CONFLICT (document, client) DO UPDATE SET number = excluded.number WHERE number < excluded.number"""
    return bool(database.execute(query, (key, sender.client, sender.number)).rowcount)


def _check_fingerprint(listing: Listing, expected: str | None) -> None:
    """After a backup is restored, a key may name another document."""
    if expected not in (None, listing.fingerprint):
        raise not_found(listing.key)


def _case(database: sqlite3.Connection, key: int) -> Case:
    listing = as_listing(_one(database, LISTING, key))
    (suggestions,) = database.execute("SELECT suggestions FROM contents WHERE document = ?", [key]).fetchone()
    query = "SELECT item, verdict, reviewer, at, revision, client FROM decisions WHERE document = ? ORDER BY number"
    history = tuple(Decision(_item(orjson.loads(item)), *rest) for item, *rest in database.execute(query, [key]))
    return Case(listing, tuple(map(_item, orjson.loads(suggestions))), history)


def _one(database: sqlite3.Connection, query: str, key: int) -> Any:
    if (row := database.execute(f"{query} WHERE key = ?", [key]).fetchone()) is None:
        raise not_found(key)
    return row


def _item(fields: dict[str, Any]) -> Item:
    evidence = tuple(map(_evidence, fields.pop("evidence")))
    return Item(**fields, evidence=evidence)


def _evidence(fields: dict[str, Any]) -> Evidence:
    marks = tuple(map(tuple, fields.pop("marks", ())))
    return Evidence(**fields, marks=marks)


def _fingerprint(document: Document) -> str:
    return digest(as_json([document.id, document.title, document.text]))
