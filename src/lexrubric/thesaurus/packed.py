"""The product's own form of a thesaurus: a zip with a member for each language, so that one loads quickly."""

import io
import zipfile
from collections.abc import Collection
from typing import Any

import orjson

from lexrubric.errors import ModelError
from lexrubric.thesaurus.vocabulary import Concept, Group, Thesaurus

FORMAT_VERSION = 1


def pack(thesaurus: Thesaurus, languages: Collection[str] | None = None) -> bytes:
    """The same thesaurus always gives the same bytes."""
    concepts = thesaurus.concepts.values()
    members: dict[str, Any] = {
        "structure": {
            "format": FORMAT_VERSION,
            "name": thesaurus.name,
            "version": thesaurus.version,
            "concepts": [
                (c.id, c.uri, c.broader, c.related, c.microthesauri, c.deprecated, c.replaced_by) for c in concepts
            ],
            "microthesauri": list(thesaurus.microthesauri.values()),
            "domains": list(thesaurus.domains.values()),
        }
    }
    for lang in sorted(thesaurus.languages if languages is None else thesaurus.languages & set(languages)):
        members[f"labels/{lang}"] = [(c.labels.get(lang), c.alt_labels.get(lang)) for c in concepts]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), orjson.dumps(content), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def unpack(packed: bytes, languages: Collection[str] | None = None) -> Thesaurus:
    """The thesaurus, with labels in `languages` only if they are given."""
    with zipfile.ZipFile(io.BytesIO(packed)) as archive:
        structure = orjson.loads(archive.read("structure"))
        if (version := structure["format"]) > FORMAT_VERSION:
            raise ModelError(
                f"The thesaurus is stored in format {version}, and this lexrubric reads up to {FORMAT_VERSION}. "
                "Upgrade lexrubric.",
                code="newer-format",
            )
        labels: list[dict[str, str]] = [{} for _ in structure["concepts"]]
        alternatives: list[dict[str, list[str]]] = [{} for _ in labels]
        for name in archive.namelist():
            kind, _, lang = name.partition("/")
            if kind == "labels" and (languages is None or lang in languages):
                for position, (label, others) in enumerate(orjson.loads(archive.read(name))):
                    if label:
                        labels[position][lang] = label
                    if others:
                        alternatives[position][lang] = others
    concepts = {
        row[0]: Concept(row[0], row[1], preferred, others, *row[2:])
        for row, preferred, others in zip(structure["concepts"], labels, alternatives, strict=True)
    }
    microthesauri, domains = ({g["code"]: Group(**g) for g in structure[key]} for key in ("microthesauri", "domains"))
    return Thesaurus(structure["name"], structure["version"], concepts, microthesauri, domains)
