"""EuroVoc as JSON Lines, one concept a line, with `microthesauri.json` and `domains.json` beside it."""

from pathlib import Path

import orjson
import xxhash

from lexrubric.errors import UsageError
from lexrubric.files import open_compressed
from lexrubric.thesaurus.vocabulary import EUROVOC_URI, Concept, Group, Thesaurus


def read_jsonl(path: Path) -> Thesaurus:
    """The form names no release, so the version is a checksum of the content."""
    with open_compressed(path) as stream:
        content = stream.read()
    concepts = {}
    for number, line in enumerate(content.decode("utf-8-sig").split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = orjson.loads(line)
            concepts[record["id"]] = Concept(
                record["id"],
                record["uri"],
                dict(record["labels"]),
                record.get("alt_labels", {}),
                record.get("broader", ()),
                record.get("related", ()),
                record.get("microthesauri", ()),
                record.get("deprecated", False),
                record.get("replaced_by", ()),
            )
        except (ValueError, KeyError, TypeError) as error:
            raise UsageError(
                f"{path}, line {number}: not a concept. Each line needs a JSON object with id, uri and labels."
            ) from error
    is_eurovoc = any(concept.uri.startswith(EUROVOC_URI) for concept in concepts.values())
    return Thesaurus(
        "EuroVoc" if is_eurovoc else path.name.partition(".")[0],
        xxhash.xxh32_hexdigest(content),
        concepts,
        _groups(path.with_name("microthesauri.json")),
        _groups(path.with_name("domains.json")),
    )


def _groups(path: Path) -> dict[str, Group]:
    if not path.is_file():
        return {}
    return {g["code"]: Group(g["code"], g["uri"], g["labels"]) for g in orjson.loads(path.read_bytes())}
