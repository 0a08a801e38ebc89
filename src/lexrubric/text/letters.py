"""What each character is to the tokeniser: part of a word, a gap, or something to look through."""

import unicodedata

import numpy as np

from lexrubric.jit import int64, kernel

GAP = 0
INVISIBLE = 1  # combining accents and soft hyphens: NFD text hashes as NFC text does

_LAST_FOLDED = 0x2000  # Latin, Greek and Cyrillic, with their extensions, all lie below


def _folded(character: str) -> int:
    category = unicodedata.category(character)
    if category == "Mn" or character == "\N{SOFT HYPHEN}":
        return INVISIBLE
    if category[0] != "L" and category not in ("Nd", "Mc"):
        return GAP
    return ord(unicodedata.normalize("NFKD", character.casefold())[0])


FOLDED = np.array([_folded(chr(code)) for code in range(_LAST_FOLDED)], np.uint16)


@kernel
def fold(code: int) -> int:
    """The lower-case, unaccented form of a character, or GAP, or INVISIBLE."""
    if code < _LAST_FOLDED:
        return int64(FOLDED[code])
    if 0x200C <= code <= 0x200F or code == 0x2060 or code == 0xFEFF:
        return INVISIBLE
    return int64(code) if 0x3040 <= code < 0xD800 else GAP


def code_points(text: str) -> np.ndarray:
    """One number a character, so that positions in the array are offsets in the string."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
