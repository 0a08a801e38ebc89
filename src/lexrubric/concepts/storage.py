"""Stages as named arrays, at three bytes a weight."""

from concurrent.futures import ThreadPoolExecutor
from typing import get_type_hints

import numpy as np

from lexrubric.concepts.network import Network
from lexrubric.concepts.signals import Knowledge
from lexrubric.concepts.stage import Stage
from lexrubric.concepts.vectors import FeatureSpace
from lexrubric.models import Arrays, prefixed, under
from lexrubric.sparse.products import Table
from lexrubric.sparse.storage import restore_table, table_arrays


def stage_arrays(stage: Stage) -> dict[str, np.ndarray]:
    arrays = {
        "keys": stage.space.keys,
        "rarities": stage.space.rarities,
        "cue_count": np.array([stage.space.cue_count]),
        "least_familiar": np.array([stage.least_familiar]),
    }
    for name, part in stage.knowledge._asdict().items():
        arrays |= prefixed(name, table_arrays(part)) if isinstance(part, Table) else {name: part}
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
        restore_table(under(name, arrays)) if kind is Table else arrays[name]
        for name, kind in get_type_hints(Knowledge).items()
    )
