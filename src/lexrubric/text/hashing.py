"""32-bit hashes of words and n-grams. Models and indexes store these, so they can never change."""

import numpy as np

from lexrubric.jit import int64, kernel

EMPTY_WORD = 0x811C9DC5
_PRIME = 0x01000193
_INVERSE = pow(_PRIME, -1, 1 << 32)


@kernel
def add_letter(word: int, letter: int) -> int:
    """One step of FNV-1a, starting from EMPTY_WORD."""
    return ((word ^ letter) * _PRIME) & 0xFFFFFFFF


@kernel
def remove_letter(word: int, letter: int) -> int:
    """Undo `add_letter`."""
    return ((word * _INVERSE) & 0xFFFFFFFF) ^ letter


@kernel
def join(first: int, second: int) -> int:
    """The hash of one word or n-gram followed by another."""
    mixed = (np.uint64(first) << np.uint64(32) | np.uint64(second)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93)
    return int64(mixed >> np.uint64(32))
