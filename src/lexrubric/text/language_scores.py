"""How well a text fits each of about a hundred languages, by naive Bayes over its runs of two to five bytes.

`scripts/build_language_table.py` makes the table. This is plain NumPy, so reading a file does not load Numba.
"""

import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

TABLE_FOLDER = Path(__file__).parent / "language_table"
SEQUENCE_LENGTHS = (2, 3, 4, 5)
COST_PER_NAT = 4  # costs are negative log-likelihoods, rounded to whole numbers on this scale

_WINDOW = 8  # bytes, read as one number
_SLOT_BITS = 21
# A product wraps round, so shifting the multiplier leaves only a window's last bytes to decide the hash.
_MULTIPLIERS = np.array([[(0x9E3779B97F4A7C15 << 8 * (_WINDOW - n)) % 2**64] for n in SEQUENCE_LENGTHS], np.uint64)
_NOT_WORDS = bytes(code for code in range(128) if not chr(code).isalpha() and chr(code) not in "'-")
_BLANKING = bytes.maketrans(_NOT_WORDS, b" " * len(_NOT_WORDS))


class _Table(NamedTuple):
    languages: list[str]  # one for each column of `costs`
    rows: np.ndarray  # by slot. Longer sequences have later rows, and row 0 stands for none
    costs: np.ndarray


def table_languages() -> list[str]:
    """The language of each cost. One that is written in two scripts has two."""
    return _table().languages


def plain_words(text: str) -> bytes:
    """The words of a short text in lower case, with one space between them. Figures tell no language."""
    encoded = unicodedata.normalize("NFC", text).lower().encode(errors="ignore")
    return b" ".join(encoded.translate(_BLANKING).split())


def language_costs(words: bytes) -> np.ndarray:
    """For `plain_words`, each language's cost: the lower, the likelier. Each byte adds the longest sequence it ends."""
    table = _table()
    rows = table.rows.take(slots(words.rjust(len(words) + _WINDOW - 1) + b" ")).max(axis=0)
    return np.add.reduce(table.costs.take(rows, axis=0), axis=0, dtype=np.int32)


def slots(padded: bytes) -> np.ndarray:
    """For each of SEQUENCE_LENGTHS, the slot of the sequence that ends at each byte from the eighth on."""
    windows = np.ndarray((len(padded) - _WINDOW + 1,), ">u8", padded, strides=(1,)).astype(np.uint64)
    return (windows * _MULTIPLIERS >> 64 - _SLOT_BITS).view(np.int64)


@cache
def _table() -> _Table:
    filled = np.load(TABLE_FOLDER / "slots.npy")
    rows = np.zeros(1 << _SLOT_BITS, np.uint16)
    rows[filled] = np.arange(1, len(filled) + 1)
    costs = np.asarray(np.load(TABLE_FOLDER / "costs.npy", mmap_mode="r"))
    return _Table((TABLE_FOLDER / "languages.txt").read_text(encoding="ascii").split(), rows, costs)
