"""A hash table from 32-bit keys to their positions, for use inside kernels."""

import numpy as np

from lexrubric.jit import int64, kernel


def index_keys(keys: np.ndarray, slots_per_key: int = 2) -> np.ndarray:
    """A table in which `find` gives the position of each of these distinct keys. More slots make a miss quicker."""
    table = np.zeros(1 << (slots_per_key * len(keys)).bit_length(), np.int64)
    _insert_all(table, np.array(keys, np.uint32))
    return table


def positions(table: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """`find` for each of `keys`."""
    found = np.empty(len(keys), np.int32)
    _find_all(table, keys, found)
    return found


@kernel
def slot_of(table: np.ndarray, key: int) -> int:
    """Where `key` is, or the empty slot where it would go. A slot holds `(position + 1) << 32 | key`."""
    mask = len(table) - 1
    slot = (key ^ key >> 15) & mask
    while table[slot] != 0 and table[slot] & 0xFFFFFFFF != key:
        slot = (slot + 1) & mask
    return slot


@kernel
def find(table: np.ndarray, key: int) -> int:
    """The position of `key`, or -1."""
    return (table[slot_of(table, int64(key))] >> 32) - 1


@kernel
def _insert_all(table: np.ndarray, keys: np.ndarray) -> None:
    for position in range(len(keys)):
        key = int64(keys[position])
        table[slot_of(table, key)] = (position + 1) << 32 | key


@kernel
def _find_all(table: np.ndarray, keys: np.ndarray, found: np.ndarray) -> None:
    for at in range(len(keys)):
        found[at] = find(table, int64(keys[at]))
