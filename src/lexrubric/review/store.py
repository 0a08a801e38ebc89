"""Adding, listing, deciding on and erasing documents."""

import hashlib
import sqlite3
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from lexrubric.document import Document, Evidence
from lexrubric.review.database import Database
from lexrubric.review.records import Case, ConflictError, Decision, Item, Listing, NotFoundError, Progress, Verdict

FILE_NAME = "review.sqlite"
_LISTING = "SELECT key, id, title, lang, batch, certainty, cutoff, finished, revision, changed_by FROM documents"
_OF_BATCH = "(:batch IS NULL OR batch = :batch)"


class Arrival(NamedTuple):
    """A document on its way into the queue, with what the models made of it."""

    document: Document
    suggestions: Sequence[Item]
    cutoff: float  # the score from which the model would assign a concept

    @property
    def certainty(self) -> float:
        """The F1 to expect of the concepts above the cut-off, if their scores are true probabilities."""
        scores = [item.score or 0 for item in self.suggestions if item.kind == "concept"]
        assigned = [score for score in scores if score >= self.cutoff]
        return round(2 * sum(assigned) / (len(assigned) + sum(scores)), 4) if assigned else 0


class Store:
    def __init__(self, folder: Path) -> None:
        self._database = Database(folder / FILE_NAME)

    def close(self) -> None:
        self._database.close()

    def add(self, arrivals: Sequence[Arrival], batch: str) -> list[tuple[int, bool]]:
        """Each document's key, and whether it is new. One with the same id and words is left as it stands."""
        keys = []
        prints = [_fingerprint(arrival.document) for arrival in arrivals]
        with self._database.transaction(writes=True) as database:
            for arrival, fingerprint in zip(arrivals, prints, strict=True):
                if known := _key_of(database, fingerprint):
                    keys.append((known, False))
                else:
                    keys.append((_insert(database, arrival, fingerprint, batch), True))
        return keys

    def key_of(self, document: Document) -> int | None:
        """That of the queued document with the same id and words, if there is one."""
        fingerprint = _fingerprint(document)
        with self._database.transaction() as database:
            return _key_of(database, fingerprint)

    def queue(self, batch: str | None = None, offset: int = 0, limit: int = -1) -> list[Listing]:
        """Least certain first, and the finished last."""
        query = f"{_LISTING} WHERE {_OF_BATCH} ORDER BY finished, certainty, key LIMIT :limit OFFSET :offset"
        with self._database.transaction() as database:
            return [*map(_listing, database.execute(query, {"batch": batch, "limit": limit, "offset": offset}))]

    def progress(self) -> list[Progress]:
        query = "SELECT batch, count(*), sum(finished) FROM documents GROUP BY batch ORDER BY min(key)"
        with self._database.transaction() as database:
            return [Progress(*row) for row in database.execute(query)]

    def document(self, key: int) -> Document:
        query = "SELECT text, title, id, lang, date, identifier, notes FROM documents JOIN contents ON document = key"
        with self._database.transaction() as database:
            text, title, id, lang, date, identifier, notes = _one(database, query, key)
        return Document(text, title, id, lang, date, identifier, notes=tuple(orjson.loads(notes)))

    def case(self, key: int) -> Case:
        with self._database.transaction() as database:
            return _case(database, key)

    def change(
        self,
        key: int,
        revision: int,
        reviewer: str,
        verdicts: Sequence[tuple[Item, Verdict | None]] = (),
        *,
        cutoff: float | None = None,
        finished: bool | None = None,
    ) -> Case:
        """Save all of a change, or none if the document is no longer at the `revision` that the reviewer saw."""
        now = datetime.now(UTC).isoformat(timespec="seconds")
        with self._database.transaction(writes=True) as database:
            if (listing := _listing(_one(database, _LISTING, key))).revision != revision:
                raise ConflictError(
                    f"{listing.changed_by or 'Someone'} changed this document after you opened it, so your change "
                    "was not saved. Look at it as it stands now, and decide again."
                )
            database.executemany(
                "INSERT INTO decisions (document, item, verdict, reviewer, at) VALUES (?, ?, ?, ?, ?)",
                [(key, _json(item), verdict, reviewer, now) for item, verdict in verdicts],
            )
            database.execute(
                "UPDATE documents SET revision = revision + 1, changed_by = ?, cutoff = coalesce(?, cutoff), "
                "finished = coalesce(?, finished) WHERE key = ?",
                (reviewer, cutoff, finished, key),
            )
            return _case(database, key)

    def erase(self, key: int) -> None:
        """Remove a document, its suggestions and its decisions, and leave none of their bytes in the file."""
        with self._database.transaction(writes=True) as database:
            if not database.execute("DELETE FROM documents WHERE key = ?", [key]).rowcount:
                raise _not_found(key)
        self._database.rewrite()

    def erase_batch(self, batch: str) -> None:
        with self._database.transaction(writes=True) as database:
            if not database.execute("DELETE FROM documents WHERE batch = ?", [batch]).rowcount:
                raise NotFoundError(f"There is no batch {batch!r}. It may have been deleted already.")
        self._database.rewrite()


def _key_of(database: sqlite3.Connection, fingerprint: str) -> int | None:
    row = database.execute("SELECT key FROM documents WHERE fingerprint = ?", [fingerprint]).fetchone()
    return row[0] if row else None


def _insert(database: sqlite3.Connection, arrival: Arrival, fingerprint: str, batch: str) -> int:
    document = arrival.document
    key = database.execute(
        "INSERT INTO documents (fingerprint, id, title, lang, batch, certainty, cutoff) VALUES (?, ?, ?, ?, ?, ?, ?)",
        (fingerprint, document.id, document.title, document.lang, batch, arrival.certainty, arrival.cutoff),
    ).lastrowid
    database.execute(
        "INSERT INTO contents (document, date, identifier, notes, suggestions, text) VALUES (?, ?, ?, ?, ?, ?)",
        (key, document.date, document.identifier, _json(document.notes), _json(arrival.suggestions), document.text),
    )
    assert key is not None
    return key


def _case(database: sqlite3.Connection, key: int) -> Case:
    listing = _listing(_one(database, _LISTING, key))
    (suggestions,) = database.execute("SELECT suggestions FROM contents WHERE document = ?", [key]).fetchone()
    rows = database.execute(
        "SELECT item, verdict, reviewer, at FROM decisions WHERE document = ? ORDER BY number", [key]
    )
    history = tuple(Decision(_item(orjson.loads(item)), *rest) for item, *rest in rows)
    return Case(listing, tuple(map(_item, orjson.loads(suggestions))), history)


def _one(database: sqlite3.Connection, query: str, key: int) -> Any:
    if (row := database.execute(f"{query} WHERE key = ?", [key]).fetchone()) is None:
        raise _not_found(key)
    return row


def _not_found(key: int) -> NotFoundError:
    return NotFoundError(f"Document {key} is not in the queue. It may have been deleted.")


def _listing(row: Any) -> Listing:
    key, id, title, lang, batch, certainty, cutoff, finished, revision, changed_by = row
    return Listing(key, id, title, lang, batch, certainty, cutoff, bool(finished), revision, changed_by)


def _item(fields: dict[str, Any]) -> Item:
    evidence = tuple(Evidence(**passage) for passage in fields.pop("evidence"))
    return Item(**fields, evidence=evidence)


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


def _fingerprint(document: Document) -> str:
    return hashlib.sha256(orjson.dumps([document.id, document.title, document.text])).hexdigest()
