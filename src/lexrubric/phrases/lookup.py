"""Weighted lists, and adding up what they point to."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lexrubric.jit import kernel


class Lists(NamedTuple):
    """A weighted list of targets for each source: a sparse matrix, without importing SciPy to predict."""

    bounds: np.ndarray
    targets: np.ndarray
    weights: np.ndarray

    @classmethod
    def of(cls, count: int, sources: np.ndarray, targets: np.ndarray, weights: np.ndarray) -> "Lists":
        order = np.argsort(sources, kind="stable")
        bounds = np.searchsorted(sources[order], np.arange(count + 1))
        targets = targets[order].astype(np.min_scalar_type(int(targets.max(initial=0))))
        return cls(bounds.astype(np.min_scalar_type(len(targets))), targets, weights[order].astype(np.float16))

    @classmethod
    def stored(cls, name: str, arrays: Mapping[str, np.ndarray], sources: int, targets: int) -> "Lists":
        """Lists are stored in the narrowest types, and used in those of the kernel, which checks no index."""
        types = (np.uint32, np.uint32, np.float32)
        lists = cls(*(arrays[f"{name}_{field}"].astype(kind) for field, kind in zip(cls._fields, types, strict=True)))
        fits = len(lists.bounds) == sources + 1 and lists.bounds.max() == len(lists.targets) == len(lists.weights)
        if not fits or (lists.targets >= targets).any():
            raise ValueError(f"its lists of {name} do not fit together")
        return lists

    def arrays(self, name: str) -> dict[str, np.ndarray]:
        return {f"{name}_{field}": array for field, array in zip(self._fields, self, strict=True)}

    def add(self, totals: np.ndarray, rows: np.ndarray, sources: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """Add each source's list, weighted, to its row of `totals`. A source of -1 has none."""
        _add(self, totals, rows.astype(np.int32), sources.astype(np.int32), weights.astype(np.float32))
        return totals


@kernel
def _add(lists: Lists, totals: np.ndarray, rows: np.ndarray, sources: np.ndarray, weights: np.ndarray) -> None:
    for at in range(len(rows)):
        if sources[at] >= 0:
            for item in range(lists.bounds[sources[at]], lists.bounds[sources[at] + 1]):
                totals[rows[at], lists.targets[item]] += weights[at] * lists.weights[item]
