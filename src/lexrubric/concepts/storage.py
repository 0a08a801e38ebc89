"""Stages as named arrays, at three bytes a weight."""

from collections.abc import Mapping
from typing import get_type_hints

import numpy as np

from lexrubric.concepts.network import Network
from lexrubric.concepts.rows import Rows, offsets_of
from lexrubric.concepts.signals import Knowledge
from lexrubric.concepts.stage import Stage
from lexrubric.concepts.vectors import FeatureSpace

Arrays = Mapping[str, np.ndarray]


def prefixed(prefix: str, arrays: Arrays) -> dict[str, np.ndarray]:
    return {f"{prefix}.{name}": array for name, array in arrays.items()}


def under(prefix: str, arrays: Arrays) -> dict[str, np.ndarray]:
    return {name.removeprefix(f"{prefix}."): array for name, array in arrays.items() if name.startswith(f"{prefix}.")}


def stage_arrays(stage: Stage) -> dict[str, np.ndarray]:
    arrays = {
        "keys": stage.space.keys,
        "rarities": stage.space.rarities,
        "cue_count": np.array([stage.space.cue_count]),
        "least_familiar": np.array([stage.least_familiar]),
    }
    for name, part in stage.knowledge._asdict().items():
        arrays |= prefixed(name, _rows_arrays(part)) if isinstance(part, Rows) else {name: part}
    return arrays | prefixed("network", stage.network._asdict() if stage.network else {})


def restore_stage(arrays: Arrays) -> Stage:
    knowledge = Knowledge._make(
        _restore_rows(under(name, arrays)) if kind is Rows else arrays[name]
        for name, kind in get_type_hints(Knowledge).items()
    )
    space = FeatureSpace(arrays["keys"], arrays["rarities"], int(arrays["cue_count"][0]))
    network = under("network", arrays)
    return Stage(space, knowledge, Network(**network) if network else None, float(arrays["least_familiar"][0]))


def _rows_arrays(rows: Rows) -> dict[str, np.ndarray]:
    """A value is stored as its square root, which keeps small ones as exact, in proportion, as large ones."""
    lengths, largest = np.diff(rows.offsets), float(np.abs(rows.values).max(initial=1e-9))
    steps = np.sign(rows.values) * np.rint(127 * np.sqrt(np.abs(rows.values) / largest))
    return {
        "shape": np.array([rows.height, rows.width, largest]),
        "filled": np.packbits(lengths > 0),
        "lengths": lengths[lengths > 0].astype(np.min_scalar_type(lengths.max(initial=0))),
        "columns": rows.columns.astype(np.min_scalar_type(rows.width)),
        "steps": steps.astype(np.int8),
    }


def _restore_rows(arrays: Arrays) -> Rows:
    height, width, largest = arrays["shape"]
    offsets = np.zeros(int(height) + 1, np.int64)
    np.cumsum(np.unpackbits(arrays["filled"], count=int(height)), dtype=np.int64, out=offsets[1:])
    offsets = offsets_of(arrays["lengths"])[offsets]
    columns, steps = arrays["columns"], arrays["steps"]
    if not offsets[-1] == len(columns) == len(steps) or columns.max(initial=0) >= max(width, 1):
        raise ValueError("a table points outside itself")
    values = np.multiply(steps, np.float32(largest / 127**2), dtype=np.float32)
    values *= np.abs(steps)
    return Rows(offsets, columns.astype(np.int32), values, int(width))
