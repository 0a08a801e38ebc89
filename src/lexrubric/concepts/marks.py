"""The words of a passage that counted for a concept."""

from itertools import pairwise

import numpy as np

from lexrubric.concepts.features import Features
from lexrubric.jit import kernel
from lexrubric.sparse.rows import offsets_of

_MOST_MARKS = 4
_LEAST_SHARE = 0.3  # of the contribution of the passage's strongest feature


def find_marks(
    found: Features, contributions: np.ndarray, shifts: np.ndarray, occurrences: np.ndarray, passages: np.ndarray
) -> list[tuple[tuple[int, int], ...]]:
    """The marks of each passage, in reading order.

    A passage has a row in each of the last three arrays: where its concept's contributions lie, relative to the
    features' positions; the range of its occurrences; and the range of its tokens, and the origin of its text.
    """
    marks, counts = np.empty((len(shifts) * _MOST_MARKS, 2), np.int64), np.zeros(len(shifts), np.int64)
    marked = np.empty((passages[:, 1] - passages[:, 0]).max(initial=0), np.bool_)
    listed, spelled = (found.entries, found.places, found.reaches), (found.tokens.starts, found.tokens.ends)
    total = _mark(*listed, *spelled, contributions, shifts, occurrences, passages, marked, marks, counts)
    flat = tuple(zip(*marks[:total].T.tolist(), strict=True))
    return [flat[start:end] for start, end in pairwise(offsets_of(counts).tolist())]


@kernel
def _mark(
    entries: np.ndarray,
    places: np.ndarray,
    reaches: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    contributions: np.ndarray,
    shifts: np.ndarray,
    occurrences: np.ndarray,
    passages: np.ndarray,
    marked: np.ndarray,
    marks: np.ndarray,
    counts: np.ndarray,
) -> int:
    total = 0
    for passage in range(len(shifts)):
        opening, size, origin = passages[passage, 0], passages[passage, 1] - passages[passage, 0], passages[passage, 2]
        for token in range(size):
            marked[token] = False
        least = 0.0
        for _ in range(_MOST_MARKS):
            best, best_first, best_last = least, 0, -1
            for occurrence in range(occurrences[passage, 0], occurrences[passage, 1]):
                contribution = contributions[np.uint64(shifts[passage] + entries[np.uint64(occurrence)])]
                if contribution > best:
                    place, reach = places[occurrence] - opening, reaches[occurrence]
                    first, last = max(place + min(reach, 0), 0), min(place + max(reach, 0), size - 1)
                    if not (marked[first] and marked[last]):
                        best, best_first, best_last = contribution, first, last
            if best_last < 0:
                break
            least = max(least, _LEAST_SHARE * best)
            for token in range(best_first, best_last + 1):
                marked[token] = True
        for token in range(size):  # words side by side make one mark
            if marked[token]:
                if token == 0 or not marked[token - 1]:
                    marks[total, 0] = starts[opening + token] - origin
                    total, counts[passage] = total + 1, counts[passage] + 1
                marks[total - 1, 1] = ends[opening + token] - origin
    return total
