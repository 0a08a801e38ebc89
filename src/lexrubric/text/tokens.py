"""Splitting texts into hashed words, with their offsets and what stands between them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from lexrubric.jit import kernel
from lexrubric.text.endings import Endings, strip_endings
from lexrubric.text.hashing import EMPTY_WORD, add_letter
from lexrubric.text.letters import GAP, INVISIBLE, LETTER_BITS, LETTER_MASK, code_points, letters_of

# The strongest break between a token and the one before it.
SPACE = 0  # white space, or a line that was merely wrapped
HYPHEN = 1  # a hyphen or apostrophe inside a word
SLASH = 2
PUNCTUATION = 3
SENTENCE = 4
PARAGRAPH = 5  # also the first token of a text

# A token's shape.
LOWER = 0
CAPITALISED = 1
UPPER = 2
NUMBER = 3  # starts with a digit

_SLASH, _SEMICOLON = b"/;"


class Tokens(NamedTuple):
    """The tokens of several texts, end to end. Those of text `i` are `bounds[i]:bounds[i + 1]`."""

    codes: np.ndarray  # the characters of all the texts
    origins: np.ndarray  # where each text starts in `codes`
    bounds: np.ndarray
    starts: np.ndarray  # positions in `codes`; subtract the text's origin for an offset in it
    ends: np.ndarray
    words: np.ndarray  # hash of the word, ignoring case, accents and its ending
    breaks: np.ndarray
    shapes: np.ndarray
    full_folding: bool  # for `letters.spell`


def scan(texts: Sequence[str], runs: Iterable[tuple[int, Endings]], full_folding: bool) -> Tokens:
    """Tokenise texts. Each of `runs` is a number of consecutive texts, and the endings of their language."""
    codes = code_points("".join(texts))
    origins = np.cumsum([0, *map(len, texts)])
    room = len(codes) // 2 + len(texts)
    starts, ends, words = np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room, np.uint32)
    breaks, shapes = np.empty(room, np.uint8), np.empty(room, np.uint8)
    bounds = np.zeros(len(texts) + 1, np.int64)
    lengths = np.empty(room, np.int32)
    _scan(codes, origins, full_folding, bounds, starts, ends, words, breaks, shapes, lengths)
    first = 0
    for size, endings in runs:
        run = slice(bounds[first], bounds[first + size])
        strip_endings(codes, ends[run], lengths[run], full_folding, endings, words[run])
        first += size
    used = slice(bounds[-1])
    return Tokens(
        codes, origins, bounds, starts[used], ends[used], words[used], breaks[used], shapes[used], full_folding
    )


def tokenize(texts: Sequence[str]) -> Tokens:
    """As the first release did. Use the `Analyzer` that a model or index records."""
    from lexrubric.text.analyzer import VERSION_1

    return VERSION_1.tokenize(texts, None)


@kernel
def _scan(
    codes: np.ndarray,
    origins: np.ndarray,
    full_folding: bool,
    bounds: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    words: np.ndarray,
    breaks: np.ndarray,
    shapes: np.ndarray,
    lengths: np.ndarray,
) -> None:
    # Indexes are cast to unsigned, which spares Numba a test for negative ones at every character.
    count = 0
    for text in range(len(origins) - 1):
        at, limit = origins[text], origins[text + 1]
        while True:
            gap_start = at
            while at < limit and letters_of(codes[np.uint64(at)], full_folding) <= INVISIBLE:
                at += 1
            if at == limit:
                break
            start = at
            word, length = EMPTY_WORD, 0
            while at < limit:
                letters = letters_of(codes[np.uint64(at)], full_folding)
                if INVISIBLE < letters <= LETTER_MASK:  # the usual case, kept out of the loop below for speed
                    word, length = add_letter(word, letters), length + 1
                elif letters == GAP:
                    break
                else:
                    while letters > INVISIBLE:
                        word, length = add_letter(word, letters & LETTER_MASK), length + 1
                        letters >>= LETTER_BITS
                at += 1
            starts[count], ends[count], words[count], lengths[count] = start, at, word, length
            shape = shapes[count] = _shape(codes[start], codes[at - 1], length)
            if count == bounds[text]:
                breaks[count] = PARAGRAPH
            elif start == gap_start + 1 and codes[gap_start] == 32:
                breaks[count] = SPACE
            else:
                abbreviated = shapes[count - 1] == CAPITALISED and gap_start - starts[count - 1] <= 3
                breaks[count] = _break(codes, gap_start, start, shape, abbreviated)
            count += 1
        bounds[text + 1] = count


@kernel
def _is_capital(code: int) -> bool:
    if code < 0x100:
        return 0x41 <= code <= 0x5A or 0xC0 <= code <= 0xDE
    if code < 0x220:  # Latin Extended alternates capitals and small letters, and twice changes step
        return code % 2 == (0x139 <= code <= 0x148 or 0x179 <= code <= 0x17E)
    return 0x386 <= code <= 0x3AB or 0x400 <= code <= 0x42F


@kernel
def _shape(first: int, last: int, length: int) -> int:
    if 0x30 <= first <= 0x39:
        return NUMBER
    if not _is_capital(first):
        return LOWER
    return UPPER if length > 1 and _is_capital(last) else CAPITALISED


@kernel
def _break(codes: np.ndarray, start: int, end: int, next_shape: int, after_abbreviation: bool) -> int:
    """Classify a gap. A full stop after "No" or "Art", or before a small letter, ends no sentence."""
    if end == start + 1:
        if codes[start] in (0x2D, 0x27, 0x2010, 0x2011, 0x2019):
            return HYPHEN
        if codes[start] == _SLASH:
            return SLASH
    lines = 0
    spaced = marked = stopped = clause = False
    for at in range(start, end):
        code = codes[at]
        if code == 10:
            lines += 1
            spaced = True
        elif code <= 32 or code == 0xA0 or 0x2000 <= code <= 0x200B or code == 0x202F:
            spaced = True
        else:
            marked = True
            stopped |= code in (0x2E, 0x3F, 0x21)
            clause |= code == _SEMICOLON
    if lines > 1 or (lines and marked and (next_shape != LOWER or stopped or clause)):
        return PARAGRAPH
    if spaced and (clause or (stopped and next_shape != LOWER and not after_abbreviation)):
        return SENTENCE
    if marked:
        return PUNCTUATION
    return SENTENCE if lines and next_shape != LOWER else SPACE
