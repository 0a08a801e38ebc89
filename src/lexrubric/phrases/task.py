"""The catchphrases of documents, from any engine."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from lexrubric.batch.run import Task, in_languages
from lexrubric.document import Catchphrase, Document, Evidence, Result
from lexrubric.phrases.candidates.printed_summary import without_printed_summary
from lexrubric.phrases.candidates.words import Grammar
from lexrubric.phrases.editing.selection import Edited, edit
from lexrubric.phrases.editing.spelling import uninflected
from lexrubric.phrases.language_data import Traits
from lexrubric.phrases.options import USUAL_LENGTH, CatchphraseOptions
from lexrubric.phrases.proposals import MOST_PLACES, PhraseModel, Proposals

FEWEST_WORDS = 30


def listing_task(model: PhraseModel, options: CatchphraseOptions) -> Task:
    lister = _Lister(model, options.length, options.raw, tuple(options.stop_phrases))
    return in_languages(lister, model.stored.manifest["languages"], options.lang)


@dataclass(frozen=True)
class _Lister:
    """A `batch.run.Task`, for documents that have their language."""

    model: PhraseModel
    limit: int
    raw: bool
    stop_phrases: tuple[str, ...]

    def __call__(self, documents: Sequence[Document]) -> list[Result]:
        found: dict[int, tuple[Catchphrase, ...]] = {}
        for lang in {document.lang or "" for document in documents}:
            members = [at for at, document in enumerate(documents) if document.lang == lang]
            found |= zip(members, self._find([documents[at].text for at in members], lang), strict=True)
        name = self.model.stored.name
        return [Result(document, name, catchphrases=found[at]) for at, document in enumerate(documents)]

    def _find(self, texts: Sequence[str], lang: str) -> list[tuple[Catchphrase, ...]]:
        ranker = self.model.in_language(lang)
        bodies = [body if _long_enough(body) else "" for body in map(without_printed_summary, texts)]
        length = max(self.limit, USUAL_LENGTH)  # so that a shorter list is the start of the usual one
        depth = self.limit if self.raw else 30 + 5 * length  # editing strikes out most of a ranking
        depth = 4 * depth + 100 if self.stop_phrases else depth
        found: dict[int, tuple[Catchphrase, ...]] = {}
        for members, proposals in ranker.rank(bodies, depth, to_print=not self.raw):
            allowed = _free_of(self.stop_phrases, proposals.wordings, ranker.background.grammar)
            edited = Edited(allowed, np.full(len(allowed), -1))
            if not self.raw:
                edited = edit(proposals, allowed, lang, ranker.background, length)
            lists = self._lists([texts[at] for at in members], proposals, edited, ranker.background.grammar.traits)
            found |= zip(members, lists, strict=True)
        return [found[at] for at in range(len(texts))]

    def _lists(
        self, texts: Sequence[str], proposals: Proposals, edited: Edited, traits: Traits
    ) -> Iterator[tuple[Catchphrase, ...]]:
        inflected = proposals.inflected & (proposals.as_indexed | self.raw)
        variants = _variants(proposals, edited)
        for text, (first, limit) in zip(texts, pairwise(proposals.bounds.tolist()), strict=True):
            rows = first + np.flatnonzero(edited.kept[first:limit])[: self.limit]
            columns = rows, proposals.scores[rows], inflected[rows], *(proposals.place_bounds[rows + n] for n in (0, 1))
            listed = []
            for row, score, is_inflected, since, until in zip(*(column.tolist() for column in columns), strict=True):
                wording, places = proposals.wordings[row], variants.get(row) or proposals.places[since:until].tolist()
                evidence = tuple([Evidence("text", start, end, text[start:end]) for start, end in places])
                phrase = uninflected(wording, traits) if is_inflected else wording
                listed.append(Catchphrase(phrase, score, evidence, bool(evidence)))
            yield tuple(_distinct(listed) if proposals.edited_closely and not self.raw else listed)


def _distinct(listed: Sequence[Catchphrase]) -> Iterable[Catchphrase]:
    """Two phrases of different words may still read alike: "eye-witness" and "eyewitness", or two cases of a noun."""
    first: dict[str, Catchphrase] = {}
    for one in listed:
        first.setdefault(one.phrase.casefold().replace("-", "").replace(" ", ""), one)
    return first.values()


def _variants(proposals: Proposals, edited: Edited) -> dict[int, list[tuple[int, int]]]:
    """The places of each phrase that the text also writes otherwise, as in "services charge" and "service charge"."""
    bounds, places = proposals.place_bounds, proposals.places
    rows = np.flatnonzero((edited.variant_of >= 0) & (np.diff(bounds) > 0))
    rows = rows[np.diff(bounds)[edited.variant_of[rows]] > 0]
    rows = rows[places[bounds[rows], 0] != places[bounds[edited.variant_of[rows]], 0]]
    merged: dict[int, list[tuple[int, int]]] = {}
    for row, kept in zip(rows.tolist(), edited.variant_of[rows].tolist(), strict=True):
        both = [tuple(span) for at in (row, kept) for span in places[bounds[at] : bounds[at + 1]].tolist()]
        merged[kept] = sorted({*both, *merged.get(kept, ())})[:MOST_PLACES]
    return merged


def _long_enough(text: str) -> bool:
    return len(text.split(maxsplit=FEWEST_WORDS)) >= FEWEST_WORDS


def _free_of(stop_phrases: Sequence[str], phrases: Sequence[str], grammar: Grammar) -> np.ndarray:
    """False at each phrase that is a stop phrase or holds one, whatever its case, number and spacing."""
    if not stop_phrases:
        return np.ones(len(phrases), np.bool_)
    stops = [words for words in _as_words(stop_phrases, grammar) if words.strip()]
    return np.array([not any(stop in words for stop in stops) for words in _as_words(phrases, grammar)], np.bool_)


def _as_words(phrases: Iterable[str], grammar: Grammar) -> list[str]:
    """Each phrase as its words' hashes between spaces, so that `in` finds whole words only."""
    tokens = grammar.tokenize(list(phrases))
    words, bounds = list(map(str, tokens.words.tolist())), tokens.bounds.tolist()
    return [f" {' '.join(words[start:end])} " for start, end in pairwise(bounds)]
