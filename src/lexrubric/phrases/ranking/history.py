"""What a court's editors have done before: which phrases they chose, how readily, and for which cases."""

from collections.abc import Mapping

import numpy as np

from lexrubric.phrases.candidates.background import Background
from lexrubric.phrases.candidates.spans import Known, WordPairs
from lexrubric.sparse.rows import Rows
from lexrubric.sparse.storage import narrowed, widened
from lexrubric.text.table import index_keys, positions

COUNTS = (
    "given",  # judgments that had the phrase as a catchphrase
    "given_plural",
    "seen",  # judgments whose text held it
    "chosen",  # both
    "seen_by_free",  # the same two, where the editor gave catchphrases freely
    "chosen_by_free",
    "freedom",  # the sum of that of the judgments that had it
    "select",  # `chosen`, each judgment weighted by how few catchphrases it has
    "inside",  # judgments that held this word, and had it in a catchphrase
    "leading",  # the same, at the start of a longer one
    "ending",  # the same, at the end of a longer one
)
_LIST_PARTS = ("bounds", "targets", "weights")


class History:
    """Entries below `phrase_count` are the editors' phrases; the rest are other phrases of their judgments."""

    def __init__(self, arrays: Mapping[str, np.ndarray]) -> None:
        self.arrays = arrays
        self.keys = arrays["memory_keys"]
        self._counts = arrays["memory_counts"].astype(np.float32)
        self._table = index_keys(self.keys)
        self.known = Known(arrays["beginning_keys"], arrays["beginning_is_whole"])
        self.phrase_count = int(np.count_nonzero(self._counts[0]))
        self.freedom = arrays["freedom"]  # of each case: log of the share of known phrases in it that its editor chose
        self.case_count = len(self.freedom)
        # From a case to the phrases that it was given, that its text held, and that were both.
        self.given, self.held, self.chosen = (
            _stored_lists(name, arrays, self.case_count, self.phrase_count) for name in ("given", "held", "chosen")
        )
        # From a phrase to the cases that dwell on it, and to those that were indexed by it.
        self.described, self.indexed = (
            _stored_lists(name, arrays, len(self.keys), self.case_count) for name in ("described", "indexed")
        )
        self.borrows = "parts_bounds" in arrays  # its editors often give phrases that the text lacks
        if self.borrows:
            self.parts_of = _stored_lists("parts", arrays, len(self.keys), self.phrase_count)
        # A history that ships has none, and borrows only what a glossary can spell.
        self.spellings = arrays["spellings"].tobytes().decode().split("\n") if "spellings" in arrays else []

    def find(self, keys: np.ndarray) -> np.ndarray:
        """Each phrase's entry, or -1."""
        return positions(self._table, keys)

    def count(self, name: str, entries: np.ndarray) -> np.ndarray:
        """One of COUNTS for these entries, and 0 for an unknown phrase."""
        return self._counts[COUNTS.index(name)].take(entries)

    def familiarity(self, pairs: WordPairs, background: Background, usual_share: float, *, wary: bool) -> np.ndarray:
        """The share of each text's pairs of words that the court's judgments use as a matter of course.

        A pair that the background lacks may be the case's own subject or another country's idiom. Only a `wary`
        reader counts it against the text.
        """
        usual = self.count("seen", self.find(pairs.keys)) >= max(2, self.case_count * usual_share)
        counted = None if wary else background.find(pairs.keys) >= 0
        part, whole = (np.bincount(pairs.texts, marked, pairs.text_count) for marked in (usual, counted))
        return part / (whole + 1)


def topic_weights(counts: np.ndarray, spreads: np.ndarray) -> np.ndarray:
    """How much each phrase says about its text: a TF-IDF that gives a single mention little weight."""
    return np.log(counts + np.float32(0.3), dtype=np.float32) * np.minimum(-spreads, 9)


def rarity(seen: np.ndarray, case_count: int) -> np.ndarray:
    return np.log((case_count + 1) / (seen + 1))


def list_arrays(name: str, lists: Rows) -> dict[str, np.ndarray]:
    return {f"{name}_{part}": array for part, array in zip(_LIST_PARTS, narrowed(lists), strict=True)}


def _stored_lists(name: str, arrays: Mapping[str, np.ndarray], height: int, width: int) -> Rows:
    offsets, columns, values = (arrays[f"{name}_{part}"] for part in _LIST_PARTS)
    return widened(offsets, columns, values, height, width)
