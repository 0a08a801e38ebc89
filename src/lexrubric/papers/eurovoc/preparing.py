"""The steps before any training: the splits, and the text that an encoder would read."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from lexrubric.document import Failure
from lexrubric.papers.eurovoc.configurations import Configuration
from lexrubric.papers.eurovoc.corpus import Corpus, Step, apply_filters, split, write_corpus
from lexrubric.papers.eurovoc.inputs import Tools, compose
from lexrubric.papers.failures import writing_to
from lexrubric.thesaurus import Thesaurus


@dataclass(frozen=True)
class Prepared:
    steps: Mapping[str, Sequence[Step]]  # by language: what each filter left, then each split's size
    failures: Sequence[Failure]


def prepare_splits(
    corpus: Corpus,
    thesaurus: Thesaurus,
    output: Path | None,
    years: Sequence[int] | None,
    min_documents: int,
    seeds: Sequence[int],
) -> Prepared:
    steps = {}
    for lang in [corpus.lang] if corpus.lang else corpus.languages():
        filtered = apply_filters(corpus.in_language(lang), thesaurus, years, min_documents)
        steps[lang] = filtered.steps
        for seed in seeds:
            for name, positions in split(filtered.documents, seed)._asdict().items():
                part = [filtered.documents[position] for position in positions]
                steps[lang].append(Step.of(f"seed {seed}, {name}", part))
                if output is not None:
                    with writing_to(output):
                        write_corpus(part, output / lang / f"seed-{seed}" / f"{name}.jsonl")
    return Prepared(steps, corpus.failures)


def composed_texts(
    corpus: Corpus, train: Corpus | None, configuration: Configuration, seed: int, tools: Tools
) -> Iterator[tuple[str, str] | Failure]:
    """Each document's id and reordered text, then the failures. Word statistics come from `train`, or the corpus."""
    inputs = {}
    for lang in corpus.languages():
        documents, training = corpus.in_language(lang), train.in_language(lang) if train else []
        _, composed = compose(configuration, training + documents, range(len(training or documents)), seed, tools)
        inputs[lang] = iter(composed[len(training) :])
    for document in corpus.documents:
        yield document.id, next(inputs[document.lang or "en"]).text()
    yield from (*corpus.failures, *(train.failures if train else ()))
