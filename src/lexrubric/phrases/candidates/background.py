"""How phrases behave in unlabelled legal text. It stands in for a tagger and a dictionary of terms.

A noun follows "the" and a verb follows "shall"; a name is always capitalised; a term is complete at both ends
and, once used, used again. These statistics come from no label, so every model of a language can share them.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from lexrubric.parallel import slices, thread_map
from lexrubric.phrases.candidates.spans import USES, Candidates, find_candidates, tally
from lexrubric.phrases.candidates.words import Grammar, Words
from lexrubric.phrases.language_data import Traits
from lexrubric.text.analyzer import Analyzer
from lexrubric.text.table import index_keys, positions

HABITS = (
    *("plural", "closed_left", "closed_right", "determined", "after_auxiliary", "before_object", "before_of"),
    "lower_case",
)
COLUMNS = ("spread", "repeated", *HABITS, "in_thesaurus")
"""`spread` is log2 of the share of texts that use the phrase; the rest are shares, from 0 to 1."""

_FEWEST_TEXTS = 3  # so that a training text does not make its own rare phrases known
_WORD_WORTH = 3  # against a phrase, since words tell the most about phrases that are not in the table
RAREST = -16.0  # the spread of a phrase that no text used


class Background:
    def __init__(self, grammar: Grammar, keys: np.ndarray, habits: np.ndarray) -> None:
        if habits.shape != (len(COLUMNS), len(keys) + 1):
            raise ValueError("its word statistics do not fit together")
        self.grammar, self._keys, self._habits = grammar, keys, habits
        self._table = index_keys(keys)

    @classmethod
    def stored(cls, arrays: Mapping[str, np.ndarray], analyzer: Analyzer, lang: str, traits: Traits) -> "Background":
        grammar = Grammar(analyzer, lang, traits, arrays["function_words"], arrays["roles"])
        return cls(grammar, arrays["common_keys"], arrays["common_habits"])

    def arrays(self) -> dict[str, np.ndarray]:
        grammar = {"function_words": self.grammar.keys, "roles": self.grammar.roles}
        return grammar | {"common_keys": self._keys, "common_habits": self._habits}

    @property
    def term_keys(self) -> np.ndarray:
        return self._keys[self.column("in_thesaurus", np.arange(len(self._keys))) > 0.5]

    def find(self, keys: np.ndarray) -> np.ndarray:
        """Each phrase's entry, or -1."""
        return positions(self._table, keys)

    def column(self, name: str, entries: np.ndarray) -> np.ndarray:
        """One of COLUMNS for these entries. An unknown phrase has the lowest spread, and shares just below 0."""
        values = self._habits[COLUMNS.index(name)].take(entries).astype(np.float32)
        return RAREST + values * np.float32(-RAREST / 255) if name == "spread" else (values - 1) / 254


def learn_background(
    grammar: Grammar, texts: Sequence[str], *, term_keys: np.ndarray, most: int = 150_000, jobs: int | None = None
) -> Background:
    """Read the texts twice: to choose the phrases, then to tally them.

    `term_keys` are the terms of a thesaurus. The `most` phrases are kept, at 15 bytes each.
    """

    def parse(texts: Sequence[str]) -> tuple[Words, Candidates]:
        words = grammar.read(texts)
        return words, find_candidates(words)

    def parsed() -> Iterator[tuple[Words, Candidates]]:
        return thread_map(parse, (texts[part] for part in slices(len(texts), 16)), jobs)

    seen = [found.keys.astype(np.int64) << 1 | (found.lengths == 1) for _, found in parsed()]
    marked, counts = np.unique(np.concatenate(seen), return_counts=True)
    worth = np.where(marked & 1, _WORD_WORTH, 1) * counts * (counts >= _FEWEST_TEXTS)
    floor = np.partition(worth, -most)[-most] if len(worth) > most else 0
    keys = (marked >> 1).astype(np.uint32)
    keys = np.unique(keys[(worth > floor) | ((counts > 1) & np.isin(keys, term_keys))])

    table = index_keys(keys)
    sums = np.zeros((len(COLUMNS) - 1, len(keys)))
    for words, found in parsed():
        entries = positions(table, found.keys)
        rows = np.flatnonzero(entries >= 0)
        uses = dict(zip(USES, tally(words, found, rows), strict=True))
        count = uses["count"]
        for total, values in zip(sums, (1.0, count > 1, *(uses[name] / count for name in HABITS)), strict=True):
            np.add.at(total, entries[rows], np.asarray(values, np.float64))

    spread = (1 - np.log2(sums[0] / len(texts)) / RAREST) * 255
    habits = (
        np.vstack([spread, 1 + 254 * sums[1:] / sums[0], 1 + 254 * np.isin(keys, term_keys)])
        .round()
        .clip(1, 255)
        .astype(np.uint8)
    )
    habits = np.pad(habits, ((0, 0), (0, 1)))  # entry -1, the unknown phrase, reads this last column
    return Background(grammar, keys, habits)
