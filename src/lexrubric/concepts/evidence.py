"""The passages behind a concept: those whose features added most to its score."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lexrubric.concepts.contributions import Cause, contributions_of
from lexrubric.concepts.features import Features
from lexrubric.concepts.marks import find_marks
from lexrubric.document import Document, Evidence
from lexrubric.jit import kernel
from lexrubric.sparse.rows import offsets_of
from lexrubric.text.tokens import PUNCTUATION, SENTENCE

_MOST_PASSAGES = 3
_LEAST_SHARE = 0.15  # of the best passage's gain, for a further one to be shown
_REPEAT_WORTH = 0.4  # of a feature that an earlier passage already shows
_TITLE_WORTH = 0.25  # of a title's gain, for the first passage: the reader has seen the title already
_CLAUSE_TOKENS, _MOST_TOKENS = 40, 70  # a long sentence is cut at the next comma, or else anywhere
_OPENING_MARKS = tuple(map(ord, '("\N{LEFT SINGLE QUOTATION MARK}\N{LEFT DOUBLE QUOTATION MARK}'))
_CLOSING_MARKS = tuple(map(ord, ')".?\N{RIGHT SINGLE QUOTATION MARK}\N{RIGHT DOUBLE QUOTATION MARK}'))


def find_evidence(
    documents: Sequence[Document], found: Features, causes: Sequence[Cause], concepts: np.ndarray, chosen: np.ndarray
) -> list[tuple[Evidence, ...]]:
    """The evidence for each of `concepts` that `chosen` marks, in row-major order."""
    counts, tokens = chosen.sum(axis=1), found.tokens
    wanted, bounds = concepts[chosen], offsets_of(counts)
    rows = offsets_of(np.diff(found.offsets).repeat(counts))
    contributions = contributions_of(causes, bounds, wanted, rows)
    shifts = rows[:-1] - found.offsets[:-1].repeat(counts)

    passage_of, firsts = np.empty(len(tokens.starts), np.int32), np.empty(len(tokens.starts) + 1, np.int32)
    worth = np.zeros(_split(tokens.bounds, tokens.breaks, passage_of, firsts), np.float32)
    passages = passage_of[found.places]
    _appraise(found.bounds, found.entries, found.places, passages, tokens.bounds, worth)
    picked, helping = np.full((len(wanted), _MOST_PASSAGES, 3), -1), np.empty(np.diff(found.bounds).max(), np.int64)
    _pick(found.bounds, found.entries, passages, worth, bounds, shifts, contributions.copy(), helping, picked)

    shown = picked[:, :, 0] >= 0
    sizes, passage, occurrences = shown.sum(axis=1), picked[shown][:, 0], picked[shown][:, 1:].copy()
    texts = np.searchsorted(tokens.bounds, firsts[passage], "right") - 1
    origins, starts, ends = tokens.origins[texts], tokens.starts[firsts[passage]], tokens.ends[firsts[passage + 1] - 1]
    _take_in_punctuation(tokens.codes, tokens.origins, texts, starts, ends)
    extents = np.column_stack([firsts[passage], firsts[passage + 1], origins])
    marks = find_marks(found, contributions, shifts.repeat(sizes), occurrences, extents)

    spans = zip(texts.tolist(), (starts - origins).tolist(), (ends - origins).tolist(), marks, strict=True)
    evidence = tuple(
        Evidence("text", start, end, documents[text // 2].text[start:end], marked)
        if text % 2
        else Evidence("title", start, end, documents[text // 2].title[start:end], marked)
        for text, start, end, marked in spans
    )
    return [evidence[start:end] for start, end in pairwise(offsets_of(sizes).tolist())]


@kernel
def _split(token_bounds: np.ndarray, breaks: np.ndarray, passage_of: np.ndarray, firsts: np.ndarray) -> int:
    """Number the passages, and note each one's first token. A title is cut only if it is very long."""
    count = length = 0
    for text in range(len(token_bounds) - 1):
        for token in range(token_bounds[text], token_bounds[text + 1]):
            natural = breaks[token] >= SENTENCE or (breaks[token] == PUNCTUATION and length >= _CLAUSE_TOKENS)
            if token == token_bounds[text] or length >= _MOST_TOKENS or (natural and text % 2):
                firsts[count] = token
                count, length = count + 1, 0
            passage_of[token] = count - 1
            length += 1
    firsts[count] = len(breaks)
    return count


@kernel
def _appraise(
    bounds: np.ndarray,
    entries: np.ndarray,
    places: np.ndarray,
    passages: np.ndarray,
    token_bounds: np.ndarray,
    worth: np.ndarray,
) -> None:
    """Give each passage the share of its gain that counts: none if it only repeats the title, as a heading does."""
    for document in range(len(bounds) - 1):
        last_of_title = -1
        for occurrence in range(bounds[document], bounds[document + 1]):
            if places[occurrence] < token_bounds[2 * document + 1]:
                last_of_title = max(last_of_title, entries[occurrence])
                worth[passages[occurrence]] = _TITLE_WORTH
            else:  # a fifth of the features must be new
                worth[passages[occurrence]] += 4 if entries[occurrence] > last_of_title else -1
    for passage in range(len(worth)):
        worth[passage] = min(max(worth[passage], 0), 1)


@kernel
def _pick(
    occurrence_bounds: np.ndarray,
    entries: np.ndarray,
    passages: np.ndarray,
    worth: np.ndarray,
    bounds: np.ndarray,
    shifts: np.ndarray,
    contributions: np.ndarray,
    helping: np.ndarray,
    picked: np.ndarray,
) -> None:
    """Greedily take the passages whose features contribute most. Of equals, the earlier wins.

    `picked` gets each one's number, and the range of its occurrences that helped.
    """
    for document in range(len(bounds) - 1):
        opening, closing = occurrence_bounds[document], occurrence_bounds[document + 1]
        for pair in range(bounds[document], bounds[document + 1]):
            shift, count = shifts[pair], 0
            for occurrence in range(opening, closing):
                helping[count] = occurrence
                count += contributions[np.uint64(shift + entries[occurrence])] > 0
            # A concept that only neighbours suggest rests on the document as a whole; its opening stands for that.
            picked[pair, 0, 0] = passages[opening]
            least = 0.0
            for rank in range(_MOST_PASSAGES):
                best, best_start, best_end, end = least, 0, 0, 0
                while end < count:
                    start, passage, gain = end, passages[helping[end]], 0.0
                    while end < count and passages[helping[end]] == passage:
                        contribution = contributions[shift + entries[helping[end]]]
                        if contribution > 0:  # turned negative while counted, so a repeated word counts once
                            gain += contribution
                            contributions[shift + entries[helping[end]]] = -contribution
                        end += 1
                    for at in range(start, end):
                        contributions[shift + entries[helping[at]]] = abs(contributions[shift + entries[helping[at]]])
                    taken = rank > 0 and passage in (picked[pair, 0, 0], picked[pair, 1, 0])
                    gain *= np.ceil(worth[passage]) if rank else worth[passage]
                    if gain > best and not taken:
                        best, best_start, best_end = gain, start, end
                if best_end == 0:
                    break
                picked[pair, rank, 0] = passages[helping[best_start]]
                picked[pair, rank, 1], picked[pair, rank, 2] = helping[best_start], helping[best_end - 1] + 1
                least = max(least, _LEAST_SHARE * best)
                for at in range(best_start, best_end):
                    contributions[shift + entries[helping[at]]] *= _REPEAT_WORTH


@kernel
def _take_in_punctuation(
    codes: np.ndarray, origins: np.ndarray, texts: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> None:
    """Widen each passage by the brackets, quotation marks and full stop that belong to it."""
    for at in range(len(texts)):
        if starts[at] > origins[texts[at]] and codes[starts[at] - 1] in _OPENING_MARKS:
            starts[at] -= 1
        limit = min(ends[at] + 3, origins[texts[at] + 1])
        while ends[at] < limit and codes[ends[at]] in _CLOSING_MARKS:
            ends[at] += 1
