"""How phrases behave in unlabelled legal text. It stands in for a tagger and a dictionary of terms.

A noun follows "the" and a verb follows "shall"; a name is always capitalised; a term is complete at both ends
and, once used, used again. These statistics come from no label, so every model of a language can share them.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from lexrubric.parallel import slices, thread_map
from lexrubric.phrases.candidates.spans import NOTHING_KNOWN, USES, Candidates, find_candidates, phrase_keys, tally
from lexrubric.phrases.candidates.words import Grammar, Words
from lexrubric.phrases.language_data import Traits
from lexrubric.text.analyzer import VERSION_1, Analyzer
from lexrubric.text.table import index_keys, positions

HABITS = (
    *("plural", "closed_left", "closed_right", "determined", "after_auxiliary", "before_object", "before_of"),
    "lower_case",
)
COLUMNS = ("spread", "repeated", *HABITS, "in_thesaurus")
"""`spread` is log2 of the share of texts that use the phrase; the rest are shares, from 0 to 1."""

_ENGLISH = Traits()
_MOST_PHRASES = 170_000  # at 15 bytes each, what fits a shipped model
RAREST = -16.0  # the spread of a phrase that no text used


class Background:
    def __init__(
        self,
        arrays: Mapping[str, np.ndarray],
        analyzer: Analyzer = VERSION_1,
        lang: str | None = None,
        traits: Traits = _ENGLISH,
    ) -> None:
        self.arrays = {name: arrays[name] for name in ("function_words", "roles", "common_keys", "common_habits")}
        self.grammar = Grammar(analyzer, lang, traits, arrays["function_words"], arrays["roles"])
        self._table = index_keys(arrays["common_keys"])
        self._habits = arrays["common_habits"]

    def find(self, keys: np.ndarray) -> np.ndarray:
        """Each phrase's entry, or -1."""
        return positions(self._table, keys)

    def column(self, name: str, entries: np.ndarray) -> np.ndarray:
        """One of COLUMNS for these entries. An unknown phrase has the lowest spread, and shares just below 0."""
        values = self._habits[COLUMNS.index(name)].take(entries).astype(np.float32)
        return RAREST + values * np.float32(-RAREST / 255) if name == "spread" else (values - 1) / 254


def learn_background(
    grammar: Grammar, texts: Sequence[str], *, terms: Sequence[str] = (), jobs: int | None = None
) -> Background:
    """Read the texts twice: to choose the phrases, then to tally them. `terms` are those of a thesaurus."""

    def parse(texts: Sequence[str]) -> tuple[Words, Candidates]:
        words = grammar.read(texts)
        return words, find_candidates(words, *NOTHING_KNOWN)

    def parsed() -> Iterator[tuple[Words, Candidates]]:
        return thread_map(parse, (texts[part] for part in slices(len(texts), 16)), jobs)

    # A word counts three times, since words tell the most about phrases that are not in the table.
    seen = [np.concatenate([found.keys, *[found.keys[found.lengths == 1]] * 2]) for _, found in parsed()]
    keys, counts = np.unique(np.concatenate(seen), return_counts=True)
    floor = np.partition(counts, -_MOST_PHRASES)[-_MOST_PHRASES] if len(keys) > _MOST_PHRASES else 1
    term_keys = phrase_keys(grammar.read(terms))
    keys = keys[(counts > floor) | np.isin(keys, term_keys)]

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
    return Background(
        {"function_words": grammar.keys, "roles": grammar.roles, "common_keys": keys, "common_habits": habits},
        grammar.analyzer,
        grammar.lang,
        grammar.traits,
    )
