"""The collector's folder: a corpus file for each language, and a hidden ledger of what was skipped.

The corpus files alone say what has been collected, so no interruption can leave them and the ledger at odds.
"""

import os
import sqlite3
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import orjson

from lexrubric.errors import UsageError
from lexrubric.files import replacing
from lexrubric.locking import writing_folder

FORMAT_VERSION = 1
LEDGER = Path(".collect") / "ledger.sqlite"  # hidden, so that `train` takes only the corpus from the folder
SKIPPED = Path(".collect") / "skipped.txt"

_TABLES = f"""
    PRAGMA user_version = {FORMAT_VERSION};
    CREATE TABLE IF NOT EXISTS skipped (celex, lang, reason, files, PRIMARY KEY (celex, lang)) WITHOUT ROWID;
    CREATE TEMP TABLE collected (celex, lang, PRIMARY KEY (celex, lang)) WITHOUT ROWID;
    CREATE TEMP TABLE listed (celex PRIMARY KEY) WITHOUT ROWID;
"""


class Skip(NamedTuple):
    reason: str
    files: str = ""  # for a missing text, what the service listed then


class Store:
    """Everything that grows with the corpus is in SQLite, on disk."""

    def __init__(self, ledger: sqlite3.Connection, corpora: Mapping[str, BinaryIO]) -> None:
        self._ledger, self._corpora = ledger, corpora

    def is_first_mention(self, celex: str) -> bool:
        return self._ledger.execute("INSERT OR IGNORE INTO listed VALUES (?)", (celex,)).rowcount == 1

    def has(self, celex: str, lang: str) -> bool:
        query = "SELECT 1 FROM collected WHERE celex = ? AND lang = ?"
        return self._ledger.execute(query, (celex, lang)).fetchone() is not None

    def earlier_skip(self, celex: str, lang: str) -> Skip | None:
        query = "SELECT reason, files FROM skipped WHERE celex = ? AND lang = ?"
        return Skip(*row) if (row := self._ledger.execute(query, (celex, lang)).fetchone()) else None

    def add(self, record: Mapping[str, Any]) -> None:
        corpus = self._corpora[record["lang"]]
        corpus.write(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE))
        corpus.flush()
        self._ledger.execute("INSERT INTO collected VALUES (?, ?)", (record["id"], record["lang"]))

    def skip(self, celex: str, lang: str, skip: Skip) -> None:
        self._ledger.execute("REPLACE INTO skipped VALUES (?, ?, ?, ?)", (celex, lang, *skip))

    def commit(self) -> None:
        for corpus in self._corpora.values():
            os.fsync(corpus.fileno())
        self._ledger.commit()


@contextmanager
def open_store(folder: Path, languages: Sequence[str]) -> Iterator[Store]:
    try:
        with ExitStack() as stack:
            stack.enter_context(writing_folder(folder))
            (folder / LEDGER).parent.mkdir(exist_ok=True)
            ledger = stack.enter_context(closing(sqlite3.connect(folder / LEDGER)))
            if (version := ledger.execute("PRAGMA user_version").fetchone()[0]) > FORMAT_VERSION:
                raise UsageError(
                    f"{folder} was collected in format {version}, and this lexrubric reads up to {FORMAT_VERSION}. "
                    "Upgrade lexrubric.",
                    code="newer-format",
                )
            ledger.executescript(_TABLES)
            corpora = {}
            for lang in languages:
                stack.callback(_remove_if_empty, path := folder / f"{lang}.jsonl")
                _recover(path, lang, ledger)
                corpora[lang] = stack.enter_context(path.open("ab"))
            stack.callback(_write_skipped, folder / SKIPPED, ledger)
            yield Store(ledger, corpora)
    except sqlite3.Error as error:
        raise UsageError(
            f"Cannot use {folder / LEDGER} ({error}). Free some space or delete that file: the corpus stays.",
            code="unwritable",
        ) from error
    except OSError as error:
        raise UsageError(
            f"Cannot write to {folder}: {error.strerror}. Mend that and run again.", code="unwritable"
        ) from error


def _recover(path: Path, lang: str, ledger: sqlite3.Connection) -> None:
    """Note what the file holds, and remove the half line that a kill can leave at its end."""
    path.touch()
    with path.open("r+b") as corpus:
        for number, line in enumerate(corpus, 1):
            whole = line.endswith(b"\n")
            try:
                celex = str(orjson.loads(line.removeprefix(BOM_UTF8))["id"]) if line.strip() else ""
            except (ValueError, KeyError, TypeError) as error:
                if whole or not b'{"id":"'.startswith(line[:7].rstrip(b"\0")):
                    raise UsageError(
                        f"{path}, line {number}: not a record. Mend or remove the line.", code="damaged"
                    ) from error
                corpus.truncate(corpus.tell() - len(line))
                return
            ledger.execute("INSERT OR IGNORE INTO collected VALUES (?, ?)", (celex, lang))
            if not whole:
                corpus.write(b"\n")
                return


def _write_skipped(path: Path, ledger: sqlite3.Connection) -> None:
    ledger.execute("DELETE FROM skipped WHERE (celex, lang) IN (SELECT celex, lang FROM collected)")
    ledger.commit()
    with replacing(path) as stream:
        for row in ledger.execute("SELECT celex, lang, reason FROM skipped ORDER BY celex, lang"):
            stream.write(("\t".join(row) + "\n").encode())


def _remove_if_empty(path: Path) -> None:
    if path.is_file() and not path.stat().st_size:
        path.unlink()
