"""A thesaurus as JSON Lines, one concept a line, with `microthesauri.json` and `domains.json` beside it."""

from pathlib import Path
from typing import Any

import orjson

from lexrubric.errors import UsageError
from lexrubric.thesaurus.naming import vocabulary_name
from lexrubric.thesaurus.vocabulary import Concept, Group, Thesaurus


def read_jsonl(text: str, path: Path) -> Thesaurus:
    concepts = {}
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            concept = _concept(orjson.loads(line))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise UsageError(
                f"{path}, line {number}: not a concept. Each line needs a JSON object with id, uri and labels; "
                "synonyms and links are lists of text.",
                code="bad-vocabulary",
            ) from error
        if concept.id in concepts:
            raise UsageError(
                f"{path}, line {number}: the id {concept.id!r} is used twice. Remove one of the lines.",
                code="bad-vocabulary",
            )
        concepts[concept.id] = concept
    return Thesaurus(
        vocabulary_name([concept.uri for concept in concepts.values()], path.name),
        "",
        concepts,
        _groups(path.with_name("microthesauri.json")),
        _groups(path.with_name("domains.json")),
    )


def _concept(record: dict[str, Any]) -> Concept:
    return Concept(
        str(record["id"]),
        record["uri"].strip(),
        {lang: label.strip() for lang, label in record["labels"].items() if label},
        {lang: _texts(terms) for lang, terms in (record.get("alt_labels") or {}).items()},
        _texts(record.get("broader")),
        _texts(record.get("related")),
        _texts(record.get("microthesauri")),
        bool(record.get("deprecated")),
        _texts(record.get("replaced_by")),
    )


def _texts(values: Any) -> tuple[str, ...]:
    """A tuple, since the garbage collector soon stops looking at those, and there may be millions."""
    if isinstance(values, str):
        raise TypeError("a list is expected")
    return tuple(map(str, values)) if values else ()


def _groups(path: Path) -> dict[str, Group]:
    if not path.is_file():
        return {}
    try:
        groups = orjson.loads(path.read_text(encoding="utf-8-sig"))
        return {g["code"]: Group(g["code"], g["uri"], dict(g["labels"])) for g in groups}
    except (ValueError, KeyError, TypeError) as error:
        raise UsageError(
            f"{path}: not a JSON list of objects with code, uri and labels. Mend or remove it.", code="bad-vocabulary"
        ) from error
