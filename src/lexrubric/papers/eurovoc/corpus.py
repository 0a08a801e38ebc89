"""The paper's filters and splits."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import orjson
import xxhash

from lexrubric.document import Document, Failure
from lexrubric.errors import InputError, UsageError
from lexrubric.evaluation.stratification import stratify
from lexrubric.files import replacing
from lexrubric.text.language import detect_language
from lexrubric.thesaurus import Thesaurus

SHARES = (0.8, 0.1, 0.1)


class Step(NamedTuple):
    """What is left after one filter."""

    name: str
    documents: int
    labels: int


class Split(NamedTuple):
    """Positions in a corpus."""

    train: list[int]
    dev: list[int]
    test: list[int]


@dataclass(frozen=True)
class Filtered:
    documents: list[Document]  # sorted by id, so that splits do not depend on the order of the files
    steps: list[Step]


def with_languages(items: Iterable[Document | Failure], lang: str | None = None) -> list[Document]:
    """The documents, each with a language: its own, else `lang`, else the one detected.

    An experiment on part of a corpus would pass for one on all of it, so a record that cannot be read stops it.
    """
    documents = []
    for item in items:
        if isinstance(item, Failure):
            raise InputError(str(item))
        found = item.lang or lang or detect_language(f"{item.title}\n{item.text}")
        documents.append(item if found == item.lang else replace(item, lang=found))
    if not documents:
        raise UsageError("The corpus has no documents. Check the path, or fill it with `lexrubric collect`.")
    [(commonest, _)] = Counter(document.lang for document in documents if document.lang).most_common(1) or [("en", 0)]
    return [document if document.lang else replace(document, lang=commonest) for document in documents]


def apply_filters(
    documents: Sequence[Document], thesaurus: Thesaurus, years: Sequence[int] | None, min_documents: int
) -> Filtered:
    """Filter in the paper's order. A deprecated label is dropped, not replaced."""
    steps: list[Step] = []

    def counted(name: str, kept: Iterable[Document]) -> list[Document]:
        kept = list(kept)
        steps.append(Step(name, len(kept), len({label for document in kept for label in document.labels})))
        return kept

    def only_labels(allowed: set[str], kept: list[Document]) -> Iterable[Document]:
        return (replace(d, labels=tuple(label for label in d.labels if label in allowed)) for d in kept)

    ids = {label: thesaurus.identify(label) or label for label in {label for d in documents for label in d.labels}}
    kept = counted("read", (replace(d, labels=tuple(dict.fromkeys(ids[x] for x in d.labels))) for d in documents))
    kept = counted("one record an id", sorted({d.id: d for d in kept}.values(), key=lambda d: d.id))
    if years:
        kept = counted(f"of {min(years)}-{max(years)}, or undated", (d for d in kept if d.year in (None, *years)))
    kept = counted("with text and labels", (d for d in kept if d.text.strip() and d.labels))
    current = {concept.id for concept in thesaurus.concepts.values() if not concept.deprecated}
    kept = counted("less deprecated and unknown labels", only_labels(current, kept))
    frequency = Counter(label for document in kept for label in document.labels)
    common = {label for label, count in frequency.items() if count >= min_documents}
    kept = counted(f"less labels with under {min_documents} documents", only_labels(common, kept))
    kept = counted("with a label left", (d for d in kept if d.labels))
    if not kept:
        step = next(step for step in steps if not step.labels)
        raise UsageError(
            f"The filters leave none of the {len(documents):,} documents: no label remains at the step "
            f"'{step.name}'. Give more labelled documents, other years, or a lower minimum of documents a label."
        )
    return Filtered(kept, steps)


def split(documents: Sequence[Document], seed: int) -> Split:
    parts = Split(*stratify([document.labels for document in documents], SHARES, seed))
    if not all(parts):
        raise UsageError(f"{len(documents)} documents are too few to split 80/10/10. Give a larger corpus.")
    return parts


def corpus_hash(documents: Iterable[Document]) -> str:
    digest = xxhash.xxh3_128()
    for document in documents:
        digest.update(orjson.dumps([document.id, document.title, document.text, sorted(document.labels)]))
    return digest.hexdigest()


def write_corpus(documents: Iterable[Document], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as stream:
        for d in documents:
            record = {"id": d.id, "lang": d.lang, "year": d.year, "title": d.title, "text": d.text, "labels": d.labels}
            known = {key: value for key, value in record.items() if value is not None}
            stream.write(orjson.dumps(known, option=orjson.OPT_APPEND_NEWLINE))
