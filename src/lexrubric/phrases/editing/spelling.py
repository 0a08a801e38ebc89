"""From rows of a shortlist back to the words of the text, and where they stand."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from lexrubric.jit import kernel
from lexrubric.phrases.candidates.spans import Candidates
from lexrubric.phrases.candidates.words import BRACKET_AFTER, PLURAL, QUOTE_AFTER, Words
from lexrubric.phrases.proposals import MOST_PLACES
from lexrubric.phrases.ranking.text_features import Shortlist
from lexrubric.text.tokens import LOWER, SENTENCE, UPPER

_PLURAL_ENDING = re.compile(r"(?:(?<=\w\w)(i)es|(?:(?<=x)|(?<=ss|ch|sh))es|s)(?=\W*$)", re.IGNORECASE)
_BROKEN_HYPHEN = re.compile(r"(?<=\w)- (?!and |or )")
_OPENERS, _CLOSERS = tuple(map(ord, "(‘“")), tuple(map(ord, ")’”"))

# What counts against a place as the one to take a phrase's spelling from.
_OPENS_SENTENCE, _CAPITAL, _OTHER_FORM = 1, 2, 1_000_000


def spell(
    texts: Sequence[str], listed: Shortlist, chosen: np.ndarray, ordinary: np.ndarray
) -> Iterator[tuple[str, str, Sequence[int]]]:
    """For each chosen row: the phrase, the nearest thing to it that the text writes, and its places.

    A phrase whose first word is `ordinary` loses the capitals of a heading or of the start of a sentence.
    """
    rows, plural, numbers = listed.rows[chosen], listed.plural[chosen], listed.texts[chosen]
    bounds = np.append(0, np.cumsum(2 * np.minimum(listed.found.counts[rows], MOST_PLACES)))
    places, best = np.empty(bounds[-1], np.int64), np.empty((3, len(rows)), np.int64)
    _locate(listed.words, listed.found, rows, plural, numbers, bounds, places, best)
    starts, ends, costs = best
    lowered = ordinary & (costs % _OTHER_FORM == _CAPITAL + _OPENS_SENTENCE)
    details = np.column_stack([numbers, starts, ends, costs < _OTHER_FORM, lowered, ordinary, bounds[:-1], bounds[1:]])
    offsets = places.data  # most places are never shown, so none is made a Python number yet
    for number, start, end, in_form, lower_first, is_ordinary, first, limit in details.tolist():
        written = " ".join(texts[number][start:end].replace("\N{SOFT HYPHEN}", "").split())
        if "- " in written:
            written = _BROKEN_HYPHEN.sub("-", written)
        if lower_first:
            written = written[0].lower() + written[1:]
        elif is_ordinary and written.isupper() and written.replace(" ", "").isalpha() and len(written) > 3:
            written = written.lower()
        phrase = written if in_form else _PLURAL_ENDING.sub(lambda ending: "y" if ending[1] else "", written, 1)
        yield phrase, written, offsets[first:limit]


@kernel
def _locate(
    words: Words,
    found: Candidates,
    rows: np.ndarray,
    plural: np.ndarray,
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
