"""Finding a thesaurus's terms in a text."""

from collections.abc import Mapping, Sequence

import numpy as np

from lexrubric.document import Document
from lexrubric.jit import int64, kernel
from lexrubric.text.analyzer import Analyzer
from lexrubric.text.hashing import join
from lexrubric.text.lexicon import Lexicon
from lexrubric.text.lexicon.words import Words
from lexrubric.text.table import find, index_keys
from lexrubric.text.tokens import SENTENCE, SPACE, UPPER, Tokens

# How a concept was named in the text. A term's code is `concept * len(TERM_KINDS) + kind`.
TERM_KINDS = ("preferred", "phrase", "word", "doubtful")
PREFERRED, ALTERNATIVE_PHRASE, ALTERNATIVE_WORD, DOUBTFUL = range(4)  # doubtful: a guess, or part of a longer term
KIND_COUNT = len(TERM_KINDS)
LONGEST_TERM = 7  # content words


class TermLexicon(Lexicon):
    """A lexicon with more arrays for each language: `terms`, `codes` and, but for its own, `foreignness`."""

    def __init__(self, analyzer: Analyzer, own: str, arrays: Mapping[str, np.ndarray]) -> None:
        super().__init__(analyzer, own, arrays)
        self._terms: dict[str, tuple[np.ndarray, np.ndarray]] = {}

    def foreignness(self, documents: Sequence[Document]) -> np.ndarray:
        """0 in the model's own language; 1 in one known only from the thesaurus; a half if learned from texts too."""
        levels = {
            lang: 0.0 if lang == self.own else self.arrays[f"{lang}.foreignness"][0]
            for lang in {d.lang for d in documents}
        }
        return np.array([levels[document.lang] for document in documents], np.float32)

    def find_terms(self, tokens: Tokens, words: Words, lang: str) -> np.ndarray:
        """For each word and each of two searches: the code of the longest term that starts there, and its last token.

        The code is -1 where there is none. The first search is among the terms of the text's language. The second
        is for the translated words, since the model's own language may have synonyms that the other lacks.
        """
        matches = np.full((len(words.roots), 2, 2), -1, np.int32)
        searches = [(words.roots, words.senses, lang)]
        if lang != self.own:
            likeliest = words.meanings * ~words.alternative
            searches.append((likeliest, likeliest, self.own))
        for search, (roots, senses, language) in enumerate(searches):
            place = words.tokens, words.whole, tokens.breaks, tokens.shapes
            _match(roots, senses, *place, *self._table(language), matches, search)
        return matches

    def _table(self, lang: str) -> tuple[np.ndarray, np.ndarray]:
        """A table of terms, and their codes. The beginning of a longer term is listed too, with code -1."""
        if lang not in self._terms:
            self._terms[lang] = index_keys(self.arrays[f"{lang}.terms"]), self.arrays[f"{lang}.codes"].astype(np.int32)
        return self._terms[lang]


@kernel
def term_part(root: int) -> int:
    """A term's hash is the sum of these, so "protection of data" finds "data protection"."""
    return join(root, int64(0))


@kernel
def strongest_break(breaks: np.ndarray, before: int, token: int) -> int:
    strongest = 0
    for between in range(before + 1, token + 1):
        strongest = max(strongest, breaks[between])
    return strongest


@kernel
def _match(
    roots: np.ndarray,
    senses: np.ndarray,
    sources: np.ndarray,
    whole: np.ndarray,
    breaks: np.ndarray,
    shapes: np.ndarray,
    table: np.ndarray,
    codes: np.ndarray,
    matches: np.ndarray,
    search: int,
) -> None:
    covered = 0  # a term that ends here or earlier is part of a longer one
    for first in range(len(roots)):
        bag = length = code = end = 0
        for last in range(first, len(roots) if roots[first] else 0):
            if last > first and strongest_break(breaks, sources[last - 1], sources[last]) >= SENTENCE:
                break
            if roots[last] == 0:
                continue
            bag = (bag + term_part(int64(roots[last]))) & 0xFFFFFFFF
            length += 1
            entry = named = find(table, bag)
            if length == 1 and senses[first] != roots[first]:  # alone, a word must have the term's sense
                named = find(table, term_part(int64(senses[first])))
            elif length == 1 and (entry < 0 or codes[entry] < 0) and _is_acronym(shapes, breaks, sources[first]):
                entry = named = find(table, bag ^ 1)  # "WHO" and "CAP" are terms only in capitals
            if named >= 0 and codes[named] >= 0:
                code, end = codes[named], last + 1
            if entry < 0 or length == LONGEST_TERM:
                break
        if end:
            doubtful = end <= covered or (sources[first] == sources[end - 1] and (search > 0 or not whole[first]))
            matches[first, search, 0] = code - code % KIND_COUNT + DOUBTFUL if doubtful else code
            matches[first, search, 1] = sources[end - 1]
            covered = max(covered, end)


@kernel
def _is_acronym(shapes: np.ndarray, breaks: np.ndarray, token: int) -> bool:
    """In capitals, and not merely as part of a heading."""
    before = breaks[token] == SPACE and shapes[token - 1] == UPPER
    after = token + 1 < len(shapes) and breaks[token + 1] == SPACE and shapes[token + 1] == UPPER
    return shapes[token] == UPPER and not (before or after)
