"""From rows of a shortlist back to the words of the text, and where they stand."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from lexrubric.jit import kernel
from lexrubric.phrases.candidates.spans import Candidates
from lexrubric.phrases.candidates.words import BRACKET_AFTER, PLURAL, QUOTE_AFTER, Words
from lexrubric.phrases.language_data import Traits
from lexrubric.phrases.proposals import MOST_PLACES
from lexrubric.phrases.ranking.shortlist import Shortlist
from lexrubric.sparse.rows import offsets_of
from lexrubric.text.tokens import LOWER, SENTENCE, UPPER

_PLURAL_ENDING = re.compile(r"(?:(?<=\w\w)(i)es|(?:(?<=x)|(?<=ss|ch|sh))es|s)(?=\W*$)", re.IGNORECASE)
_BROKEN_HYPHEN = re.compile(r"-(?<=\w-) (?!and |or |und |oder |ja |tai |och |og |en )")
_OPENERS, _CLOSERS = tuple(map(ord, "(‘“«")), tuple(map(ord, ")’”»"))
_SPACES = np.array([chr(code).isspace() for code in range(0x3001)])  # the last space of Unicode is U+3000
_SOFT_HYPHEN, _NEW_LINE, _SPACE = map(ord, "\N{SOFT HYPHEN}\n ")

# What counts against a place as the one to take a phrase's spelling from.
_OPENS_SENTENCE, _CAPITAL, _INFLECTED, _OTHER_FORM = 1, 2, 1000, 1_000_000
_LONGEST_FORM, _SHORTEST_STEM = 127, 2  # characters
_WHOLE_WORD = 4  # characters from which a listed ending may be a word of its own, as the Finnish "lain" is


class Spelled(NamedTuple):
    wordings: list[str]
    other_number: np.ndarray  # the text has the phrase only in the plural, and this row is its singular
    places: np.ndarray  # of all rows, the first MOST_PLACES of each
    place_counts: np.ndarray


def spell(listed: Shortlist, chosen: np.ndarray, ordinary: np.ndarray, traits: Traits) -> Spelled:
    """The nearest thing to each chosen row that its text writes.

    A phrase whose first word is `ordinary` loses the capitals of a heading or of the start of a sentence.
    """
    rows, plural, numbers = listed.rows[chosen], listed.plural[chosen], listed.texts[chosen]
    counts = np.minimum(listed.found.counts[rows], MOST_PLACES)
    bounds = offsets_of(2 * counts)
    places, best = np.empty(bounds[-1], np.int64), np.empty((3, len(rows)), np.int64)
    lengths = np.zeros(len(rows), np.int64)
    if not traits.plural_forms:
        seen = np.empty(_LONGEST_FORM + 1, np.int64)
        _base_forms(listed.words, listed.found, rows, traits.base_form_share, seen, lengths)
    _locate(listed.words, listed.found, rows, plural, lengths, numbers, bounds, places, best)
    starts, ends, costs = best
    codes = np.empty((ends - starts + 1).sum(), np.uint32)
    size = _copy_lines(listed.words.tokens.codes, listed.words.tokens.origins[numbers], starts, ends, _SPACES, codes)
    lines = codes[: max(size - 1, 0)].astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")
    wordings = _BROKEN_HYPHEN.sub("-", lines).split("\n") if len(rows) else []
    capitals = costs % _INFLECTED
    for at in np.flatnonzero(ordinary & (capitals >= _CAPITAL)).tolist():
        written = wordings[at]
        if capitals[at] == _CAPITAL + _OPENS_SENTENCE:
            wordings[at] = written[0].lower() + written[1:]
        elif written.isupper() and written.replace(" ", "").isalpha() and len(written) > 3:
            wordings[at] = written.lower()
    return Spelled(wordings, costs >= _OTHER_FORM, places.reshape(-1, 2), counts)


def uninflected(wording: str, traits: Traits) -> str:
    """The singular of an English phrase, or the dictionary form of one in a language with cases."""
    if traits.plural_forms:
        return _PLURAL_ENDING.sub(lambda ending: "y" if ending[1] else "", wording, 1)
    *before, last = wording.split(" ")
    base = _rewriter(traits.base_endings)(last)
    agrees = base != last or (len(before) == 1 and last.lower().endswith(tuple(traits.agreeing_nouns.split())))
    return " ".join([*map(_rewriter(traits.agreeing_endings), before), base]) if agrees else wording


@cache
def _rewriter(rules: str) -> Callable[[str], str]:
    """Replaces the longest of these endings that a word has."""
    endings = dict(rule.split(">") for rule in rules.split())
    longest = max(map(len, endings), default=0)

    @lru_cache(maxsize=20_000)
    def rewrite(word: str) -> str:
        for at in range(max(0, len(word) - longest), len(word)):
            if word[at:] in endings and (at >= _SHORTEST_STEM or (at == 0 and len(word) >= _WHOLE_WORD)):
                return word[:at] + endings[word[at:]]
        return word

    return rewrite


@kernel
def _copy_lines(
    codes: np.ndarray, origins: np.ndarray, starts: np.ndarray, ends: np.ndarray, spaces: np.ndarray, lines: np.ndarray
) -> int:
    """A line for each span, with single spaces and no soft hyphens. Gives the length of all."""
    size = 0
    for row in range(len(starts)):
        for at in range(origins[row] + starts[row], origins[row] + ends[row]):
            code = _SPACE if codes[at] < len(spaces) and spaces[codes[at]] else np.int64(codes[at])
            if code != _SOFT_HYPHEN and not (code == _SPACE and lines[size - 1] == _SPACE):
                lines[size] = code
                size += 1
        lines[size] = _NEW_LINE
        size += 1
    return size


@kernel
def _base_forms(
    words: Words, found: Candidates, rows: np.ndarray, share: float, seen: np.ndarray, lengths: np.ndarray
) -> None:
    """The length of each phrase's shortest form that has this share of its places, or else of its commonest."""
    for at in range(len(rows)):
        seen[:] = 0
        place = found.firsts[rows[at]]
        while place >= 0:
            first = found.place_tokens[place]
            length = words.tokens.ends[first + found.lengths[rows[at]] - 1] - words.tokens.starts[first]
            seen[min(length, _LONGEST_FORM)] += 1
            place = found.next_places[place]
        for length in range(len(seen)):
            if seen[length] > seen[lengths[at]]:
                lengths[at] = length
                if seen[length] >= share * found.counts[rows[at]]:
                    break


@kernel
def _locate(
    words: Words,
    found: Candidates,
    rows: np.ndarray,
    plural: np.ndarray,
    lengths: np.ndarray,
    numbers: np.ndarray,
    bounds: np.ndarray,
    places: np.ndarray,
    best: np.ndarray,
) -> None:
    tokens, _, marks = words
    for at in range(len(rows)):
        place, written, lowest = found.firsts[rows[at]], bounds[at], 1 << 30
        while place >= 0:
            first = found.place_tokens[place]
            last = first + found.lengths[rows[at]] - 1
            in_form = (marks[last] & PLURAL != 0) == plural[at]
            cost = _OTHER_FORM * (not in_form) + _OPENS_SENTENCE * (tokens.breaks[first] >= SENTENCE)
            for token in range(first, last + 1):
                cost += _CAPITAL * ((tokens.shapes[token] != LOWER) + (tokens.shapes[token] == UPPER))
            start, end = np.int64(tokens.starts[first]), np.int64(tokens.ends[last])
            cost += _INFLECTED * (lengths[at] != 0 and lengths[at] != end - start)
            if marks[last] & (BRACKET_AFTER | QUOTE_AFTER):
                end = _closed(tokens.codes, start, end, tokens.origins[numbers[at] + 1])
            start, end = start - tokens.origins[numbers[at]], end - tokens.origins[numbers[at]]
            if written < bounds[at + 1]:
                places[written], places[written + 1] = start, end
                written += 2
            if cost < lowest:
                lowest, best[0, at], best[1, at], best[2, at] = cost, start, end, cost
            place = found.next_places[place]


@kernel
def _closed(codes: np.ndarray, start: np.int64, end: np.int64, limit: int) -> np.int64:
    """The end of a span, moved past the brackets and quotation marks that it opened, as in "tax (‘VAT’)"."""
    opened = 0
    for at in range(start, end):
        opened = max(0, opened + (codes[at] in _OPENERS) - (codes[at] in _CLOSERS))
    while opened and end < limit and codes[end] in _CLOSERS:
        opened, end = opened - 1, end + 1
    return end
