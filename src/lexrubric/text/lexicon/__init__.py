"""Putting text into one language word by word, so that what was learned in that language serves the others.

`words` reads a text with a dictionary, `learning` makes a dictionary, and `alignment` pairs the words of translations.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from lexrubric.text.analyzer import VERSION_1, Analyzer
from lexrubric.text.lexicon.words import Dictionary, Entries, Words, content_words
from lexrubric.text.table import index_keys
from lexrubric.text.tokens import Tokens


class Lexicon:
    """A dictionary for each language, all as hashes. Its arrays come from `dictionary_arrays`."""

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

    def entries(self, lang: str) -> Entries:
        roots, translations = self.arrays[f"{lang}.roots"], self.arrays[f"{lang}.translations"]
        if "meanings" in self.arrays:
            listed, chances = self.arrays["meanings"][translations], self.arrays[f"{lang}.chances"]
            translations = np.zeros(chances.shape, np.uint32)
            translations[chances > 0] = listed
        else:  # the first release stored hashes, and believed them all
            chances = np.full(translations.shape, 255, np.uint8)
        if len(translations) != len(roots) or chances.shape != translations.shape:
            raise ValueError(f"its dictionary of {lang} does not fit together")
        return Entries(roots, translations, chances)

    def dictionary(self, lang: str) -> Dictionary:
        if lang not in self._dictionaries:
            roots, translations, chances = self.entries(lang)
            inflected, by_stem = not lang == self.own == "en", self.analyzer != VERSION_1
            self._dictionaries[lang] = Dictionary(index_keys(roots), translations, chances, inflected, by_stem)
        return self._dictionaries[lang]


def dictionary_arrays(dictionaries: Mapping[str, Entries]) -> dict[str, np.ndarray]:
    """The arrays of a lexicon, from each language's entries. Each meaning is stored once, and no filling is."""
    meanings = np.unique(np.concatenate([entries.translations.ravel() for entries in dictionaries.values()]))
    arrays = {"meanings": meanings}
    for lang, (roots, translations, chances) in dictionaries.items():
        numbers = np.searchsorted(meanings, translations[chances > 0]).astype(np.min_scalar_type(len(meanings)))
        arrays |= {f"{lang}.roots": roots, f"{lang}.translations": numbers, f"{lang}.chances": chances}
    return arrays
