"""The catchphrases and concepts that an index keeps for each document, from its editors and from models."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from lexrubric.batch.run import Task
from lexrubric.document import Document, Result
from lexrubric.errors import UsageError
from lexrubric.messages import log
from lexrubric.precedents.catalogue import Kind, Tag
from lexrubric.precedents.index import Index
from lexrubric.text.tokens import tokenize
from lexrubric.thesaurus.vocabulary import Thesaurus, term_key


@dataclass(frozen=True)
class Tagger:
    """A document that a model refuses, as for its language, just gets no tags from it."""

    name: str = ""  # of the models
    catchphrases: Task | None = None
    concepts: Task | None = None
    thesaurus: Callable[[], Thesaurus] | None = None  # opened only if a document has labels of its own

    def __call__(self, documents: Sequence[Document]) -> list[list[Tag]]:
        both = zip(self.catchphrase_tags(documents), self._concept_tags(documents), strict=True)
        return [catchphrases + concepts for catchphrases, concepts in both]

    def catchphrase_tags(self, documents: Sequence[Document]) -> list[list[Tag]]:
        """The editors' first. The model's are added, since a query is described in the model's wording."""
        tags = []
        for document, result in zip(documents, _results(self.catchphrases, documents), strict=True):
            phrases = [*document.catchphrases, *(found.phrase for found in result.catchphrases or ())]
            spellings = zip(plain_forms(phrases), phrases, strict=True)
            tags.append(_distinct(Tag("catchphrase", value, phrase) for value, phrase in spellings))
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
        known = self.thesaurus and _concept_id(self.thesaurus(), label)
        return Tag("concept", known or label, label)


def plain_forms(phrases: Sequence[str]) -> list[str]:
    """Each phrase as its words' hashes between spaces: case and number are gone, and `in` finds whole words."""
    tokens = tokenize(phrases)
    words = [f"{word:x}" for word in tokens.words.tolist()]
    return [f" {' '.join(words[start:end])} " for start, end in pairwise(tokens.bounds.tolist())]


def catchphrase_values(index: Index, phrase: str) -> list[str]:
    """The catchphrases in the index that are this phrase or hold it."""
    (wanted,) = plain_forms([phrase])
    if not wanted.strip():
        raise UsageError(f"{phrase!r} has no words, so it cannot be a catchphrase.")
    _check_tagged(index, "catchphrase")
    return index.values_holding("catchphrase", wanted)


def concept_values(index: Index, concept: str, thesaurus: Thesaurus) -> list[str]:
    """The concepts in the index that an id, a URI or a term means. They may come from another vocabulary."""
    _check_tagged(index, "concept")
    known, key = _concept_id(thesaurus, concept), term_key(concept)
    values = [
        value
        for value, label in index.tags("concept").items()
        if thesaurus.current(value) == known or key in (term_key(value), term_key(label))
    ]
    if not values and not known:
        raise UsageError(f"{concept!r} is not a concept. Find its id with `lexrubric thesaurus search`.")
    return values


def _check_tagged(index: Index, kind: Kind) -> None:
    if not index.has_tags(kind):
        raise UsageError(f"The index at {index.folder} has no {kind}s. Index its documents again without --text-only.")
    if untagged := index.count_untagged(kind):
        log.warning(f"Documents with no {kind}s ({untagged:,}) are left out when narrowing by {kind}.")


def _concept_id(thesaurus: Thesaurus, label: str) -> str | None:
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
