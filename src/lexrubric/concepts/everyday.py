"""The everyday and formulaic features of each language's laws, which count less.

What occurs in a third of a country's laws is not their subject: the enacting formula, the gazette, the country itself.
"""

from collections.abc import Sequence

import numpy as np

from lexrubric.jit import int64, kernel
from lexrubric.text.hashing import join
from lexrubric.text.table import index_keys, positions


class Everyday:
    def __init__(self, keys: np.ndarray, factors: np.ndarray) -> None:
        """`keys` come from `in_language`. A factor of 255 leaves a count whole."""
        self.keys, self.factors = keys, factors
        self._table, self._factors = index_keys(keys), np.append(factors / 255, 1).astype(np.float32)

    def discounts(self, offsets: np.ndarray, keys: np.ndarray, languages: Sequence[str]) -> np.ndarray:
        """For each feature of each document, the factor by which to multiply its count."""
        return self._factors[positions(self._table, in_language(offsets, keys, languages))]


def in_language(offsets: np.ndarray, keys: np.ndarray, languages: Sequence[str]) -> np.ndarray:
    """Keys for the features of documents, which differ from one language to the next."""
    joined = np.empty(len(keys), np.uint32)
    _join(offsets, keys, np.array([int.from_bytes(lang.encode()[:4]) for lang in languages], np.int64), joined)
    return joined


@kernel
def _join(offsets: np.ndarray, keys: np.ndarray, languages: np.ndarray, joined: np.ndarray) -> None:
    for document in range(len(languages)):
        for at in range(offsets[document], offsets[document + 1]):
            joined[at] = join(int64(keys[at]), languages[document])
