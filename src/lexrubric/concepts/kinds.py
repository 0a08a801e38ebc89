"""Telling what kind of document a text is, such as an EU act or a national law, from its title and opening."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from lexrubric.document import Document
from lexrubric.sparse.rows import Rows, offsets_of
from lexrubric.text.lexicon import Lexicon

BITS = 17  # words and pairs of words are hashed to so many
_OPENING = 500  # characters of the title, and of the text


def openings(documents: Sequence[Document], lexicon: Lexicon) -> Rows:
    """A row a document: the words with which it starts, and their pairs, in the lexicon's own language."""
    meanings, sizes = [], []
    for lang, run in groupby(documents, lambda document: document.lang or lexicon.own):
        words = lexicon.read([f"{d.title[:_OPENING]}\n{d.text[:_OPENING]}" for d in run], lang)[1]
        meanings.append(words.meanings)
        sizes.append(np.diff(words.bounds))
    meaning, size = np.concatenate(meanings), np.concatenate(sizes)
    offsets, before = offsets_of(size), np.roll(meaning, 1)
    before[offsets[:-1][size > 0]] = 0
    keys = np.column_stack([meaning, (meaning + before) ^ np.uint32(1)]).ravel()
    columns = (keys * np.uint32(0x9E3779B1) >> np.uint32(32 - BITS)).astype(np.int32)
    return Rows(2 * offsets, columns, (2 * size + 10.0).repeat(2 * size).astype(np.float32) ** -0.5, 1 << BITS)


def second_kind(documents: Sequence[Document], lexicon: Lexicon, weights: np.ndarray) -> np.ndarray:
    """Whether each document is of the second of two kinds. The last of `weights` is the bias."""
    rows = openings(documents, lexicon)
    return np.bincount(rows.owners, rows.values * weights[rows.columns], rows.height) + weights[-1] > 0
