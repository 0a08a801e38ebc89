"""Putting text into one language word by word, so that what was learned in that language serves the others.

`words` reads a text with a dictionary, `learning` makes a dictionary, and `alignment` pairs the words of translations.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from lexrubric.text.analyzer import VERSION_1, Analyzer
from lexrubric.text.lexicon.words import Dictionary, Words, content_words
from lexrubric.text.table import index_keys
from lexrubric.text.tokens import Tokens


class Lexicon:
    """A dictionary for each language, all as hashes. Its arrays are `xx.roots` and `xx.translations`."""

    def __init__(self, analyzer: Analyzer, own: str, arrays: Mapping[str, np.ndarray]) -> None:
        self.analyzer, self.arrays = analyzer, arrays
        self.own = own  # the language that the others are put into
        self._dictionaries: dict[str, Dictionary] = {}

    def read(self, texts: Sequence[str], lang: str) -> tuple[Tokens, Words]:
        """The tokens of texts in one language, and their content words.

        `Words.meanings` are the hashes that this lexicon's analyzer gives to the same words in its own language.
        """
        tokens = self.analyzer.tokenize(texts, lang)
        return tokens, content_words(tokens, self.dictionary(lang))

    @property
    def languages(self) -> list[str]:
        return [name.removesuffix(".roots") for name in self.arrays if name.endswith(".roots")]

    def entries(self, lang: str) -> tuple[np.ndarray, np.ndarray]:
        """A language's roots, and the hashes of two translations of each."""
        roots, translations = self.arrays[f"{lang}.roots"], self.arrays[f"{lang}.translations"]
        if translations.shape != (len(roots), 2):
            raise ValueError(f"its dictionary of {lang} does not fit together")
        return roots, self.arrays["meanings"][translations] if "meanings" in self.arrays else translations

    def dictionary(self, lang: str) -> Dictionary:
        if lang not in self._dictionaries:
            roots, translations = self.entries(lang)
            inflected, by_stem = not lang == self.own == "en", self.analyzer != VERSION_1
            self._dictionaries[lang] = Dictionary(index_keys(roots), translations, inflected, by_stem)
        return self._dictionaries[lang]


def dictionary_arrays(dictionaries: Mapping[str, tuple[np.ndarray, np.ndarray]]) -> dict[str, np.ndarray]:
    """The arrays of a lexicon, from each language's roots and translations. Each meaning is stored once."""
    meanings = np.unique(np.concatenate([translations.ravel() for _, translations in dictionaries.values()]))
    arrays = {"meanings": meanings}
    for lang, (roots, translations) in dictionaries.items():
        numbers = np.searchsorted(meanings, translations).astype(np.min_scalar_type(len(meanings)))
        arrays |= {f"{lang}.roots": roots, f"{lang}.translations": numbers}
    return arrays
