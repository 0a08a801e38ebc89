"""The areas of law of a judgment, from the cues that the glossary of its language lists under each."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from lexrubric.caching import kept
from lexrubric.document import Area, Document, Evidence
from lexrubric.phrases.candidates.cover import split_cover
from lexrubric.phrases.candidates.printed_summary import without_printed_summary
from lexrubric.phrases.candidates.words import Grammar
from lexrubric.phrases.glossary.cues import CueFinder, Hits
from lexrubric.phrases.glossary.source import Source, parse
from lexrubric.phrases.language_data import glossary_source
from lexrubric.phrases.proposals import Kind
from lexrubric.text.tokens import SENTENCE, Tokens

MOST_AREAS = 3
_LEAST_EVIDENCE = 2.5  # about one strong cue, mentioned three times
_DOUBT = 5.0  # the evidence at which "none of these" is as likely as an area
_RUNNERS_UP = (0.3, 0.55)  # the share of the best area's evidence that a second needs, and a third
_PASSAGE, _BEFORE_CUE = 60, 15  # tokens: a longer sentence is cut around its first cue
_EARLY = 400  # tokens: a sentence this far into the reasons counts three quarters of one at their start


def find_areas(documents: Sequence[Document]) -> list[tuple[Area, ...]]:
    """Up to three areas for each document, best first, each with the sentence that shows it best.

    A document must have its language. One with too few cues, or in a language with no glossary, gets none.
    """
    found: dict[int, tuple[Area, ...]] = {}
    for lang in {document.lang for document in documents}:
        members = [at for at, document in enumerate(documents) if document.lang == lang]
        found |= zip(members, _classifier(lang).classify([documents[at].text for at in members]), strict=True)
    return [found[at] for at in range(len(documents))]


def area_names(lang: str | None) -> dict[str, str]:
    """By id. A language with no glossary has none."""
    return parse(glossary_source(lang)).labels


def names_area(phrase: str, areas: Sequence[Area], lang: str | None) -> bool:
    """Whether a catchphrase says no more than one of these areas does, as "revenue" beside Tax."""
    return any(_bare(phrase) in _classifier(lang).names[area.id] for area in areas)


def _bare(name: str) -> str:
    return name.casefold().removesuffix(" law")


def _names(source: Source) -> dict[str, set[str]]:
    """An area's label, and the other ways to write a subject of that name."""
    by_line = defaultdict(set)
    for entry in source.entries:
        if entry.level == Kind.SUBJECT:
            by_line[entry.line].add(_bare(entry.wording))
    labels = {area: _bare(label) for area, label in source.labels.items()}
    return {area: {label}.union(*(one for one in by_line.values() if label in one)) for area, label in labels.items()}


class _Classifier:
    def __init__(self, lang: str | None) -> None:
        source = parse(glossary_source(lang))
        self._grammar, self._labels = Grammar.current(lang), source.labels
        self.names = _names(source)
        self._finder = CueFinder(source, self._grammar)

    def classify(self, texts: Sequence[str]) -> list[tuple[Area, ...]]:
        parts = [split_cover(without_printed_summary(text), self._grammar.lang) for text in texts]
        reasons, covers = (self._grammar.tokenize(some) for some in zip(*parts, strict=True))
        hits = self._finder.find(reasons)
        evidence = self._finder.weigh(reasons, hits, covers).areas.astype(np.float64)
        scores = (evidence**2 / ((evidence**2).sum(axis=1, keepdims=True) + _DOUBT**2)).round(4)
        bounds = np.searchsorted(hits.texts, np.arange(len(texts) + 1))
        found = []
        for at, text in enumerate(texts):
            own, areas = Hits(*(column[bounds[at] : bounds[at + 1]] for column in hits)), []
            order = np.argsort(-evidence[at], kind="stable")[:MOST_AREAS].tolist()
            for area, share in zip(order, (1, *_RUNNERS_UP), strict=False):
                if evidence[at, area] >= max(_LEAST_EVIDENCE, share * evidence[at].max()):
                    name, passage = self._finder.areas[area], self._passage(text, reasons, at, own, area)
                    areas.append(Area(name, self._labels[name], float(scores[at, area]), passage))
            found.append(tuple(areas))
        return found

    def _passage(self, text: str, tokens: Tokens, number: int, hits: Hits, area: int) -> tuple[Evidence, ...]:
        """The sentence whose different cues weigh the most. There is none if only the cover had any."""
        listed = self._finder.area_weights.take(hits.cues)
        weights = np.bincount(listed.owners, listed.values * (listed.columns == area), len(hits.cues))
        cues, firsts, lasts, weights = (column[weights > 0] for column in (*hits[1:], weights))
        if not len(cues):
            return ()
        first, limit = tokens.bounds[number : number + 2]
        starts = np.append(first + np.flatnonzero(tokens.breaks[first:limit] >= SENTENCE), limit)
        sentences = np.searchsorted(starts, firsts, side="right") - 1
        distinct = np.unique(sentences << 32 | cues, return_index=True)[1]
        worth = np.bincount(sentences[distinct], weights[distinct], len(starts) - 1)
        worth *= (1 + _EARLY / (_EARLY + starts[:-1] - first)) / np.maximum(np.diff(starts) / _PASSAGE, 1)
        best = worth.argmax()
        start, end = starts[best : best + 2]
        if end - start > _PASSAGE:
            start = max(start, firsts[sentences == best][0] - _BEFORE_CUE)
            end = min(end, start + _PASSAGE)
        end = max(end, lasts[sentences == best][0] + 1)
        inside = (firsts >= start) & (lasts < end)
        origin = tokens.origins[number]
        spans = np.column_stack([tokens.starts[firsts[inside]], tokens.ends[lasts[inside]]]) - origin
        begin, finish = int(tokens.starts[start] - origin), int(tokens.ends[end - 1] - origin)
        return (Evidence("text", begin, finish, text[begin:finish], _merged(spans.tolist())),)


def _merged(spans: Sequence[Sequence[int]]) -> tuple[tuple[int, int], ...]:
    """Cues overlap, as "tenant" does with "landlord and tenant"."""
    merged: list[tuple[int, int]] = []
    for start, end in spans:
        if merged and start < merged[-1][1]:
            start, earlier_end = merged.pop()
            end = max(end, earlier_end)
        merged.append((start, end))
    return tuple(merged)


@kept()
def _classifier(lang: str | None) -> _Classifier:
    return _Classifier(lang)
