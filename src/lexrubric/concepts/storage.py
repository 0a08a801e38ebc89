"""A stage as named arrays and an entry of the manifest. These names are the format on disk, so they never change."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict

import numpy as np

from lexrubric.concepts.constants import Constants
from lexrubric.concepts.embeddings import Embeddings
from lexrubric.concepts.everyday import Everyday
from lexrubric.concepts.manifest import StageEntry
from lexrubric.concepts.network import Network
from lexrubric.concepts.signals import SIGNALS
from lexrubric.concepts.stage import Stage
from lexrubric.concepts.tables import Tables
from lexrubric.concepts.vectors import FeatureSpace
from lexrubric.errors import ModelError
from lexrubric.models import Arrays, prefixed, under
from lexrubric.sparse.storage import restore_table, table_arrays

_TABLES = ("documents", "labels", "centroids", "weights", "mentions", "hints", "pointers", "companions", "kin")
_ARRAYS = ("recency", "biases", "citations", "groups", "traits")
_PARTS = {
    "network": ("first", "first_bias", "second", "second_bias", "last", "direct", "bias"),
    "embeddings": ("words", "word_lengths", "concepts", "concept_lengths", "biases"),
    "everyday": ("keys", "factors"),
}


def stage_entry(stage: Stage) -> StageEntry:
    return {
        "signals": list(stage.signals),
        "traits": list(stage.tables.trait_names),
        "constants": asdict(stage.constants),
        "threshold": stage.threshold,
    }


def stage_arrays(stage: Stage) -> dict[str, np.ndarray]:
    space, tables = stage.space, stage.tables
    arrays = {
        "keys": space.keys,
        "rarities": space.rarities,
        "cue_count": np.array([space.cue_count]),
        "least_familiar": np.array([stage.least_familiar]),
        **({"embedded": space.embedded} if len(space.embedded) else {}),
        **{name: getattr(tables, name) for name in _ARRAYS},
    }
    for name in _TABLES:
        arrays |= prefixed(name, table_arrays(getattr(tables, name)))
    for name, part in (("network", stage.network), ("embeddings", tables.embeddings), ("everyday", space.everyday)):
        arrays |= prefixed(name, {field: getattr(part, field) for field in _PARTS[name]} if part else {})
    return arrays


def check_entry(entry: StageEntry) -> None:
    known = {*SIGNALS, *entry["traits"], *asdict(Constants())}
    if unknown := sorted({*entry["signals"], *entry["constants"]} - known):
        raise ModelError(
            f"The model uses {', '.join(unknown)}, which this lexrubric lacks.",
            "Upgrade lexrubric.",
            code="newer-format",
        )


def restore_stage(entry: StageEntry, arrays: Arrays) -> Stage:
    # NumPy unpacks the tables while this thread is busy loading the first kernel.
    with ThreadPoolExecutor(1) as pool:
        tables = pool.submit(_restore_tables, entry, arrays)
        everyday, network = _part("everyday", arrays), _part("network", arrays)
        space = FeatureSpace(
            arrays["keys"],
            arrays["rarities"],
            int(arrays["cue_count"][0]),
            Constants(**entry["constants"]),
            Everyday(*everyday) if everyday else None,
            arrays.get("embedded", np.zeros(0, np.uint32)),
        )
    if network and len(network[0]) != len(entry["signals"]):
        raise ValueError("its list of signals has changed")
    reranker, least_familiar = Network(*network) if network else None, float(arrays["least_familiar"][0])
    return Stage(space, tables.result(), entry["signals"], reranker, least_familiar, entry["threshold"])


def _restore_tables(entry: StageEntry, arrays: Arrays) -> Tables:
    embeddings = _part("embeddings", arrays)
    return Tables(
        **{name: restore_table(under(name, arrays)) for name in _TABLES},  # type: ignore[arg-type]
        **{name: arrays[name] for name in _ARRAYS},  # type: ignore[arg-type]
        trait_names=tuple(entry["traits"]),
        embeddings=Embeddings(*embeddings) if embeddings else None,
    )


def _part(name: str, arrays: Arrays) -> list[np.ndarray]:
    """The arrays of a part that a stage may lack."""
    found = under(name, arrays)
    return [found[field] for field in _PARTS[name]] if found else []
