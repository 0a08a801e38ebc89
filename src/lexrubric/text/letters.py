"""What each character is to the tokeniser: part of a word, a gap, or something to look through."""

import unicodedata

import numpy as np

from lexrubric.jit import int64, kernel
from lexrubric.text.folding import folded

GAP = 0
INVISIBLE = 1  # combining accents and soft hyphens: NFD text hashes as NFC text does

# One character may stand for up to three letters. They travel in one number, the first in its lowest bits.
LETTER_BITS = 16
LETTER_MASK = (1 << LETTER_BITS) - 1
MOST_LETTERS = 3

_LAST_FOLDED = 0x2000  # Latin, Greek and Cyrillic, with their extensions, all lie below
_LIGATURES = range(0xFB00, 0xFB07)  # ff, fi, fl, ffi, ffl and st, as PDF files keep them
_FIRST_LIGATURE, _LAST_LIGATURE = _LIGATURES[0], _LIGATURES[-1]


def packed(letters: str) -> int:
    """Up to MOST_LETTERS letters as one number."""
    return sum(ord(letter) << LETTER_BITS * place for place, letter in enumerate(letters))


def _first_letter(character: str) -> int:
    category = unicodedata.category(character)
    if category == "Mn" or character == "\N{SOFT HYPHEN}":
        return INVISIBLE
    if category[0] != "L" and category not in ("Nd", "Mc"):
        return GAP
    return ord(unicodedata.normalize("NFKD", character.casefold())[0])


def _all_letters(character: str) -> int:
    return packed("".join(filter(str.isalnum, folded(character)))[:MOST_LETTERS])


def _tables() -> np.ndarray:
    """Row 0 gives a character's first letter, and row 1 all its letters."""
    tables = np.tile(np.array([_first_letter(chr(code)) for code in range(_LAST_FOLDED)], np.int64), (2, 1))
    for code in (*range(0xC0, 0x250), 0x1E9E):  # Latin, with its capital sharp s
        if tables[0, code] > INVISIBLE:
            tables[1, code] = _all_letters(chr(code))
    return tables


_FOLDED = _tables()
_FOLDED_LIGATURES = np.array([_all_letters(chr(code)) for code in _LIGATURES], np.int64)


@kernel
def letters_of(code: int, full_folding: bool) -> int:
    """The lower-case, unaccented letters of a character, packed; or GAP, or INVISIBLE.

    Without `full_folding` a character gives one letter at most: ß is s, and a ligature is a gap.
    """
    if code < _LAST_FOLDED:
        return int64(_FOLDED[int64(full_folding), code])
    if 0x200C <= code <= 0x200F or code == 0x2060 or code == 0xFEFF:
        return INVISIBLE
    if full_folding and _FIRST_LIGATURE <= code <= _LAST_LIGATURE:
        return int64(_FOLDED_LIGATURES[code - _FIRST_LIGATURE])
    return int64(code) if 0x3040 <= code < 0xD800 else GAP


@kernel
def split_last(letters: int) -> tuple[int, int]:
    """The last of some packed letters, and those before it."""
    if letters <= LETTER_MASK:
        return letters, 0
    shift = LETTER_BITS if letters >> 2 * LETTER_BITS == 0 else 2 * LETTER_BITS
    return letters >> shift, letters & ((1 << shift) - 1)


@kernel
def fold(code: int) -> int:
    """`letters_of` without full folding."""
    return letters_of(code, False)


@kernel
def spell(codes: np.ndarray, start: int, end: int, full_folding: bool, letters: np.ndarray) -> int:
    """Put the folded letters of a token in `letters`, as many as fit, and count them."""
    length = 0
    for at in range(start, end):
        remaining = letters_of(codes[at], full_folding)
        while remaining > INVISIBLE and length < len(letters):
            letters[length] = remaining & LETTER_MASK
            remaining >>= LETTER_BITS
            length += 1
    return length


def code_points(text: str) -> np.ndarray:
    """One number a character, so that positions in the array are offsets in the string."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
