"""What is indexed and searched: content words, and pairs of neighbouring ones.

Indexes store these hashes, so a change here needs a new index format.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from lexrubric.document import Document
from lexrubric.jit import kernel
from lexrubric.text.hashing import join
from lexrubric.text.table import find, index_keys
from lexrubric.text.tokens import Tokens, tokenize

# A pair reaches across these, so "burden of the proof" meets "burden of proof". A word of another language is
# listed only if it means nothing in English.
FUNCTION_WORDS = (
    "the of to in and a an that is was be by it for as on or with which not this are were has have had been from at "
    "its his he such any but there their they so would said no all if shall may under "
    "de la le les du des et que qui une der das und den dem von zu ein eine het een van en el los las del di il che"
)
# One pattern for each opening mark: a pattern that starts with a fixed character is scanned for far faster.
_QUOTATIONS = [
    re.compile(rf"{opening}(?<![\w.,].)[^{opening}{closing}]{{60,3000}}[{closing}]")
    for opening, closing in (('"', '"'), ("“", "”"), ("„", "“”"), ("«", "»"))
]
_OPENING = 5000  # characters, in which a title is looked for

NO_TERM = 0


class Terms(NamedTuple):
    """Two terms for each token: the word, and the pair that it ends. Either may be NO_TERM."""

    tokens: Tokens
    hashes: np.ndarray  # tokens by 2


def searched_text(document: Document) -> str:
    """The text, and after it a title that it does not hold, so that offsets in the text stay valid."""
    if document.title in document.text[:_OPENING]:
        return document.text
    return f"{document.text}\n\n{document.title}"


def find_terms(texts: Sequence[str]) -> Terms:
    tokens = tokenize(texts)
    hashes = np.zeros((len(tokens.words), 2), np.uint32)
    _fill(tokens.words, tokens.bounds, _function_words(), hashes)
    return Terms(tokens, hashes)


def among(tokens: Tokens, words: str) -> np.ndarray:
    """Whether each token is one of these words."""
    return np.isin(tokens.words, tokenize([words]).words)


def in_quotations(texts: Sequence[str], tokens: Tokens) -> np.ndarray:
    """Whether each token lies in a quotation that is longer than a name or a defined term."""
    spans = [
        (origin + found.start(), origin + found.end())
        for text, origin in zip(texts, tokens.origins.tolist(), strict=False)
        for pattern in _QUOTATIONS
        for found in pattern.finditer(text)
    ]
    quoted = np.zeros(len(tokens.starts), bool)
    for first, last in tokens.starts.searchsorted(np.array(spans, np.int32)).tolist():
        quoted[first:last] = True
    return quoted


@cache
def _function_words() -> np.ndarray:
    return index_keys(np.unique(tokenize([FUNCTION_WORDS]).words))


@kernel
def _fill(words: np.ndarray, bounds: np.ndarray, function_words: np.ndarray, hashes: np.ndarray) -> None:
    for text in range(len(bounds) - 1):
        previous = -1
        for at in range(bounds[text], bounds[text + 1]):
            word = np.int64(words[at])
            if find(function_words, word) < 0:  # type: ignore[arg-type]
                hashes[at, 0] = word
                if previous >= 0:
                    hashes[at, 1] = join(previous, word)  # type: ignore[arg-type]
                previous = word  # type: ignore[assignment]
