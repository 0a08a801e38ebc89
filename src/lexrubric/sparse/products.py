"""Products of sparse matrices: the best columns of each row, the wanted ones, or all of them."""

from typing import NamedTuple

import numpy as np

from lexrubric.jit import kernel
from lexrubric.sparse.rows import Rows, cutoff_of, from_grid


class Table(NamedTuple):
    """The right side of a product, at four bytes an entry: walking these takes most of the time to predict."""

    offsets: np.ndarray
    entries: np.ndarray  # column << 8 | level
    levels: np.ndarray  # the 256 values that an entry can have
    width: int

    @property
    def height(self) -> int:
        return len(self.offsets) - 1

    def rows(self) -> Rows:
        return Rows(self.offsets, (self.entries >> 8).astype(np.int32), self.levels[self.entries & 255], self.width)


def table_of(rows: Rows) -> Table:
    """Levels are spaced as squares, which keeps small values nearly as exact, in proportion, as large ones."""
    largest = float(np.abs(rows.values).max(initial=1e-9))
    steps = np.copysign(np.rint(127 * np.sqrt(np.abs(rows.values) / largest)), rows.values).astype(np.int8)
    every_step = np.arange(256, dtype=np.uint8).view(np.int8) / 127
    levels = (every_step * np.abs(every_step) * largest).astype(np.float32)
    return Table(rows.offsets, packed(rows.columns, steps.view(np.uint8)), levels, rows.width)


def packed(columns: np.ndarray, levels: np.ndarray) -> np.ndarray:
    entries = np.left_shift(columns, 8, dtype=np.uint32, casting="unsafe")
    entries |= levels
    return entries


def best_products(left: Rows, right: Table, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The columns and values of the `count` largest entries in each row of `left @ right`, in no order.

    No value may be negative. Short rows are filled with column -1 and value 0.
    """
    columns = np.full((left.height, count), -1, np.int32)
    values = np.zeros((left.height, count), np.float32)
    sums, found = np.zeros(right.width + 1, np.float32), np.empty(right.width, np.float32)
    touched = np.empty(right.width + 1, np.uint32)
    _best_products(*left[:3], *right[:3], sums, touched, found, np.empty(count, np.float32), columns, values)
    return columns, values


def products_at(left: Rows, right: Table, wanted: np.ndarray, channels: int = 1) -> np.ndarray:
    """The entries of `left @ right` in the columns that each row of `wanted` lists; 0 for a negative column.

    The result has a plane for each channel, where the table's columns are `wanted * channels + channel`.
    """
    products = np.zeros((channels, *wanted.shape), np.float32)
    _products_at(*left[:3], *right[:3], np.zeros(right.width + 1, np.float32), wanted, products)
    return products


def lookup(rows: Rows, wanted: np.ndarray) -> np.ndarray:
    """The entries of each row in the columns that the same row of `wanted` lists."""
    diagonal = np.arange(rows.height)[:, None]
    identity = from_grid(diagonal, np.ones(diagonal.shape), rows.height)
    return products_at(identity, table_of(rows.where(rows.values != 0)), wanted)[0]


def add_rows(right: Rows, totals: np.ndarray, rows: np.ndarray, links: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Add `weights[i] * right[links[i]]` to the dense `totals[rows[i]]`. A link of -1 adds nothing."""
    _add_rows(*right[:3], totals, rows.astype(np.int32), links.astype(np.int32), weights.astype(np.float32))
    return totals


@kernel
def _add_rows(
    offsets: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    totals: np.ndarray,
    rows: np.ndarray,
    links: np.ndarray,
    weights: np.ndarray,
) -> None:
    for at in range(len(rows)):
        if links[at] >= 0:
            for entry in range(np.uint64(offsets[links[at]]), np.uint64(offsets[links[at] + 1])):
                totals[rows[at], np.uint32(columns[entry])] += weights[at] * values[entry]


@kernel
def _warm_up(columns: np.ndarray, values: np.ndarray, table_offsets: np.ndarray, entries: np.ndarray) -> int:
    """Touch the table's rows that are about to be walked. Here the cache misses overlap; there each waits its turn.

    Callers store the total in a spare cell, or the compiler would drop the reads.
    """
    total = 0
    for at in range(len(columns) if len(entries) else 0):
        link = columns[at] if values[at] != 0 and columns[at] < len(table_offsets) - 1 else 0
        total += entries[min(table_offsets[link], len(entries) - 1)]
    return total


@kernel
def _best_products(
    offsets: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    table_offsets: np.ndarray,
    entries: np.ndarray,
    levels: np.ndarray,
    sums: np.ndarray,
    touched: np.ndarray,
    found: np.ndarray,
    heap: np.ndarray,
    best_columns: np.ndarray,
    best_values: np.ndarray,
) -> None:
    for row in range(len(offsets) - 1):
        count = 0
        own = slice(offsets[row], offsets[row + 1])
        sums[-1] = _warm_up(columns[own], values[own], table_offsets, entries)
        for at in range(offsets[row], offsets[row + 1]):
            value, link = values[at], columns[at]
            if value != 0 and link < len(table_offsets) - 1:
                for other in range(np.uint64(table_offsets[link]), np.uint64(table_offsets[link + 1])):
                    column = entries[other] >> 8
                    touched[np.uint64(count)] = column  # an unsigned index skips Numba's test for wrap-around
                    count += sums[column] == 0
                    sums[column] += value * levels[entries[other] & 255] + np.float32(1e-20)
        for position in range(count):
            found[position] = sums[touched[position]]
            sums[touched[position]] = 0
        cutoff, ties = cutoff_of(found[:count], heap)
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
    table_offsets: np.ndarray,
    entries: np.ndarray,
    levels: np.ndarray,
    sums: np.ndarray,
    wanted: np.ndarray,
    products: np.ndarray,
) -> None:
    channels = len(products)
    for row in range(len(offsets) - 1):
        for position in range(wanted.shape[1]):  # other columns keep stale sums, which nothing reads
            for channel in range(channels if wanted[row, position] >= 0 else 0):
                sums[wanted[row, position] * channels + channel] = 0
        own = slice(offsets[row], offsets[row + 1])
        sums[-1] = _warm_up(columns[own], values[own], table_offsets, entries)
        for at in range(offsets[row], offsets[row + 1]):
            value, link = values[at], columns[at]
            if value != 0 and link < len(table_offsets) - 1:
                for other in range(np.uint64(table_offsets[link]), np.uint64(table_offsets[link + 1])):
                    sums[entries[other] >> 8] += value * levels[entries[other] & 255]
        for position in range(wanted.shape[1]):
            for channel in range(channels if wanted[row, position] >= 0 else 0):
                products[channel, row, position] = sums[wanted[row, position] * channels + channel]
