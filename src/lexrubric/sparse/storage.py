"""Sparse matrices as named arrays in their narrowest types. Kernels check no index, so restoring checks them all."""

from collections.abc import Mapping

import numpy as np

from lexrubric.sparse.products import Table, packed
from lexrubric.sparse.rows import Rows


def narrowed(rows: Rows) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The offsets, the columns, and the values at half precision."""
    return _narrowest(rows.offsets), _narrowest(rows.columns), rows.values.astype(np.float16)


def widened(offsets: np.ndarray, columns: np.ndarray, values: np.ndarray, height: int, width: int) -> Rows:
    """The reverse of `narrowed`."""
    rows = Rows(offsets.astype(np.int64), columns.astype(np.int32), values.astype(np.float32), width)
    if rows.height != height or len(values) != len(columns) or (np.diff(rows.offsets, prepend=0) < 0).any():
        raise ValueError("the parts of a table do not fit together")
    _check_inside(rows.offsets, columns, width)
    return rows


def table_arrays(table: Table) -> dict[str, np.ndarray]:
    """Three bytes an entry, and a bit for an empty row."""
    lengths = np.diff(table.offsets)
    return {
        "shape": np.array([table.height, table.width], np.int64),
        "filled": np.packbits(lengths > 0),
        "lengths": _narrowest(lengths[lengths > 0]),
        "columns": _narrowest(table.entries >> 8),
        "values": table.entries.astype(np.uint8),
        "levels": table.levels,
    }


def restore_table(arrays: Mapping[str, np.ndarray]) -> Table:
    """The reverse of `table_arrays`."""
    (height, width), columns, levels = arrays["shape"].tolist(), arrays["columns"], arrays["levels"]
    offsets = np.zeros(height + 1, np.int64)
    offsets[1:][np.flatnonzero(np.unpackbits(arrays["filled"], count=height).view(np.bool_))] = arrays["lengths"]
    np.cumsum(offsets, out=offsets)
    if len(levels) != 256:
        raise ValueError("the parts of a table do not fit together")
    _check_inside(offsets, columns, width)
    return Table(offsets, packed(columns, arrays["values"]), levels, width)


def _narrowest(numbers: np.ndarray) -> np.ndarray:
    return numbers.astype(np.min_scalar_type(int(numbers.max(initial=0))))


def _check_inside(offsets: np.ndarray, columns: np.ndarray, width: int) -> None:
    if offsets[-1] != len(columns) or (len(columns) and (columns.min() < 0 or columns.max() >= width)):
        raise ValueError("a table points outside itself")
