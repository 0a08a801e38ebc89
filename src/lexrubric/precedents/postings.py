"""Postings, and the segment files that hold them.

A posting is 64 bits: the term's hash (32), the document's key (24) and the term's frequency (8). A segment is a
sorted array of them, so merging is sorting and looking up is bisecting. It ends in a checksum for each block,
which lets a query verify just the parts that it reads.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexrubric.files import replacing
from lexrubric.jit import kernel
from lexrubric.precedents.terms import NO_TERM, find_terms, in_quotations

LAST_KEY = 0xFFFFFF
PER_USE = 2  # frequencies count in halves, because a quoted use counts half
_BLOCK = 32


class Segment(NamedTuple):
    postings: np.ndarray
    checksums: np.ndarray


class Counted(NamedTuple):
    """The postings of some documents, and for each its number of words and of distinct terms."""

    postings: np.ndarray
    words: list[int]
    terms: list[int]


def count_terms(texts: Sequence[str], keys: Sequence[int]) -> Counted:
    tokens, hashes = find_terms(texts)
    # The case to find is the one that said it, rather than one that quotes it, or that quotes the same statute.
    quoted = in_quotations(texts, tokens)
    table = np.zeros(2 << int(2 * np.diff(tokens.bounds).max()).bit_length(), np.int32)
    postings, terms = np.empty(hashes.size, np.int64), np.zeros(len(texts), np.int64)
    total = _count(hashes, quoted, tokens.bounds, np.array(keys, np.int64), table, postings, terms)
    return Counted(postings[:total].astype(np.uint64), np.diff(tokens.bounds).tolist(), terms.tolist())


def keys_of(postings: np.ndarray) -> np.ndarray:
    return (postings.astype(np.uint32) >> 8).astype(np.int32)


def write_segment(path: Path, parts: Sequence[np.ndarray]) -> int:
    """Store the postings of `parts` together, and return their number."""
    postings = np.concatenate(parts)
    postings.sort()
    with replacing(path) as stream:
        stream.write(postings.astype("<u8", copy=False).data)
        stream.write(_checksums(postings).astype("<u8", copy=False).data)
    return len(postings)


def open_segment(path: Path, size: int) -> Segment:
    """Map the file without reading it. Raises OSError or ValueError."""
    if path.stat().st_size != 8 * (size + size // _BLOCK + 1):
        raise ValueError(f"{path.name} has the wrong size")
    mapped = np.asarray(np.memmap(path, "<u8", "r"))
    return Segment(mapped[:size], mapped[size:])


def read_postings(path: Path, size: int) -> np.ndarray:
    """All the postings of a segment, verified, with its file closed again."""
    postings, checksums = open_segment(path, size)
    if not np.array_equal(_checksums(postings), checksums):
        raise ValueError(f"{path.name} has changed")
    return postings.copy()


def look_up(segment: Segment, terms: np.ndarray) -> np.ndarray:
    """Where the postings of each of these sorted terms start and end. Raises ValueError if they are damaged."""
    ranges = np.empty((len(terms), 2), np.int64)
    ranges[:, 0] = segment.postings.searchsorted(terms.astype(np.uint64) << np.uint64(32))
    if not _find_ends(segment.postings, segment.checksums, terms, ranges):
        raise ValueError("a postings file has changed")
    return ranges


def _checksums(postings: np.ndarray) -> np.ndarray:
    """Each block's sum plus its number, counted from 1 so that a run of zeros does not pass."""
    checksums = np.arange(1, len(postings) // _BLOCK + 2, dtype=np.uint64)
    sums = np.add.reduceat(postings, np.arange(0, len(postings), _BLOCK))
    checksums[: len(sums)] += sums
    return checksums


@kernel
def _find_ends(postings: np.ndarray, checksums: np.ndarray, terms: np.ndarray, ranges: np.ndarray) -> bool:
    """False if a range is damaged. The posting on either side is checked too: if both are sound, so is the search."""
    for term in range(len(ranges)):
        end = ranges[term, 0]
        while end < len(postings) and postings[end] >> np.uint64(32) == terms[term]:
            end += 1
        ranges[term, 1] = end
        for block in range(max(ranges[term, 0] - 1, 0) // _BLOCK, end // _BLOCK + 1):
            total = np.uint64(block + 1)
            for at in range(block * _BLOCK, min((block + 1) * _BLOCK, len(postings))):
                total += postings[at]
            if total != checksums[block]:
                return False
    return True


@kernel
def _count(
    hashes: np.ndarray,
    quoted: np.ndarray,
    bounds: np.ndarray,
    keys: np.ndarray,
    table: np.ndarray,
    postings: np.ndarray,
    terms: np.ndarray,
) -> int:
    """`table` holds positions in `postings`, plus one. Those left by earlier documents count as empty."""
    total, mask = 0, len(table) - 1
    for text in range(len(keys)):
        first = total
        for at in range(bounds[text], bounds[text + 1]):
            for kind in range(2):
                term = np.int64(hashes[at, kind])
                if term == NO_TERM:
                    continue
                slot = (term ^ term >> 15) & mask
                while table[slot] > first and postings[table[slot] - 1] >> 32 & 0xFFFFFFFF != term:
                    slot = (slot + 1) & mask
                if table[slot] <= first:
                    postings[total] = term << 32 | keys[text] << 8
                    total += 1
                    table[slot] = total
                if postings[table[slot] - 1] & 0xFF <= 0xFF - PER_USE:
                    postings[table[slot] - 1] += 1 if quoted[at] else PER_USE
        terms[text] = total - first
    return total
