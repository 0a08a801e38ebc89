"""Finding the ids that occur twice in a batch of any length, in memory that does not grow."""

from collections.abc import Callable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import sqlite3

_IN_MEMORY = 10_000


class SeenIds:
    """Calls `repeated(id, source)` for each id that came before: at once if that was lately, else a little later.

    The hashes of older ids lie in a temporary database, and are compared a group at a time, since every call of
    SQLite gives up the GIL and must then wait for it.
    """

    def __init__(self, repeated: Callable[[str, str], None]) -> None:
        self._repeated = repeated
        self._recent: dict[int, tuple[str, str]] = {}
        self._older: sqlite3.Connection | None = None

    def add(self, id: str, source: str) -> None:
        if (key := hash(id)) in self._recent:
            self._repeated(id, source)
            return
        self._recent[key] = id, source
        if len(self._recent) == _IN_MEMORY:
            self._move_to_disk()

    def finish(self) -> None:
        if self._older:
            self._move_to_disk()
            self._older.close()

    def _move_to_disk(self) -> None:
        import sqlite3

        import orjson

        if self._older is None:
            self._older = sqlite3.connect("", isolation_level=None)  # a file that goes when the process does
            self._older.executescript("PRAGMA journal_mode = OFF; CREATE TABLE seen (key INTEGER PRIMARY KEY)")
        keys = [orjson.dumps(sorted(self._recent)).decode()]
        query = "SELECT json_group_array(value) FROM json_each(?) WHERE value IN seen"
        again = set(orjson.loads(self._older.execute(query, keys).fetchone()[0]))
        self._older.execute("INSERT OR IGNORE INTO seen SELECT value FROM json_each(?)", keys)
        for key, place in self._recent.items():
            if key in again:
                self._repeated(*place)
        self._recent.clear()
