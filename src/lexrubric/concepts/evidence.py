"""The passages behind a concept: those whose features added most to its score."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise

import numpy as np

from lexrubric.concepts.features import Features
from lexrubric.document import Document, Evidence
from lexrubric.jit import kernel
from lexrubric.sparse.products import Table
from lexrubric.sparse.rows import Rows, offsets_of
from lexrubric.text.tokens import PUNCTUATION, SENTENCE

_MOST_PASSAGES = 3
_LEAST_SHARE = 0.15  # of the best passage's gain, for a further one to be shown
_REPEAT_WORTH = 0.4  # of a feature that an earlier passage already shows
_CLAUSE_TOKENS, _MOST_TOKENS = 40, 70  # a long sentence is cut at the next comma, or else anywhere


def find_evidence(
    documents: Sequence[Document],
    features: Features,
    causes: Callable[[], Iterable[tuple[Rows, Table]]],
    concepts: np.ndarray,
    chosen: np.ndarray,
) -> list[tuple[Evidence, ...]]:
    """The evidence for each of `concepts` that `chosen` marks, in row-major order.

    A cause is a product that went into the scores: the documents' features, with an entry for each of
    `features.keys`, and a table from feature to concept.
    """
    counts = chosen.sum(axis=1)
    wanted, bounds = concepts[chosen], offsets_of(counts)
    sizes = np.diff(features.offsets).repeat(counts)
    rows = offsets_of(sizes)
    contributions = np.zeros(rows[-1], np.float32)
    for left, right in causes():
        _contribute(*left[:3], *right[:3], bounds, wanted, rows, np.full(right.width, -1), contributions)

    tokens = features.tokens
    passage_of, firsts = np.empty(len(tokens.starts), np.int32), np.empty(len(tokens.starts) + 1, np.int32)
    passage_count = _split(tokens.bounds, tokens.breaks, passage_of, firsts)
    passages = passage_of[features.places]
    worth = np.zeros(passage_count, np.float32)
    _mark_echoes(features.bounds, features.entries, features.places, passages, tokens.bounds, worth)
    picked = np.full((len(wanted), _MOST_PASSAGES), -1)
    helping = np.empty(np.diff(features.bounds).max(), np.int64)
    _pick(
        features.offsets,
        features.bounds,
        features.entries,
        passages,
        worth,
        bounds,
        rows,
        contributions,
        helping,
        picked,
    )

    distinct, which = np.unique(picked[picked >= 0], return_inverse=True)
    texts = np.searchsorted(tokens.bounds, firsts[distinct], "right") - 1
    starts, ends = tokens.starts[firsts[distinct]], tokens.ends[firsts[distinct + 1] - 1]
    _take_in_marks(tokens.codes, tokens.origins, texts, starts, ends)
    spans = zip(
        texts.tolist(), (starts - tokens.origins[texts]).tolist(), (ends - tokens.origins[texts]).tolist(), strict=True
    )
    found = [
        Evidence("text", start, end, documents[text // 2].text[start:end])
        if text % 2
        else Evidence("title", start, end, documents[text // 2].title[start:end])
        for text, start, end in spans
    ]
    shown = [found[number] for number in which.tolist()]
    return [tuple(shown[start:end]) for start, end in pairwise(offsets_of((picked >= 0).sum(axis=1)).tolist())]


@kernel
def _contribute(
    offsets: np.ndarray,
    columns: np.ndarray,
    values: np.ndarray,
    table_offsets: np.ndarray,
    entries: np.ndarray,
    levels: np.ndarray,
    bounds: np.ndarray,
    wanted: np.ndarray,
    rows: np.ndarray,
    row_of: np.ndarray,
    contributions: np.ndarray,
) -> None:
    """Add what each feature of a document gives to each of its wanted concepts."""
    for document in range(len(bounds) - 1):
        for pair in range(bounds[document], bounds[document + 1]):
            row_of[wanted[pair]] = rows[pair]
        for entry in range(offsets[document], offsets[document + 1]):
            value, link = values[entry], columns[entry]
            if value != 0 and 0 <= link < len(table_offsets) - 1:
                for other in range(np.uint64(table_offsets[link]), np.uint64(table_offsets[link + 1])):
                    row = row_of[entries[other] >> 8]
                    if row >= 0:
                        contributions[row + entry - offsets[document]] += value * levels[entries[other] & 255]
        for pair in range(bounds[document], bounds[document + 1]):
            row_of[wanted[pair]] = -1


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
def _mark_echoes(
    bounds: np.ndarray,
    entries: np.ndarray,
    places: np.ndarray,
    passages: np.ndarray,
    token_bounds: np.ndarray,
    worth: np.ndarray,
) -> None:
    """Make `worth` positive for passages that do more than repeat the title, as an act's heading does."""
    for document in range(len(bounds) - 1):
        last_of_title = -1
        for occurrence in range(bounds[document], bounds[document + 1]):
            if places[occurrence] < token_bounds[2 * document + 1]:
                last_of_title = max(last_of_title, entries[occurrence])
                worth[passages[occurrence]] = 1
            else:
                worth[passages[occurrence]] += 4 if entries[occurrence] > last_of_title else -1


@kernel
def _pick(
    offsets: np.ndarray,
    occurrence_bounds: np.ndarray,
    entries: np.ndarray,
    passages: np.ndarray,
    worth: np.ndarray,
    bounds: np.ndarray,
    rows: np.ndarray,
    contributions: np.ndarray,
    helping: np.ndarray,
    picked: np.ndarray,
) -> None:
    """Greedily take the passages whose features contribute most. Of equals, the earlier wins."""
    for document in range(len(bounds) - 1):
        opening, closing = occurrence_bounds[document], occurrence_bounds[document + 1]
        for pair in range(bounds[document], bounds[document + 1]):
            shift, count = rows[pair] - offsets[document], 0
            for occurrence in range(opening, closing):
                helping[count] = occurrence
                count += contributions[np.uint64(shift + entries[occurrence])] > 0
            # A concept that only neighbours suggest rests on the document as a whole; its opening stands for that.
            picked[pair, 0] = passages[opening]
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
                    taken = rank > 0 and passage in (picked[pair, 0], picked[pair, 1])
                    if gain > best and worth[passage] > 0 and not taken:
                        best, best_start, best_end = gain, start, end
                if best_end == 0:
                    break
                picked[pair, rank] = passages[helping[best_start]]
                least = max(least, _LEAST_SHARE * best)
                for at in range(best_start, best_end):
                    contributions[shift + entries[helping[at]]] *= _REPEAT_WORTH


@kernel
def _take_in_marks(
    codes: np.ndarray, origins: np.ndarray, texts: np.ndarray, starts: np.ndarray, ends: np.ndarray
) -> None:
    """Widen each passage by the brackets, quotation marks and full stop that belong to it."""
    for at in range(len(texts)):
        if starts[at] > origins[texts[at]] and codes[starts[at] - 1] in (0x28, 0x22, 0x2018, 0x201C):
            starts[at] -= 1
        limit = min(ends[at] + 3, origins[texts[at] + 1])
        while ends[at] < limit and codes[ends[at]] in (0x29, 0x22, 0x2019, 0x201D, 0x2E, 0x3F):
            ends[at] += 1
