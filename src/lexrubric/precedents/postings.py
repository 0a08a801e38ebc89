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
from lexrubric.precedents.terms import (
    NO_TERM,
    Terms,
    as_translations,
    find_meanings,
    find_terms,
    in_quotations,
    is_translated,
)
from lexrubric.text.analyzer import Analyzer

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


def count_terms(analyzer: Analyzer, texts: Sequence[str], lang: str | None, keys: Sequence[int]) -> Counted:
    """For texts in one language."""
    terms = find_terms(analyzer, texts, lang)
    postings, distinct = _postings(texts, terms, keys)
    if is_translated(lang):
        tokens, meanings = find_meanings(analyzer, texts, lang)
        postings = np.append(postings, _postings(texts, Terms(tokens, as_translations(meanings)), keys)[0])
    return Counted(postings, np.diff(terms.tokens.bounds).tolist(), distinct.tolist())


def _postings(texts: Sequence[str], terms: Terms, keys: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
    tokens, hashes = terms
    # The case to find is the one that said it, rather than one that quotes it, or that quotes the same statute.
    quoted = in_quotations(texts, tokens)
    table = np.zeros(2 << int(hashes.shape[1] * np.diff(tokens.bounds).max()).bit_length(), np.int32)
    postings, distinct = np.empty(hashes.size, np.int64), np.zeros(len(texts), np.int64)
    total = _count(hashes, quoted, tokens.bounds, np.array(keys, np.int64), table, postings, distinct)
    return postings[:total].astype(np.uint64), distinct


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


def look_up(segment: Segment, terms: np.ndarray, *, to_read: bool) -> np.ndarray:
    """Where the postings of each term start and end.

    Raises ValueError if damage may have misled the search, or lies among postings that the caller is `to_read`.
    """
    wanted = (terms.astype(np.int64)[:, None] + (0, 1)).ravel()
    edges, size = np.zeros_like(wanted), len(segment.postings)
    _bisect(segment.postings, wanted, size.bit_length(), edges, np.full_like(wanted, size))
    ranges = edges.reshape(-1, 2)
    # If both sides of an edge are sound, so is the search.
    if not _are_sound(segment.postings, segment.checksums, ranges if to_read else edges[:, None].repeat(2, axis=1)):
        raise ValueError("a postings file has changed")
    return ranges


def _checksums(postings: np.ndarray) -> np.ndarray:
    """Each block's sum plus its number, counted from 1 so that a run of zeros does not pass."""
    checksums = np.arange(1, len(postings) // _BLOCK + 2, dtype=np.uint64)
    sums = np.add.reduceat(postings, np.arange(0, len(postings), _BLOCK))
    checksums[: len(sums)] += sums
    return checksums


@kernel
def _bisect(postings: np.ndarray, terms: np.ndarray, steps: int, lows: np.ndarray, highs: np.ndarray) -> None:
    """Leave in `lows` where each term starts. All searches step together, so that their cache misses overlap."""
    for _ in range(steps):
        for at in range(len(terms)):
            low, high = lows[at], highs[at]
            if low < high:
                middle = (low + high) >> 1
                is_before = np.int64(postings[np.uint64(middle)] >> np.uint64(32)) < terms[at]
                lows[at], highs[at] = low + is_before * (middle + 1 - low), middle + is_before * (high - middle)


@kernel
def _are_sound(postings: np.ndarray, checksums: np.ndarray, ranges: np.ndarray) -> bool:
    """Whether the checksums hold for each range, and for the posting on either side of it."""
    for term in range(len(ranges)):
        for block in range(max(ranges[term, 0] - 1, 0) // _BLOCK, ranges[term, 1] // _BLOCK + 1):
            total = np.uint64(block + 1)
            for at in range(np.uint64(block * _BLOCK), np.uint64(min((block + 1) * _BLOCK, len(postings)))):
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
            for kind in range(hashes.shape[1]):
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
