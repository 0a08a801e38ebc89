"""Finding a glossary's cues in texts, and adding them up by heading, subject, area of law and legal system."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexrubric.jit import int64, kernel
from lexrubric.phrases.candidates.words import Grammar
from lexrubric.phrases.glossary.source import Cue, Source
from lexrubric.sparse.products import add_rows
from lexrubric.sparse.rows import Rows, from_entries
from lexrubric.text.hashing import join
from lexrubric.text.table import find, index_keys, positions
from lexrubric.text.tokens import LOWER, PARAGRAPH, Tokens

_OPENING = 350  # tokens in which a judgment says what it is about
_OPENING_WORTH, _COVER_WORTH = 4, 2  # of a mention there, against one in the rest
_USUAL_LENGTH, _LENGTH_POWER = 1500, 0.6  # a longer text needs more mentions for the same strength
_SYSTEM_EVIDENCE = 1.0  # the least from which a legal system is recognised
_MOST_AT_A_TOKEN = 4


class Hits(NamedTuple):
    """Each place at which a cue stands, in the order of the texts."""

    texts: np.ndarray
    cues: np.ndarray
    firsts: np.ndarray  # tokens
    lasts: np.ndarray


class Evidence(NamedTuple):
    """A row for each text."""

    lines: np.ndarray
    opening: np.ndarray  # of each line, from the opening alone
    sections: np.ndarray
    areas: np.ndarray  # the last column is for the sections of no area, and is 0
    systems: np.ndarray  # a place in `CueFinder.systems`, or -1


class CueFinder:
    def __init__(self, source: Source, grammar: Grammar) -> None:
        self.systems, self.areas = list(source.systems), sorted(set(source.section_areas) - {""})
        self.section_areas = np.array([self.areas.index(area) if area else -1 for area in source.section_areas], int)
        groups = (source.line_cues, source.section_cues, list(source.systems.values()))
        wordings = list(dict.fromkeys(cue.wording for group in groups for cue in chain(*group)))
        tokens = grammar.tokenize(wordings)
        running = np.empty(len(tokens.words), np.uint32)
        _running_keys(tokens.bounds, tokens.words, running)
        beginnings = np.unique(running)
        self._table, self._size = index_keys(beginnings, slots_per_key=4), len(beginnings)
        cues = positions(self._table, running[tokens.bounds[1:] - 1])
        # A cue that is written with a capital, such as "Charter", counts only where the text has one.
        self._needs = np.zeros(self._size, np.uint8)
        self._needs[cues] = _CAPITAL
        self._needs[cues[tokens.shapes[tokens.bounds[:-1]] == LOWER]] = _ANY_CASE

        numbers = dict(zip(wordings, cues.tolist(), strict=True))
        self._lines, sections, self._systems = (self._weights(group, numbers) for group in groups)
        self._sections, self.area_weights = self._shared(sections)

    def find(self, tokens: Tokens) -> Hits:
        found = np.empty((3, _MOST_AT_A_TOKEN * len(tokens.words)), np.int32)
        cues, firsts, lasts = found[:, : _find(tokens, self._table, self._needs, found)]
        return Hits(np.searchsorted(tokens.bounds, firsts, side="right") - 1, cues, firsts, lasts)

    def weigh(self, reasons: Tokens, hits: Hits, covers: Tokens) -> Evidence:
        """`hits` are those of `reasons`. A cover's cues count too, since it names the court and often the Act."""
        count, aside = len(reasons.bounds) - 1, self.find(covers)
        early = hits.firsts - reasons.bounds[hits.texts] < _OPENING
        worth = np.append(np.where(early, _OPENING_WORTH, 1), np.full(len(aside.cues), _COVER_WORTH))
        cells = np.append(hits.texts * self._size + hits.cues, aside.texts * self._size + aside.cues)
        cells, cell_of = np.unique(cells, return_inverse=True)
        texts, cues = np.divmod(cells, max(self._size, 1))
        scale = np.maximum(np.diff(reasons.bounds) / _USUAL_LENGTH, 1) ** _LENGTH_POWER
        strength = np.log1p(np.bincount(cell_of, worth, len(cells)) / scale[texts])
        opening = np.log1p(np.bincount(cell_of[: len(early)], early, len(cells)))

        def total(weights: Rows, values: np.ndarray = strength) -> np.ndarray:
            return add_rows(weights, np.zeros((count, weights.width), np.float32), texts, cues, values)

        systems = np.column_stack([np.full(count, _SYSTEM_EVIDENCE), total(self._systems)]).argmax(axis=1) - 1
        lines = total(self._lines), total(self._lines, opening)
        return Evidence(*lines, total(self._sections), total(self.area_weights), systems)

    def _weights(self, groups: Sequence[Sequence[Cue]], numbers: dict[str, int]) -> Rows:
        """From each cue to the groups that list it. Where a group lists it twice, the first weight stands."""
        cues = np.array([numbers[cue.wording] for cue in chain(*groups)], np.int64)
        weights = np.array([cue.weight for cue in chain(*groups)], np.float32)
        owners = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        first = np.unique(cues * len(groups) + owners, return_index=True)[1]
        return from_entries(cues[first], owners[first], weights[first], self._size, len(groups))

    def _shared(self, sections: Rows) -> tuple[Rows, Rows]:
        """The weights by section and by area. A cue counts once for an area, and less if several areas list it."""
        width = len(self.areas) + 1
        areas = self.section_areas[sections.columns] % width
        pairs, first = np.unique(sections.owners.astype(np.int64) * width + areas, return_index=True)
        cues, areas = np.divmod(pairs, width)
        shared = sections.valued(sections.values / np.bincount(cues, minlength=self._size)[sections.owners])
        return shared, from_entries(cues, areas, shared.values[first] * (areas < width - 1), self._size, width)


_ANY_CASE, _CAPITAL = 1, 2  # what a cue needs; 0 is the mere beginning of one


@kernel
def _running_keys(bounds: np.ndarray, words: np.ndarray, keys: np.ndarray) -> None:
    for text in range(len(bounds) - 1):
        key = int64(0)
        for token in range(bounds[text], bounds[text + 1]):
            key = int64(words[token]) if token == bounds[text] else join(key, int64(words[token]))
            keys[token] = key


@kernel
def _find(tokens: Tokens, table: np.ndarray, needs: np.ndarray, found: np.ndarray) -> int:
    words, count = tokens.words, 0
    for first in range(len(words)):
        key, last, most = int64(words[first]), first, count + _MOST_AT_A_TOKEN
        cue = find(table, key)
        while cue >= 0 and count < most:
            if needs[cue] == _ANY_CASE or (needs[cue] == _CAPITAL and tokens.shapes[first] != LOWER):
                found[0, count], found[1, count], found[2, count] = cue, first, last
                count += 1
            last += 1
            if last == len(words) or tokens.breaks[last] == PARAGRAPH:
                break
            key = join(key, int64(words[last]))
            cue = find(table, key)
    return count
