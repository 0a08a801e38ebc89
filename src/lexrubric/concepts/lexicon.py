"""A model's dictionaries and thesaurus terms, by language, all as hashes."""

from collections.abc import Mapping, Sequence

import numpy as np

from lexrubric.concepts.words import Dictionary
from lexrubric.document import Document
from lexrubric.jit import int64, kernel
from lexrubric.text.hashing import join
from lexrubric.text.table import index_keys

# How a concept was named in the text. A term's code is `concept * TERM_KINDS + kind`.
PREFERRED, ALTERNATIVE_PHRASE, ALTERNATIVE_WORD, NESTED = range(4)
TERM_KINDS = 4
LONGEST_TERM = 7  # content words


@kernel
def term_part(root: int) -> int:
    """A term's hash is the sum of these, so "protection of data" finds "data protection"."""
    return join(root, int64(0))


class Lexicon:
    """Holds arrays for each language: `roots`, `translations`, `terms`, `codes` and, but for its own, `foreignness`."""

    def __init__(self, own: str, arrays: Mapping[str, np.ndarray]) -> None:
        self.own = own  # the language that the others are put into
        self.arrays = arrays
        self._dictionaries: dict[str, Dictionary] = {}
        self._terms: dict[str, tuple[np.ndarray, np.ndarray]] = {}

    def foreignness(self, documents: Sequence[Document]) -> np.ndarray:
        """0 in the model's own language; 1 in one known only from the thesaurus; a half if learned from texts too."""
        levels = {
            lang: 0.0 if lang == self.own else self.arrays[f"{lang}.foreignness"][0]
            for lang in {d.lang for d in documents}
        }
        return np.array([levels[document.lang] for document in documents], np.float32)

    def dictionary(self, lang: str) -> Dictionary:
        if lang not in self._dictionaries:
            table = index_keys(self.arrays[f"{lang}.roots"])
            self._dictionaries[lang] = Dictionary(
                table, self.arrays[f"{lang}.translations"], not lang == self.own == "en"
            )
        return self._dictionaries[lang]

    def terms(self, lang: str) -> tuple[np.ndarray, np.ndarray]:
        """A table of terms, and their codes. The beginning of a longer term is listed too, with code -1."""
        if lang not in self._terms:
            self._terms[lang] = index_keys(self.arrays[f"{lang}.terms"]), self.arrays[f"{lang}.codes"].astype(np.int32)
        return self._terms[lang]
