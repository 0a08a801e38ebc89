"""Sparse matrices, and the few products from which the whole engine is made.

SciPy has the same layout, but no product that keeps only the best or the wanted columns, and importing it
would add a third to the time for one document.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexrubric.jit import kernel


class Rows(NamedTuple):
    """Compressed sparse rows. As the left side of a product, its columns are the right side's rows."""

    offsets: np.ndarray  # int64
    columns: np.ndarray  # int32
    values: np.ndarray  # float32; a zero is an absent entry, whatever its column
    width: int

    @property
    def height(self) -> int:
        return len(self.offsets) - 1

    @property
    def owners(self) -> np.ndarray:
        """The row of each entry."""
        return np.repeat(np.arange(self.height, dtype=np.int32), np.diff(self.offsets))

    def valued(self, values: np.ndarray) -> "Rows":
        return self._replace(values=values.astype(np.float32, copy=False))

    def where(self, kept: np.ndarray) -> "Rows":
        """Only the entries that a boolean array marks."""
        positions = np.flatnonzero(kept)
        offsets = np.searchsorted(positions, self.offsets)
        return Rows(offsets, self.columns[positions], self.values[positions], self.width)

    def take(self, wanted: np.ndarray) -> "Rows":
        lengths = self.offsets[wanted + 1] - self.offsets[wanted]
        offsets = offsets_of(lengths)
        positions = np.repeat(self.offsets[wanted] - offsets[:-1], lengths) + np.arange(offsets[-1])
        return Rows(offsets, self.columns[positions], self.values[positions], self.width)

    def part(self, rows: slice) -> "Rows":
        offsets = self.offsets[rows.start : rows.stop + 1]
        entries = slice(offsets[0], offsets[-1])
        return Rows(offsets - offsets[0], self.columns[entries], self.values[entries], self.width)

    def beside(self, other: "Rows") -> "Rows":
        """The entries of both, row by row."""
        both = stacked([self, other]).take(np.arange(2 * self.height).reshape(2, -1).T.ravel())
        return both._replace(offsets=both.offsets[::2].copy())

    def transposed(self) -> "Rows":
        present = self.values != 0
        rows = self if present.all() else self.where(present)
        offsets = offsets_of(np.bincount(rows.columns, minlength=self.width))
        turned = Rows(offsets, np.empty_like(rows.columns), np.empty_like(rows.values), self.height)
        _transpose(*rows[:3], offsets[:-1].copy(), turned.columns, turned.values)
        return turned

    def normalised(self) -> "Rows":
        """Each row at unit length."""
        owners = self.owners
        lengths = np.sqrt(np.bincount(owners, self.values**2, self.height), dtype=np.float32)
        return self.valued(self.values / np.maximum(lengths, 1e-9)[owners])

    def strongest(self, count: int) -> "Rows":
        """Only the `count` largest entries of each row."""
        return self.where(self.marks_strongest(count))

    def marks_strongest(self, count: int) -> np.ndarray:
        kept = np.zeros(len(self.values), np.bool_)
        _mark_strongest(self.offsets, self.values, np.empty(count, np.float32), kept)
        return kept


def offsets_of(lengths: np.ndarray | Sequence[int]) -> np.ndarray:
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def from_table(columns: np.ndarray, values: np.ndarray, width: int) -> Rows:
    """Rows from two tables of one shape, such as `best_products` gives."""
    offsets = np.arange(len(columns) + 1) * columns.shape[1]
    return Rows(offsets, columns.astype(np.int32, copy=False).ravel(), values.astype(np.float32).ravel(), width)


def from_entries(rows: np.ndarray, columns: np.ndarray, values: np.ndarray, height: int, width: int) -> Rows:
    order = np.argsort(rows, kind="stable")
    offsets = offsets_of(np.bincount(rows.astype(np.int64), minlength=height))
    return Rows(offsets, columns[order].astype(np.int32), values[order].astype(np.float32), width)


def stacked(parts: Sequence[Rows]) -> Rows:
    offsets = offsets_of(np.concatenate([np.diff(part.offsets) for part in parts]))
    columns, values = np.concatenate([p.columns for p in parts]), np.concatenate([p.values for p in parts])
    return Rows(offsets, columns, values, parts[0].width)


def best_products(left: Rows, right: Rows, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns and values of the `count` largest entries in each row of `left @ right`, in no order.

    No value may be negative. Short rows are filled with column -1 and value 0.
    """
    columns = np.full((left.height, count), -1, np.int32)
    values = np.zeros((left.height, count), np.float32)
    sums, found = np.zeros(right.width, np.float32), np.empty(right.width, np.float32)
    touched = np.empty(right.width + 1, np.int32)
    _best_products(*left[:3], *right[:3], sums, touched, found, np.empty(count, np.float32), columns, values)
    return columns, values


def products_at(left: Rows, right: Rows, wanted: np.ndarray) -> np.ndarray:
    """The entries of `left @ right` in the columns that each row of `wanted` lists; 0 for a negative column."""
    products = np.zeros(wanted.shape, np.float32)
    _products_at(*left[:3], *right[:3], np.zeros(right.width, np.float32), wanted, products)
    return products


def lookup(rows: Rows, wanted: np.ndarray) -> np.ndarray:
    """The entries of each row in the columns that the same row of `wanted` lists."""
    diagonal = np.arange(rows.height)[:, None]
    return products_at(from_table(diagonal, np.ones(diagonal.shape), rows.height), rows.where(rows.values != 0), wanted)


@kernel
def _best_products(
    offsets: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    right_offsets: np.ndarray,
    right_columns: np.ndarray,
    right_values: np.ndarray,
    sums: np.ndarray,
    touched: np.ndarray,
    found: np.ndarray,
    heap: np.ndarray,
    best_columns: np.ndarray,
    best_values: np.ndarray,
) -> None:
    for row in range(len(offsets) - 1):
        count = np.int64(0)
        for entry in range(offsets[row], offsets[row + 1]):
            value, link = values[entry], columns[entry]
            if value != 0 and link < len(right_offsets) - 1:
                for other in range(np.uint64(right_offsets[link]), np.uint64(right_offsets[link + 1])):
                    column = np.uint32(right_columns[other])  # unsigned indices skip Numba's wrap-around test
                    touched[np.uint64(count)] = column
                    count += sums[column] == 0
                    sums[column] += value * right_values[other] + np.float32(1e-20)
        for position in range(count):
            found[position] = sums[touched[position]]
            sums[touched[position]] = 0
        cutoff, ties = _cutoff(found[:count], heap)
        kept = 0
        for position in range(count):
            if found[position] > cutoff or (found[position] == cutoff and ties > 0):
                ties -= found[position] == cutoff
                best_columns[row, kept], best_values[row, kept] = touched[position], found[position]
                kept += 1


@kernel
def _products_at(
    offsets: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    right_offsets: np.ndarray,
    right_columns: np.ndarray,
    right_values: np.ndarray,
    sums: np.ndarray,
    wanted: np.ndarray,
    products: np.ndarray,
) -> None:
    for row in range(len(offsets) - 1):
        for position in range(wanted.shape[1]):  # other columns keep stale sums, which nothing reads
            if wanted[row, position] >= 0:
                sums[wanted[row, position]] = 0
        for entry in range(offsets[row], offsets[row + 1]):
            value, link = values[entry], columns[entry]
            if value != 0 and link < len(right_offsets) - 1:
                for other in range(np.uint64(right_offsets[link]), np.uint64(right_offsets[link + 1])):
                    sums[np.uint32(right_columns[other])] += value * right_values[other]
        for position in range(wanted.shape[1]):
            if wanted[row, position] >= 0:
                products[row, position] = sums[wanted[row, position]]


@kernel
def _cutoff(values: np.ndarray, heap: np.ndarray) -> tuple[float, int]:
    """The least of the `len(heap)` largest positive values, and how many of those are equal to it."""
    for at in range(len(heap)):
        heap[at] = 0
    for value in values:
        if value > heap[0]:
            at, child = 0, 1
            while child < len(heap):
                if child + 1 < len(heap):
                    child += heap[child + 1] < heap[child]
                if heap[child] >= value:
                    break
                heap[at] = heap[child]
                at, child = child, 2 * child + 1
            heap[at] = value
    ties = 0
    for value in heap:
        ties += value == heap[0] and value > 0
    return heap[0], ties


@kernel
def _mark_strongest(offsets: np.ndarray, values: np.ndarray, heap: np.ndarray, kept: np.ndarray) -> None:
    for row in range(len(offsets) - 1):
        cutoff, ties = 0.0, 0
        if offsets[row + 1] - offsets[row] > len(heap):
            cutoff, ties = _cutoff(values[offsets[row] : offsets[row + 1]], heap)
        for entry in range(offsets[row], offsets[row + 1]):
            kept[entry] = values[entry] > cutoff or (values[entry] == cutoff and ties > 0)
            ties -= values[entry] == cutoff


@kernel
def _transpose(
    offsets: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    next_free: np.ndarray,
    turned_columns: np.ndarray,
    turned_values: np.ndarray,
) -> None:
    for row in range(len(offsets) - 1):
        for entry in range(offsets[row], offsets[row + 1]):
            at = next_free[columns[entry]]
            turned_columns[at], turned_values[at] = row, values[entry]
            next_free[columns[entry]] += 1
