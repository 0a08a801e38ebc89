"""A document as the encoder gets it: which passages, in which order."""

import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from lexrubric.document import Document
from lexrubric.papers.eurovoc.analysis import Analysis, analyse, load_pipeline
from lexrubric.papers.eurovoc.configurations import Configuration
from lexrubric.papers.eurovoc.scores import WordStatistics, fit_statistics, sentence_scores


class Passage(NamedTuple):
    field: Literal["title", "text"]
    start: int
    end: int


class Input(NamedTuple):
    document: Document
    passages: list[Passage]

    def text(self, field: str | None = None) -> str:
        """The passages, or those of one field, a line each."""
        chosen = (passage for passage in self.passages if field in (None, passage.field))
        return "\n".join(getattr(self.document, name)[start:end] for name, start, end in chosen)


@dataclass(frozen=True)
class Ordering:
    """A configuration with what it has learned from a training split."""

    configuration: Configuration
    seed: int = 0
    statistics: WordStatistics | None = None

    @classmethod
    def fit(
        cls,
        configuration: Configuration,
        documents: Sequence[Document],
        analysis: Analysis | None,
        train: Sequence[int],
        seed: int,
        vectors: Path | None = None,
    ) -> "Ordering":
        """`analysis` covers `documents`, and only those at the positions `train` are learned from."""
        if analysis is None or not configuration.reorders or configuration.order == "random":
            return cls(configuration, seed)
        labels = [documents[position].labels for position in train]
        return cls(configuration, seed, fit_statistics(configuration.order, analysis, train, labels, vectors))

    def inputs(self, documents: Sequence[Document], analysis: Analysis | None) -> Iterator[Input]:
        """The input of each document. `analysis` may be None if the configuration does not reorder."""
        order, scores = self.configuration.order, None
        if analysis and self.statistics:
            scores = sentence_scores(order, analysis, self.statistics)
        for position, document in enumerate(documents):
            spans, done = [], 0
            if analysis and self.configuration.reorders:
                rows = slice(*analysis.first[position : position + 2])
                spans = analysis.spans[rows].tolist()
                done = spans[-1][1] if spans else 0
                if scores is None:
                    # Seeded by the text, so that its place in the corpus does not matter.
                    random.Random(f"{self.seed} {[end - start for start, end in spans]}").shuffle(spans)
                else:
                    spans = [spans[row] for row in np.argsort(-scores[rows], kind="stable")]
            passages = list(_rest(document, "title", 0)) if self.configuration.has_title else []
            if order != "title-only":
                passages += [*(Passage("text", *span) for span in spans), *_rest(document, "text", done)]
            yield Input(document, passages)

    def to_arrays(self) -> dict[str, np.ndarray]:
        if not (statistics := self.statistics):
            return {}
        words = np.frombuffer("\n".join(statistics.vocabulary).encode(), np.uint8)
        return {"words": words, "word_weights": statistics.weights, "word_vectors": statistics.vectors}

    @classmethod
    def from_arrays(cls, configuration: Configuration, seed: int, arrays: Mapping[str, np.ndarray]) -> "Ordering":
        if "words" not in arrays:
            return cls(configuration, seed)
        words = arrays["words"].tobytes().decode().splitlines()
        return cls(configuration, seed, WordStatistics(words, arrays["word_weights"], arrays["word_vectors"]))


class Tools(NamedTuple):
    """What reordering draws on, where the user has a choice."""

    pipeline: str | None = None
    vectors: Path | None = None
    cache: Path | None = None


def compose(
    configuration: Configuration, documents: Sequence[Document], train: Sequence[int], seed: int, tools: Tools
) -> tuple[Ordering, list[Input]]:
    """Analyse documents of one language, learn from those at the positions `train`, and order them all."""
    analysis = None
    if configuration.reorders:
        pipeline = load_pipeline(documents[0].lang or "en", tools.pipeline)
        analysis = analyse([document.text for document in documents], pipeline, cache=tools.cache)
    ordering = Ordering.fit(configuration, documents, analysis, train, seed, tools.vectors)
    return ordering, list(ordering.inputs(documents, analysis))


def _rest(document: Document, field: Literal["title", "text"], start: int) -> Iterator[Passage]:
    """A field from `start` on, in its own order, if that holds more than white space."""
    whole: str = getattr(document, field)
    if rest := whole[start:].lstrip():
        yield Passage(field, len(whole) - len(rest), len(whole.rstrip()))
