"""From rows of a shortlist back to the words of the text, and where they stand."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from lexrubric.jit import kernel
from lexrubric.phrases.candidates import Candidates
from lexrubric.phrases.features import Shortlist
from lexrubric.phrases.ranking import MOST_PLACES
from lexrubric.phrases.words import BRACKET_AFTER, BRACKET_BEFORE, PLURAL, QUOTE_AFTER, QUOTE_BEFORE, Words
from lexrubric.text.tokens import LOWER, SENTENCE, UPPER

_PLURAL_ENDING = re.compile(r"(?:(?<=\w\w)(i)es|(?:(?<=x)|(?<=ss|ch|sh))es|s)(?=\W*$)", re.IGNORECASE)
_LONGEST_ACRONYM = 6


def spell(texts: Sequence[str], listed: Shortlist, chosen: np.ndarray) -> Iterator[tuple[str, str, list[int]]]:
    """For each chosen row: the phrase, the nearest thing to it that the text writes, and its places."""
    rows, plural, numbers = listed.rows[chosen], listed.plural[chosen], listed.texts[chosen]
    bounds = np.append(0, np.cumsum(2 * np.minimum(listed.found.counts[rows], MOST_PLACES)))
    places, best = np.empty(bounds[-1], np.int64), np.empty((len(rows), 3), np.int64)
    _locate(listed.words, listed.found, rows, plural, listed.words.tokens.origins[numbers], bounds, places, best)
    offsets, limits = places.tolist(), bounds.tolist()
    for at, (number, (start, end, in_form)) in enumerate(zip(numbers.tolist(), best.tolist(), strict=True)):
        written = " ".join(texts[number][start:end].split())
        if len(written) > _LONGEST_ACRONYM and written.isupper() and written.replace(" ", "").isalpha():
            written = written.lower()
        phrase = written if in_form else _PLURAL_ENDING.sub(lambda ending: "y" if ending[1] else "", written, 1)
        yield phrase, written, offsets[limits[at] : limits[at + 1]]


@kernel
def _locate(
    words: Words,
    found: Candidates,
    rows: np.ndarray,
    plural: np.ndarray,
    origins: np.ndarray,
    bounds: np.ndarray,
    places: np.ndarray,
    best: np.ndarray,
) -> None:
    """The best place has the row's form, the fewest capitals, and no capital that only opens a sentence."""
    tokens, _, marks = words
    for at in range(len(rows)):
        place, written, lowest = found.firsts[rows[at]], bounds[at], 1 << 30
        while place >= 0:
            first = found.place_tokens[place]
            last = first + found.lengths[rows[at]] - 1
            in_form = (marks[last] & PLURAL != 0) == plural[at]
            cost = 1000 * (not in_form) + (tokens.breaks[first] >= SENTENCE)
            unclosed = False
            for token in range(first, last + 1):
                cost += 2 * (tokens.shapes[token] != LOWER) + (tokens.shapes[token] == UPPER)
                unclosed |= token > first and marks[token] & (BRACKET_BEFORE | QUOTE_BEFORE) != 0
                unclosed &= token == last or marks[token] & (BRACKET_AFTER | QUOTE_AFTER) == 0
            start = tokens.starts[first] - origins[at]
            end = tokens.ends[last] - origins[at] + (unclosed and marks[last] & (BRACKET_AFTER | QUOTE_AFTER) != 0)
            if written < bounds[at + 1]:
                places[written], places[written + 1] = start, end
                written += 2
            if cost < lowest:
                lowest, best[at, 0], best[at, 1], best[at, 2] = cost, start, end, in_form
            place = found.next_places[place]
