"""Finding concepts by what a person types, quickly enough for each keystroke.

A language's terms are folded and joined into one string, shortest first. The closest matches are the
shortest, so a scan of that string can stop after the first few hundred.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, islice

from lexrubric.text.folding import folded
from lexrubric.thesaurus.vocabulary import Thesaurus

_BETWEEN_WORDS = re.compile(r"[^\w\n]+")
_SHORT_WORD = 4  # letters
_LONGEST_ENDING = 3
_CANDIDATES = 300  # terms scored in the main language
_OTHER_CANDIDATES = 30

# What a match is worth beside one with a preferred label in the main language.
_SYNONYM = 0.95
_WHOLE_IN_OTHER_LANGUAGE = 0.94  # just under a whole synonym, and over any part of a term
_OTHER_LANGUAGE = 0.6


@dataclass(frozen=True, slots=True)
class Hit:
    """A concept found by `search`. `term` is the label or synonym that matched, and `lang` is its language."""

    id: str
    uri: str
    label: str
    term: str
    lang: str
    score: float  # 0 to 1, higher is better
    exact: bool  # the query is the whole term, the id or the URI
    deprecated: bool = False  # retired with no successor; one that has a successor gives way to it


def best_exact(hits: Sequence[Hit]) -> list[Hit]:
    """The best of a search's hits, if they are whole terms. More than one means that the term is ambiguous."""
    return [hit for hit in hits if hit.exact and hit.score == hits[0].score]


def _plain_words(text: str) -> str:
    return _BETWEEN_WORDS.sub(" ", folded(text.replace("\N{SOFT HYPHEN}", "")))


class _Terms:
    """The terms of one language."""

    def __init__(self, thesaurus: Thesaurus, lang: str) -> None:
        concepts = thesaurus.concepts.values()
        entries = [(c.labels[lang], c.id, not c.replaced_by) for c in concepts if lang in c.labels]
        entries += [(term, c.id, False) for c in concepts for term in c.alt_labels.get(lang, ())]
        self.entries = sorted(entries, key=lambda entry: len(entry[0]))
        lines = _plain_words("\n".join(term.replace("\n", " ") for term, _, _ in self.entries)).split("\n")
        self.keys = [f" {line.strip()} " for line in lines]
        self.starts = list(accumulate(map(len, self.keys), initial=0))
        self.joined = "".join(self.keys)

    def holding(self, parts: Sequence[str]) -> Iterator[int]:
        """The positions of the terms that hold every part, shortest first."""
        longest, at = max(parts, key=len), 0
        while (at := self.joined.find(longest, at)) >= 0:
            position = bisect_right(self.starts, at) - 1
            if all(part in self.keys[position] for part in parts):
                yield position
            at = self.starts[position + 1]


class TermSearch:
    """Builds each language's table on first use, and keeps it."""

    def __init__(self, thesaurus: Thesaurus) -> None:
        self._thesaurus = thesaurus
        self._terms: dict[str, _Terms] = {}

    def search(self, query: str, lang: str | None, limit: int) -> list[Hit]:
        thesaurus = self._thesaurus
        main = lang or thesaurus.main_language
        best: dict[str, tuple[float, bool, str, str]] = {}
        if named := thesaurus.by_reference(query):
            best[thesaurus.current(named)] = (1.0, True, named, main)
        words = _plain_words(query.replace("\n", " ")).split()
        languages = [lang] if lang else sorted(thesaurus.languages, key=lambda code: (code != main, code))
        # A short word matches the start of a word only, a longer one also the inside of a compound.
        # Failing that, other endings are tried: "fisheries policies" finds "fisheries policy".
        shortened = [word[: max(_SHORT_WORD, len(word) - _LONGEST_ENDING)] for word in words]
        for stems in (words, shortened) if words else ():
            parts = [stem if len(stem) > _SHORT_WORD else f" {stem}" for stem in stems]
            for code in languages:
                if (terms := self._terms.get(code)) is None:
                    terms = self._terms[code] = _Terms(thesaurus, code)
                most = max(_CANDIDATES if code == main else _OTHER_CANDIDATES, 3 * limit)
                for position in islice(terms.holding(parts), most):
                    term, concept_id, preferred = terms.entries[position]
                    closeness = _closeness(words, stems, terms.keys[position])
                    exact = closeness == 1
                    language = 1 if code == main else _WHOLE_IN_OTHER_LANGUAGE if exact else _OTHER_LANGUAGE
                    score = closeness * ((1 if preferred else _SYNONYM) * language)
                    concept_id = thesaurus.current(concept_id)
                    if score > best.get(concept_id, (0,))[0]:
                        best[concept_id] = (score, exact, term, code)
            if best:
                break
        hits = [self._hit(concept_id, *found) for concept_id, found in best.items()]
        return sorted(hits, key=lambda hit: (-hit.score, hit.deprecated, hit.label, hit.id))[:limit]

    def _hit(self, concept_id: str, score: float, exact: bool, term: str, lang: str) -> Hit:
        concept = self._thesaurus.concepts[concept_id]
        label = self._thesaurus.label(concept_id, lang) or term
        return Hit(concept_id, concept.uri, label, term, lang, round(score, 4), exact, concept.deprecated)


def _closeness(words: Sequence[str], stems: Sequence[str], key: str) -> float:
    """1 for the whole term; else under 0.85, by how much of the term is typed and where."""
    typed = " ".join(words)
    if key == f" {typed} ":
        return 1
    covered = min(1, len(" ".join(stems)) / (len(key) - 2))
    opens = key.startswith(f" {' '.join(stems)}")
    starts = sum(f" {stem}" in key for stem in stems) / len(stems)
    whole = sum(f" {word} " in key for word in words) / len(words)
    return 0.1 + 0.4 * covered + 0.1 * opens + 0.15 * starts + 0.1 * whole
