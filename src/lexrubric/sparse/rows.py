"""A sparse matrix stored row by row, and the ways to make and reshape one."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexrubric.jit import kernel


class Rows(NamedTuple):
    """Compressed sparse rows."""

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


def from_grid(columns: np.ndarray, values: np.ndarray, width: int) -> Rows:
    """Rows from two arrays of one shape, such as `best_products` gives."""
    offsets = np.arange(len(columns) + 1) * columns.shape[1]
    return Rows(offsets, columns.astype(np.int32, copy=False).ravel(), values.astype(np.float32).ravel(), width)


def from_entries(rows: np.ndarray, columns: np.ndarray, values: np.ndarray, height: int, width: int) -> Rows:
    offsets, order, *_ = from_grid(rows[:, None], np.ones(len(rows)), height).transposed()
    return Rows(offsets, columns.astype(np.int32)[order], values.astype(np.float32)[order], width)


def stacked(parts: Sequence[Rows]) -> Rows:
    offsets = offsets_of(np.concatenate([np.diff(part.offsets) for part in parts]))
    columns, values = np.concatenate([p.columns for p in parts]), np.concatenate([p.values for p in parts])
    return Rows(offsets, columns, values, parts[0].width)


@kernel
def cutoff_of(values: np.ndarray, heap: np.ndarray) -> tuple[float, int]:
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
            cutoff, ties = cutoff_of(values[offsets[row] : offsets[row + 1]], heap)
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
