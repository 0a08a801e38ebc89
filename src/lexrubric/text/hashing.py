"""32-bit hashes of words and n-grams. Models store these, so a change here needs a new feature version."""

import numpy as np

from lexrubric.jit import int64, kernel

EMPTY_WORD = 0x811C9DC5


@kernel
def add_letter(word: int, letter: int) -> int:
    """One step of FNV-1a, starting from EMPTY_WORD."""
    return ((word ^ letter) * 0x01000193) & 0xFFFFFFFF


@kernel
def join(first: int, second: int) -> int:
    """The hash of one word or n-gram followed by another."""
    mixed = (np.uint64(first) << np.uint64(32) | np.uint64(second)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93)
    return int64(mixed >> np.uint64(32))
