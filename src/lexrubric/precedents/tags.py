"""The catchphrases, concepts and areas of law that an index keeps for each document."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from lexrubric.batch.run import Task
from lexrubric.document import Area, Document, Result
from lexrubric.precedents.catalogue import Tag
from lexrubric.precedents.terms import COMMON_LANGUAGE
from lexrubric.text.analyzer import Analyzer
from lexrubric.thesaurus.vocabulary import Thesaurus


@dataclass(frozen=True)
class Tagger:
    """A document that a model refuses, as for its language, just gets no tags from it."""

    name: str = ""  # of the models
    areas: Callable[[Sequence[Document]], Sequence[Sequence[Area]]] | None = None
    catchphrases: Task | None = None
    concepts: Task | None = None
    thesaurus: Callable[[], Thesaurus] | None = None  # opened only if a document has labels of its own

    def __call__(self, analyzer: Analyzer, documents: Sequence[Document]) -> list[list[Tag]]:
        kinds = self.catchphrase_tags(analyzer, documents), self._concept_tags(documents), self.area_tags(documents)
        return [[*catchphrases, *concepts, *areas] for catchphrases, concepts, areas in zip(*kinds, strict=True)]

    def area_tags(self, documents: Sequence[Document]) -> list[list[Tag]]:
        found = self.areas(documents) if self.areas else [() for _ in documents]
        return [[Tag("area", area.id, area.label) for area in areas] for areas in found]

    def catchphrase_tags(self, analyzer: Analyzer, documents: Sequence[Document]) -> list[list[Tag]]:
        """The editors' first. The model's are added, since a query is described in the model's wording."""
        tags = []
        for document, result in zip(documents, _results(self.catchphrases, documents), strict=True):
            phrases = [*document.catchphrases, *(found.phrase for found in result.catchphrases or ())]
            tags.append(tags_of_phrases(analyzer, phrases, document.lang))
        return tags

    def _concept_tags(self, documents: Sequence[Document]) -> list[list[Tag]]:
        """The indexers' where there are any, else the model's."""
        results = iter(_results(self.concepts, [document for document in documents if not document.labels]))
        return [
            _distinct(self._given(label) for label in document.labels)
            if document.labels
            else [Tag("concept", found.id, found.label) for found in next(results).concepts or ()]
            for document in documents
        ]

    def _given(self, label: str) -> Tag:
        known = self.thesaurus and concept_id(self.thesaurus(), label)
        return Tag("concept", known or label, label)


def tags_of_phrases(analyzer: Analyzer, phrases: Sequence[str], lang: str | None) -> list[Tag]:
    spellings = zip(plain_forms(analyzer, phrases, lang), phrases, strict=True)
    return _distinct(Tag("catchphrase", value, phrase) for value, phrase in spellings)


def plain_forms(analyzer: Analyzer, phrases: Sequence[str], lang: str | None) -> list[str]:
    """Each phrase as its words' hashes between spaces: case and number are gone, and `in` finds whole words."""
    tokens = analyzer.tokenize(phrases, lang or COMMON_LANGUAGE)
    words = [f"{word:x}" for word in tokens.words.tolist()]
    return [f" {' '.join(words[start:end])} " for start, end in pairwise(tokens.bounds.tolist())]


def concept_id(thesaurus: Thesaurus, label: str) -> str | None:
    return thesaurus.current(found) if (found := thesaurus.identify(label)) else None


def _results(task: Task | None, documents: Sequence[Document]) -> list[Result]:
    outcomes = task(documents) if task and documents else documents
    return [found if isinstance(found, Result) else Result(one) for one, found in zip(documents, outcomes, strict=True)]


def _distinct(tags: Iterable[Tag]) -> list[Tag]:
    first: dict[str, Tag] = {}
    for tag in tags:
        if tag.value.strip():
            first.setdefault(tag.value, tag)
    return list(first.values())
