"""The paper's filters and splits."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import orjson
import xxhash

from lexrubric.batch.notices import report_failures
from lexrubric.batch.run import error_of
from lexrubric.document import Document, Failure
from lexrubric.errors import InputError, UsageError
from lexrubric.evaluation.stratification import stratify
from lexrubric.files import replacing
from lexrubric.text.language import checked_language, detect_language
from lexrubric.thesaurus import Thesaurus

SHARES = (0.8, 0.1, 0.1)
THRESHOLD = 0.5


class Step(NamedTuple):
    """What is left after one filter."""

    name: str
    documents: int
    labels: int

    @classmethod
    def of(cls, name: str, documents: Sequence[Document]) -> "Step":
        return cls(name, len(documents), len({label for document in documents for label in document.labels}))


class Split(NamedTuple):
    """Positions in a corpus."""

    train: list[int]
    dev: list[int]
    test: list[int]


@dataclass(frozen=True)
class Filtered:
    documents: list[Document]  # sorted by id, so that splits do not depend on the order of the files
    steps: list[Step]


class Corpus(NamedTuple):
    documents: list[Document]  # each has a language
    failures: list[Failure]
    lang: str | None  # the one that the user named

    def in_language(self, lang: str) -> list[Document]:
        if not (chosen := [document for document in self.documents if document.lang == lang]):
            found = ", ".join(self.languages())
            raise UsageError(
                f"The corpus has no document in {lang!r}, only in {found}. Give one of those languages.",
                code="unsupported-language",
            )
        return chosen

    def languages(self) -> list[str]:
        """The commonest first."""
        return [lang for lang, _ in Counter(document.lang or "en" for document in self.documents).most_common()]


def gather(items: Iterable[Document | Failure], lang: str | None = None) -> Corpus:
    """A document with no language of its own takes `lang`, or else the one that most such documents are in."""
    lang = checked_language(lang)
    corpus = Corpus([], [], lang)
    for item in items:
        if isinstance(item, Failure):
            corpus.failures.append(item)
        else:
            corpus.documents.append(item)
    if not corpus.documents:
        if corpus.failures:
            raise error_of(corpus.failures[0])
        raise InputError("The corpus is empty. Check the path.", code="empty")
    report_failures(corpus.failures)
    if not lang:
        votes = Counter(detect_language(f"{d.title}\n{d.text}") for d in corpus.documents if not d.lang)
        lang = next((found for found, _ in votes.most_common() if found), corpus.languages()[0])
    return corpus._replace(documents=[d if d.lang else replace(d, lang=lang) for d in corpus.documents])


def apply_filters(
    documents: Sequence[Document],
    thesaurus: Thesaurus,
    years: Sequence[int] | None,
    min_documents: int,
    sample: int | None = None,
) -> Filtered:
    """Filter in the paper's order. A deprecated label is dropped, not replaced."""
    steps: list[Step] = []

    def counted(name: str, kept: Iterable[Document]) -> list[Document]:
        kept = list(kept)
        steps.append(Step.of(name, kept))
        return kept

    def only_labels(allowed: set[str], kept: list[Document]) -> Iterable[Document]:
        return (replace(d, labels=tuple(label for label in d.labels if label in allowed)) for d in kept)

    ids = {label: thesaurus.identify(label) or label for label in {label for d in documents for label in d.labels}}
    kept = counted("read", (replace(d, labels=tuple(dict.fromkeys(ids[x] for x in d.labels))) for d in documents))
    kept = counted("one record an id", sorted({d.id: d for d in kept}.values(), key=lambda d: d.id))
    if years:
        kept = counted(f"of {min(years)}-{max(years)}, or undated", (d for d in kept if d.year in (None, *years)))
    kept = counted("with text and labels", (d for d in kept if d.text.strip() and d.labels))
    if sample and sample < len(kept):
        kept = counted("in the sample", sorted(random.Random(0).sample(kept, sample), key=lambda d: d.id))
    current = {concept.id for concept in thesaurus.concepts.values() if not concept.deprecated}
    kept = counted("less deprecated and unknown labels", only_labels(current, kept))
    frequency = Counter(label for document in kept for label in document.labels)
    common = {label for label, count in frequency.items() if count >= min_documents}
    kept = counted(f"less labels with under {min_documents} documents", only_labels(common, kept))
    kept = counted("with a label left", (d for d in kept if d.labels))
    if not kept:
        step = next(step for step in steps if not step.labels)
        raise UsageError(
            f"The filters leave no document (of {len(documents):,}): no label remains at the step '{step.name}'.",
            "Give more labelled documents, other --years, or a lower --min-documents.",
            code="too-few-documents",
        )
    return Filtered(kept, steps)


def split(documents: Sequence[Document], seed: int) -> Split:
    parts = Split(*stratify([document.labels for document in documents], SHARES, seed))
    if not all(parts):
        raise UsageError(
            f"{len(documents)} documents are too few to split 80/10/10. Give a larger corpus.", code="too-few-documents"
        )
    return parts


def hold_out(documents: Sequence[Document], seed: int) -> tuple[list[Document], list[Document]]:
    train, dev = stratify([document.labels for document in documents], (0.9, 0.1), seed)
    if not dev:
        raise UsageError(
            f"{len(documents)} documents are too few to hold a tenth out.",
            "Give more, or --dev.",
            code="too-few-documents",
        )
    return [documents[position] for position in train], [documents[position] for position in dev]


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
