"""What a run keeps on disk for one language: what it was run on, its splits, and a file for each finished cell."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import orjson
import xxhash

from lexrubric.errors import UsageError
from lexrubric.files import replacing
from lexrubric.papers.eurovoc.configurations import CONFIGURATIONS
from lexrubric.papers.eurovoc.experiment import WHOLE_TEXT
from lexrubric.thesaurus import Thesaurus

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Record:
    folder: Path

    def facts(self) -> dict[str, Any]:
        """Empty until there is work to protect, so that a setting that made the first cell fail can be mended."""
        facts = self.read("run.json")
        if facts and (version := facts.get("format", 0)) > FORMAT_VERSION:
            raise UsageError(
                f"{self.folder} has run format {version}, and this lexrubric reads up to {FORMAT_VERSION}. "
                "Upgrade lexrubric.",
                code="newer-format",
            )
        if not any(next(self.folder.glob(f"{row}/seed-*"), None) for row in (*CONFIGURATIONS, WHOLE_TEXT)):
            return {}
        if facts is None:
            raise UsageError(
                f"{self.folder} has results but no run.json to say what of.",
                "Give a new --output.",
                code="cannot-resume",
            )
        return facts

    def pin(self, facts: Mapping[str, Any]) -> None:
        """Add to the facts, or refuse if one has changed: its cells could not be compared with the earlier ones."""
        earlier, facts = self.facts(), {"format": FORMAT_VERSION, **facts}
        if changed := [key for key, value in facts.items() if earlier.get(key, value) != value]:
            first = changed[0]
            raise UsageError(
                f"{self.folder} cannot be resumed: its {first} was {earlier[first]}, and is now {facts[first]}.",
                "Put that back, or give a new --output.",
                code="cannot-resume",
            )
        self.write("run.json", earlier | facts)

    def cell(self, row: str, seed: int) -> dict[str, Any] | None:
        return self.read(f"{row}/seed-{seed}.json")

    def save_cell(self, row: str, seed: int, cell: Mapping[str, Any]) -> None:
        self.write(f"{row}/seed-{seed}.json", cell)

    def read(self, name: str) -> Any:
        path = self.folder / name
        try:
            return orjson.loads(path.read_bytes()) if path.exists() else None
        except ValueError as error:
            raise UsageError(f"{path} is damaged. Delete it, and run again.", code="damaged") from error

    def write(self, name: str, value: Any) -> None:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as stream:
            stream.write(orjson.dumps(value, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE))


def short_hash(value: Any) -> str:
    return xxhash.xxh3_64_hexdigest(orjson.dumps(value, option=orjson.OPT_SORT_KEYS))


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxhash.xxh3_64).hexdigest()


def thesaurus_identity(thesaurus: Thesaurus) -> str:
    """With a hash, because two copies of one version can differ."""
    content = {c.id: [dict(c.labels), list(c.microthesauri), c.deprecated] for c in thesaurus.concepts.values()}
    return f"{thesaurus}, hash {short_hash(content)}"
