"""Boosted trees: grown by LightGBM, stored as arrays, and evaluated without it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lexrubric.errors import ModelError, UsageError
from lexrubric.jit import kernel

_BLOCK = 256  # rows at a time, so that every node's values stay in the cache


@dataclass(frozen=True)
class Forest:
    """A split is (feature, left, right, own), and the last three are slots of its tree: leaves first, then splits.

    Splits come children first, so that each can be evaluated for a block of rows at once, with no branching.
    """

    features: Sequence[str]
    bounds: np.ndarray  # the splits of each tree
    splits: np.ndarray
    thresholds: np.ndarray
    leaves: np.ndarray  # a row for each tree

    @classmethod
    def stored(cls, name: str, features: Sequence[str], arrays: Mapping[str, np.ndarray]) -> "Forest":
        bounds, splits, thresholds, leaves = (arrays[f"{name}_{part}"] for part in _PARTS)
        # Kernels check no index, and a model may come from a stranger.
        if (
            len(leaves) != len(bounds) - 1
            or len(thresholds) != len(splits)
            or not 0 <= bounds.min() <= bounds.max() <= len(splits)
            or (splits[:, 0] >= len(features)).any()
            or splits[:, 1:].max(initial=0) >= 2 * leaves.shape[1]
        ):
            raise ValueError("its trees do not fit together")
        return cls(features, bounds, splits, thresholds, leaves)

    def arrays(self, name: str) -> dict[str, np.ndarray]:
        return {f"{name}_{part}": getattr(self, part) for part in _PARTS}

    def predict(self, features: Mapping[str, np.ndarray], count: int) -> np.ndarray:
        """The log-odds of `count` rows."""
        if unknown := sorted(set(self.features) - set(features)):
            raise ModelError(f"The model needs the feature {unknown[0]!r}. Upgrade lexrubric.", code="newer-format")
        columns, totals = as_columns(features, self.features, count), np.zeros(count, np.float32)
        slots = np.empty((2 * self.leaves.shape[1], _BLOCK), np.float32)
        _predict(self.bounds, self.splits, self.thresholds, self.leaves, columns, slots, totals)
        return totals

    def predict_rows(self, features: Mapping[str, np.ndarray], rows: np.ndarray) -> np.ndarray:
        """The same for some rows, which must be in order."""
        held = {name: features[name] for name in self.features if name in features}
        some = {name: values.take(rows[: rows.searchsorted(len(values))]) for name, values in held.items()}
        return self.predict(some, len(rows))

    def rescaled(self, scale: float, shift: float) -> "Forest":
        return replace(self, leaves=(self.leaves * scale + shift / len(self.leaves)).astype(np.float32))


_PARTS = ("bounds", "splits", "thresholds", "leaves")


def as_columns(features: Mapping[str, np.ndarray], names: Sequence[str], count: int) -> np.ndarray:
    """A float32 row for each name. A feature that stops short is 0 for the rest."""
    columns = np.empty((len(names), count), np.float32)
    for column, name in zip(columns, names, strict=True):
        values = features[name]
        column[: len(values)], column[len(values) :] = values, 0
    return columns


def grow(features: Mapping[str, np.ndarray], gold: np.ndarray, settings: Mapping[str, Any], **fields: Any) -> Forest:
    """`fields` are those of a LightGBM dataset. The trees keep the names of only the features that they use."""
    try:
        import lightgbm
    except (ImportError, OSError) as error:  # it has no wheel for Windows on Arm, and needs libomp on macOS
        raise UsageError(
            f"Training catchphrases needs LightGBM, which cannot be loaded here ({error}). "
            "Install it with `pip install lightgbm`; on Windows on Arm that builds it from source.",
            code="missing-extra",
        ) from error

    names = list(features)
    data = lightgbm.Dataset(as_columns(features, names, len(gold)).T, gold, **fields)
    # One thread, so that the trees do not depend on how many cores there are.
    fixed = {"num_threads": 1, "deterministic": True, "force_col_wise": True, "verbose": -1}
    booster = lightgbm.train({"objective": "binary", **settings, **fixed}, data)
    trees = booster.dump_model()["tree_info"]
    leaves = np.zeros((len(trees), settings["num_leaves"]), np.float32)
    bounds, splits, thresholds = [0], [], []

    def add(node: dict[str, Any], values: np.ndarray) -> int:
        if "leaf_value" in node:
            values[node.get("leaf_index", 0)] = node["leaf_value"]
            return node.get("leaf_index", 0)
        children = add(node["left_child"], values), add(node["right_child"], values)
        splits.append((node["split_feature"], *children, len(values) + node["split_index"]))
        thresholds.append(node["threshold"])
        return splits[-1][-1]

    for tree, values in zip(trees, leaves, strict=True):
        add(tree["tree_structure"], values)
        bounds.append(len(splits))
    rounded = np.array(thresholds, np.float32)
    rounded = np.where(rounded > np.array(thresholds), np.nextafter(rounded, np.float32(-np.inf)), rounded)
    table = np.array(splits, np.uint8).reshape(-1, 4)
    used, table[:, 0] = np.unique(table[:, 0], return_inverse=True)
    return Forest([names[at] for at in used], np.array(bounds, np.int32), table, rounded, leaves)


@kernel
def _predict(
    bounds: np.ndarray,
    splits: np.ndarray,
    thresholds: np.ndarray,
    leaves: np.ndarray,
    columns: np.ndarray,
    slots: np.ndarray,
    totals: np.ndarray,
) -> None:
    width = leaves.shape[1]
    for block in range(0, len(totals), _BLOCK):
        # Unsigned, so that no index can be negative and the inner loops become vector instructions.
        start, size = np.uint64(block), np.uint64(min(_BLOCK, len(totals) - block))
        for tree in range(len(leaves)):
            if bounds[tree] == bounds[tree + 1]:
                for row in range(size):
                    totals[start + row] += leaves[tree, 0]
                continue
            for split in range(bounds[tree], bounds[tree + 1]):
                feature, left, right, own = splits[split, 0], splits[split, 1], splits[split, 2], splits[split, 3]
                threshold = thresholds[split]
                left_leaf, right_leaf = leaves[tree, left % width], leaves[tree, right % width]
                for row in range(size):
                    low = left_leaf if left < width else slots[left, row]
                    high = right_leaf if right < width else slots[right, row]
                    slots[own, row] = low if columns[feature, start + row] <= threshold else high
            for row in range(size):
                totals[start + row] += slots[width, row]
