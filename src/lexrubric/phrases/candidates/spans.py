"""The phrases that a text could be indexed by, each with its places and a tally of how it is used there.

A candidate's key hashes its words as written, except that the last is made singular: "standard rent" and
"standard rents" are one candidate, with two forms.
"""

from typing import NamedTuple

import numpy as np

from lexrubric.jit import kernel
from lexrubric.phrases.candidates.words import (
    BEFORE_VERB,
    BRACKET_AFTER,
    BRACKET_BEFORE,
    CUT,
    DETERMINER,
    GENITIVE,
    GLUED,
    IN_CUE_SENTENCE,
    PLURAL,
    POINTER,
    QUOTE_AFTER,
    QUOTE_BEFORE,
    Words,
)
from lexrubric.text.hashing import join
from lexrubric.text.table import find, index_keys, slot_of
from lexrubric.text.tokens import LOWER, NUMBER, SENTENCE, SPACE

LONGEST = 7  # tokens; a phrase that editors have used is found at any length
_PER_TOKEN = LONGEST + 1
_PLURAL_SALT = 0x5BD1E995

USES = (
    *("count", "plural", "closed_left", "closed_right", "closed", "determined", "after_auxiliary", "before_object"),
    *("before_of", "capitalised", "lower_case", "in_quotes", "heading", "cued", "opening", "closing"),
)
"""The columns of `tally`: how many of a candidate's places are of each kind."""


class Known(NamedTuple):
    """Phrases that are candidates wherever they stand, and every beginning of one."""

    keys: np.ndarray
    whole: np.ndarray  # true at the phrases


class KnownTable(NamedTuple):
    table: np.ndarray
    whole: np.ndarray


NOTHING_KNOWN = KnownTable(np.zeros(1, np.int64), np.zeros(1, np.bool_))


class Candidates(NamedTuple):
    """A row for each distinct phrase of each text. Those of text `i` are `bounds[i]:bounds[i + 1]`."""

    bounds: np.ndarray
    keys: np.ndarray
    lengths: np.ndarray  # in tokens
    counts: np.ndarray
    regular: np.ndarray  # False for one that is here only because editors have used it
    prefixes: np.ndarray  # the longest shorter candidate with the same start, or -1
    suffixes: np.ndarray  # the same for its end
    firsts: np.ndarray  # its first and last place
    lasts: np.ndarray
    place_tokens: np.ndarray  # the token at which each place starts
    next_places: np.ndarray  # the same phrase's next place, or -1


class WordPairs(NamedTuple):
    """The distinct pairs of content words that stand together in each text."""

    text_count: int
    texts: np.ndarray
    keys: np.ndarray


def known_phrases(starts: np.ndarray, phrases: np.ndarray) -> Known:
    keys = np.unique(starts)
    return Known(keys, np.isin(keys, phrases))


def known_table(*parts: Known) -> KnownTable:
    starts = np.concatenate([part.keys for part in parts])
    keys, whole = known_phrases(starts, np.concatenate([part.keys[part.whole] for part in parts]))
    return KnownTable(index_keys(keys), whole)


def find_candidates(words: Words, known: KnownTable = NOTHING_KNOWN) -> Candidates:
    sizes = np.diff(words.tokens.bounds)
    room = int(sizes.sum()) * _PER_TOKEN
    lengths, counts, prefixes, suffixes, firsts, lasts, place_tokens, next_places = np.empty((8, room), np.int32)
    bounds, keys, regular = np.zeros(len(sizes) + 1, np.int64), np.empty(room, np.uint32), np.empty(room, np.bool_)
    rows = (keys, lengths, counts, regular, prefixes, suffixes, firsts, lasts)
    table = np.empty(2 * _PER_TOKEN * int(sizes.max(initial=0)) + 2, np.int64)
    longer = np.full(len(words.roles), -1, np.int32)
    _find(words, known.table, known.whole, table, longer, Candidates(bounds, *rows, place_tokens, next_places))
    return Candidates(bounds, *(row[: bounds[-1]] for row in rows), place_tokens, next_places)  # type: ignore[call-arg]


def beginnings(words: Words) -> np.ndarray:
    """For each token, the key of the phrase that runs to it from the start of its text."""
    keys = np.empty(len(words.roles), np.uint32)
    _beginnings(words.tokens.bounds, words.tokens.words, words.marks, keys)
    return keys


def phrase_keys(words: Words) -> np.ndarray:
    """The key of each text, taken as one phrase. A text with no word has none."""
    return beginnings(words)[np.unique(words.tokens.bounds)[1:] - 1]


def word_pairs(words: Words) -> WordPairs:
    tokens = words.tokens
    content = (words.roles < DETERMINER) & (tokens.shapes != NUMBER)
    firsts = np.flatnonzero(content[:-1] & content[1:] & (tokens.breaks[1:] == SPACE))
    pairs = np.column_stack([firsts, firsts + 1]).ravel()
    keys = np.empty(len(pairs), np.uint32)
    _beginnings(np.arange(0, len(pairs) + 1, 2), tokens.words[pairs], words.marks[pairs], keys)
    texts = np.searchsorted(tokens.bounds, firsts, side="right") - 1
    pairs = np.sort(texts << 32 | keys[1::2])
    pairs = pairs[np.diff(pairs, prepend=-1) != 0]
    return WordPairs(len(tokens.bounds) - 1, pairs >> 32, pairs.astype(np.uint32))


def tally(words: Words, found: Candidates, rows: np.ndarray, opening: int = 0, closing: int = 0) -> np.ndarray:
    """The USES of some candidates, a column for each. A text's `opening` and `closing` are so many tokens long."""
    uses = np.zeros((len(USES), len(rows)), np.float32)
    _tally(words, found, rows, opening, closing, uses)
    return uses


@kernel
def _extend(stem: np.int64, word: np.int64, plural: np.int64) -> np.int64:
    """The key of a phrase and one more word. The stem of no words is -1."""
    word ^= _PLURAL_SALT * plural
    return word if stem < 0 else join(stem, word)  # type: ignore[arg-type, return-value]


@kernel
def _beginnings(bounds: np.ndarray, hashes: np.ndarray, marks: np.ndarray, keys: np.ndarray) -> None:
    for text in range(len(bounds) - 1):
        stem = np.int64(-1)
        for token in range(bounds[text], bounds[text + 1]):
            keys[token] = _extend(stem, np.int64(hashes[token]), np.int64(0))
            stem = _extend(stem, np.int64(hashes[token]), np.int64(marks[token] & PLURAL))


@kernel
def _find(
    words: Words, known: np.ndarray, whole: np.ndarray, scratch: np.ndarray, longer: np.ndarray, found: Candidates
) -> None:
    tokens, roles, marks = words
    rows = places = 0
    for text in range(len(tokens.bounds) - 1):
        first, limit = tokens.bounds[text], tokens.bounds[text + 1]
        size = 2
        while size <= _PER_TOKEN * (limit - first):
            size *= 2
        table = scratch[:size]
        table[:] = 0
        for start in range(first, limit):
            open_ended = roles[start] < DETERMINER and tokens.shapes[start] != NUMBER and not marks[start] & GLUED
            familiar = True
            stem, prefix, depth, emitted = np.int64(-1), -1, 0, 0
            for end in range(start, limit):
                mark = marks[end]
                if end > start:
                    open_ended &= end - start < LONGEST and roles[end] < BEFORE_VERB and not mark & CUT
                    familiar &= tokens.breaks[end] < SENTENCE
                    depth += (mark & BRACKET_BEFORE != 0) - (marks[end - 1] & BRACKET_AFTER != 0)
                    open_ended &= depth >= 0
                if not (open_ended or familiar) or emitted == _PER_TOKEN:
                    break
                word = np.int64(tokens.words[end])
                key = _extend(stem, word, np.int64(0))
                stem = _extend(stem, word, np.int64(1)) if mark & PLURAL else key
                entry = find(known, key) if familiar else -1  # type: ignore[arg-type]
                familiar = entry >= 0
                # A phrase may stop before a possessive, but not within a compound or a pair of brackets.
                cut_short = end + 1 < limit and marks[end + 1] & GLUED != 0 and roles[end + 1] != GENITIVE
                regular = open_ended and roles[end] < DETERMINER and not cut_short
                regular &= depth == 0 or mark & BRACKET_AFTER != 0
                if not (regular or (familiar and whole[entry])):
                    continue
                slot = slot_of(table, key)  # type: ignore[arg-type]
                if table[slot] == 0:
                    row = rows
                    rows += 1
                    table[slot] = rows << 32 | key
                    found.keys[row], found.lengths[row], found.counts[row] = key, end - start + 1, 0
                    found.prefixes[row], found.suffixes[row], found.firsts[row] = prefix, -1, places
                    found.regular[row] = False
                else:
                    row = (table[slot] >> 32) - 1
                    if found.lengths[row] != end - start + 1:  # two phrases with one hash
                        continue
                    found.next_places[found.lasts[row]] = places
                found.counts[row] += 1
                found.regular[row] |= regular
                found.lasts[row], found.place_tokens[places], found.next_places[places] = places, start, -1
                if longer[end] >= 0:
                    found.suffixes[longer[end]] = row
                longer[end] = prefix = row
                places += 1
                emitted += 1
        found.bounds[text + 1] = rows


@kernel
def _tally(words: Words, found: Candidates, rows: np.ndarray, opening: int, closing: int, uses: np.ndarray) -> None:
    tokens, roles, marks = words
    breaks, shapes = tokens.breaks, tokens.shapes
    text = 0
    for column in range(len(rows)):
        row = rows[column]
        while row >= found.bounds[text + 1]:
            text += 1
        first, limit = tokens.bounds[text], tokens.bounds[text + 1]
        place = found.firsts[row]
        while place >= 0:
            start = found.place_tokens[place]
            end = start + found.lengths[row] - 1
            before = roles[start - 1] if breaks[start] == SPACE else -1
            after = roles[end + 1] if end + 1 < limit and breaks[end + 1] == SPACE else -1
            left = before >= DETERMINER or (before < 0 and not marks[start] & GLUED)
            right = after >= DETERMINER or (after < 0 and (end + 1 == limit or not marks[end + 1] & GLUED))
            begins, finishes = breaks[start] >= SENTENCE, end + 1 == limit or breaks[end + 1] >= SENTENCE
            kinds = (  # in the order of USES
                True,
                marks[end] & PLURAL != 0,
                left,
                right,
                left and right,
                before in (DETERMINER, POINTER, GENITIVE),
                before == BEFORE_VERB,
                after in (DETERMINER, POINTER),
                after == GENITIVE,
                shapes[start] != LOWER and shapes[end] != LOWER and not begins,
                shapes[end] == LOWER,
                marks[start] & QUOTE_BEFORE != 0 and marks[end] & QUOTE_AFTER != 0,
                begins and finishes,
                marks[start] & IN_CUE_SENTENCE != 0,
                start - first < opening,
                limit - start < closing,
            )
            for kind in range(len(kinds)):
                uses[kind, column] += kinds[kind]
            place = found.next_places[place]
