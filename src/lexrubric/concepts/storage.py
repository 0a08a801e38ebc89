"""Stages as named arrays, at three bytes a weight."""

from concurrent.futures import ThreadPoolExecutor
from typing import get_type_hints

import numpy as np

from lexrubric.concepts.network import Network
from lexrubric.concepts.products import Table, packed
from lexrubric.concepts.signals import Knowledge
from lexrubric.concepts.stage import Stage
from lexrubric.concepts.vectors import FeatureSpace
from lexrubric.models import Arrays, prefixed, under


def stage_arrays(stage: Stage) -> dict[str, np.ndarray]:
    arrays = {
        "keys": stage.space.keys,
        "rarities": stage.space.rarities,
        "cue_count": np.array([stage.space.cue_count]),
        "least_familiar": np.array([stage.least_familiar]),
    }
    for name, part in stage.knowledge._asdict().items():
        arrays |= prefixed(name, _table_arrays(part)) if isinstance(part, Table) else {name: part}
    return arrays | prefixed("network", stage.network._asdict() if stage.network else {})


def restore_stage(arrays: Arrays) -> Stage:
    # NumPy unpacks the tables while this thread is busy loading the first kernel.
    with ThreadPoolExecutor(1) as pool:
        knowledge = pool.submit(_restore_knowledge, arrays)
        space = FeatureSpace(arrays["keys"], arrays["rarities"], int(arrays["cue_count"][0]))
    network = under("network", arrays)
    return Stage(space, knowledge.result(), Network(**network) if network else None, float(arrays["least_familiar"][0]))


def _restore_knowledge(arrays: Arrays) -> Knowledge:
    return Knowledge._make(
        _restore_table(under(name, arrays)) if kind is Table else arrays[name]
        for name, kind in get_type_hints(Knowledge).items()
    )


def _table_arrays(table: Table) -> dict[str, np.ndarray]:
    lengths = np.diff(table.offsets)
    return {
        "shape": np.array([table.height, table.width], np.int64),
        "filled": np.packbits(lengths > 0),
        "lengths": lengths[lengths > 0].astype(np.min_scalar_type(lengths.max(initial=0))),
        "columns": (table.entries >> 8).astype(np.min_scalar_type(table.width)),
        "values": table.entries.astype(np.uint8),
        "levels": table.levels,
    }


def _restore_table(arrays: Arrays) -> Table:
    (height, width), columns, levels = arrays["shape"].tolist(), arrays["columns"], arrays["levels"]
    offsets = np.zeros(height + 1, np.int64)
    offsets[1:][np.flatnonzero(np.unpackbits(arrays["filled"], count=height).view(np.bool_))] = arrays["lengths"]
    np.cumsum(offsets, out=offsets)
    if offsets[-1] != len(columns) or columns.max(initial=0) >= max(width, 1) or len(levels) != 256:
        raise ValueError("a table points outside itself")
    return Table(offsets, packed(columns, arrays["values"]), levels, width)
