"""What a document contains, as hashed features: words, pairs of words, thesaurus terms and cited acts."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from lexrubric.concepts.lexicon import LONGEST_TERM, NESTED, TERM_KINDS, Lexicon, term_part
from lexrubric.concepts.words import content_words
from lexrubric.document import Document
from lexrubric.jit import int64, kernel
from lexrubric.sparse.rows import offsets_of
from lexrubric.text.citations import cited_acts
from lexrubric.text.hashing import join
from lexrubric.text.table import find, slot_of
from lexrubric.text.tokens import PUNCTUATION, SENTENCE, SPACE, UPPER, Tokens, tokenize

VERSION = 1  # of the hashes and of everything else that stored weights depend on

# The lowest bits of a feature's key say where it stands and what it is.
IN_TITLE = 1
PAIR = 2
CITATION = 4

_WORD, _TERM, _ACT = 1, 2, 3

_HALF_WEIGHT_AT = 500  # tokens: an act states its subject first, and its annexes say least about it


class Features(NamedTuple):
    """The features of several documents. Document `i` is texts `2i` (title) and `2i + 1` of `tokens`."""

    offsets: np.ndarray  # the distinct features of each document
    keys: np.ndarray
    counts: np.ndarray  # occurrences, the later ones counting less
    tokens: Tokens
    bounds: np.ndarray  # the occurrences of each document, in reading order
    entries: np.ndarray  # for each occurrence, its position in `keys`
    places: np.ndarray  # and its token


def extract(documents: Sequence[Document], lexicon: Lexicon) -> Features:
    tokens = tokenize([text for document in documents for text in (document.title, document.text)])
    acts = np.zeros(len(tokens.words), np.int64)
    cited_acts(tokens.codes, tokens.starts, tokens.ends, tokens.breaks, tokens.shapes, acts)

    runs, first = [], 0
    for lang, run in groupby(document.lang or lexicon.own for document in documents):
        last = first + 2 * len(list(run))
        runs.append(_words_and_terms(tokens._replace(bounds=tokens.bounds[first : last + 1]), lexicon, lang))
        first = last
    runs = runs or [_words_and_terms(tokens, lexicon, lexicon.own)]
    lengths, sources, meanings, matches = map(np.concatenate, zip(*runs, strict=True))

    room = 5 * int(lengths.sum() + lengths[::2].sum())
    keys, places = np.empty(room, np.uint32), np.empty(room, np.int32)
    bounds = np.zeros(len(documents) + 1, np.int64)
    _list_occurrences(offsets_of(lengths), sources, meanings, matches, acts, tokens.breaks, bounds, keys, places)

    total, offsets = bounds[-1], np.zeros_like(bounds)
    entries, counts = np.empty(total, np.int32), np.zeros(total, np.float32)
    table = np.empty(4 * int(np.diff(bounds).max(initial=0)) + 2, np.int64)
    _count(bounds, keys, places, tokens.bounds, table, offsets, counts, entries)
    return Features(offsets, keys[: offsets[-1]], counts[: offsets[-1]], tokens, bounds, entries, places[:total])


def _words_and_terms(tokens: Tokens, lexicon: Lexicon, lang: str) -> tuple[np.ndarray, ...]:
    """For texts in one language: the number of words in each; and each word's token, meaning and terms."""
    words = content_words(tokens, lexicon.dictionary(lang))
    # Translated text gets a second chance at a term: the model's own language may have synonyms that it lacks.
    searches = [(words.roots, lang)] + [(words.meanings, lexicon.own)] * (lang != lexicon.own)
    matches = np.zeros((len(words.roots), 2), np.int32)
    for column, (hashes, language) in enumerate(searches):
        _match_terms(
            hashes, words.tokens, words.whole, tokens.breaks, tokens.shapes, *lexicon.terms(language), matches, column
        )
    return np.diff(words.bounds), words.tokens, words.meanings, matches


def word_keys(words: np.ndarray) -> np.ndarray:
    return _keys(words, _WORD)


def term_keys(codes: np.ndarray) -> np.ndarray:
    """For `concept * TERM_KINDS + kind`."""
    return _keys(codes, _TERM)


def act_keys(acts: np.ndarray) -> np.ndarray:
    return _keys(acts, _ACT)


def _keys(values: np.ndarray, kind: int) -> np.ndarray:
    keys = np.empty(len(values), np.uint32)
    _fill_keys(values.astype(np.int64), kind, keys)
    return keys


@kernel
def _fill_keys(values: np.ndarray, kind: int, keys: np.ndarray) -> None:
    for at in range(len(values)):
        keys[at] = _key(values[at], kind)


@kernel
def _key(value: int, kind: int) -> int:
    return join(value, kind) & ~7 | CITATION * (kind == _ACT)


@kernel
def _match_terms(
    hashes: np.ndarray,
    sources: np.ndarray,
    whole: np.ndarray,
    breaks: np.ndarray,
    shapes: np.ndarray,
    table: np.ndarray,
    codes: np.ndarray,
    matches: np.ndarray,
    column: int,
) -> None:
    """Note, plus one, the code of the longest term that starts at each word."""
    covered = 0  # a term that ends here or earlier is part of a longer one
    for first in range(len(hashes)):
        bag = length = code = end = 0
        for last in range(first, len(hashes) if hashes[first] else 0):
            if last > first and _strongest_break(breaks, sources[last - 1], sources[last]) >= SENTENCE:
                break
            if hashes[last] == 0:
                continue
            bag = (bag + term_part(int64(hashes[last]))) & 0xFFFFFFFF
            length += 1
            entry = find(table, bag)
            if length == 1 and (entry < 0 or codes[entry] < 0) and _is_acronym(shapes, breaks, sources[first]):
                entry = find(table, bag ^ 1)  # "WHO" and "CAP" are terms only in capitals
            if entry >= 0 and codes[entry] >= 0:
                code, end = codes[entry], last + 1
            if entry < 0 or length == LONGEST_TERM:
                break
        if end:
            doubtful = sources[first] == sources[end - 1] and (column > 0 or not whole[first])
            matches[first, column] = 1 + (code - code % TERM_KINDS + NESTED if doubtful or end <= covered else code)
            covered = max(covered, end)


@kernel
def _is_acronym(shapes: np.ndarray, breaks: np.ndarray, token: int) -> bool:
    """In capitals, and not merely as part of a heading."""
    before = breaks[token] == SPACE and shapes[token - 1] == UPPER
    after = token + 1 < len(shapes) and breaks[token + 1] == SPACE and shapes[token + 1] == UPPER
    return shapes[token] == UPPER and not (before or after)


@kernel
def _strongest_break(breaks: np.ndarray, before: int, token: int) -> int:
    strongest = 0
    for between in range(before + 1, token + 1):
        strongest = max(strongest, breaks[between])
    return strongest


@kernel
def _list_occurrences(
    word_bounds: np.ndarray,
    sources: np.ndarray,
    meanings: np.ndarray,
    matches: np.ndarray,
    acts: np.ndarray,
    breaks: np.ndarray,
    bounds: np.ndarray,
    keys: np.ndarray,
    places: np.ndarray,
) -> None:
    count = 0
    for text in range(len(word_bounds) - 1):
        opening = count
        for word in range(word_bounds[text], word_bounds[text + 1]):
            first, token, meaning = count, sources[word], int64(meanings[word])
            keys[count] = _key(meaning, int64(_WORD))
            count += 1
            # A pair has no order, since languages disagree on it: "marché intérieur", "internal market".
            if word > word_bounds[text] and _strongest_break(breaks, sources[word - 1], token) < PUNCTUATION:
                other = int64(meanings[word - 1])
                keys[count] = join(min(meaning, other), max(meaning, other)) & ~7 | PAIR
                count += 1
            for column in range(matches.shape[1]):
                code = matches[word, column] - 1
                if code >= 0 and (column == 0 or code // TERM_KINDS != (matches[word, 0] - 1) // TERM_KINDS):
                    keys[count] = _key(code, int64(_TERM))
                    count += 1
            if acts[token]:
                keys[count] = _key(acts[token], int64(_ACT))
                count += 1
            for occurrence in range(first, count):
                places[occurrence] = token
        if text % 2 == 0:  # a title counts twice: as a field of its own, and as part of the document
            for occurrence in range(opening, count):
                keys[count], places[count] = keys[occurrence] | IN_TITLE, places[occurrence]
                count += 1
        bounds[text // 2 + 1] = count


@kernel
def _count(
    bounds: np.ndarray,
    keys: np.ndarray,
    places: np.ndarray,
    token_bounds: np.ndarray,
    room: np.ndarray,
    offsets: np.ndarray,
    counts: np.ndarray,
    entries: np.ndarray,
) -> None:
    """Reduce `keys`, in place, to the distinct ones of each document."""
    distinct = 0
    for document in range(len(bounds) - 1):
        size = 2
        while size < 2 * (bounds[document + 1] - bounds[document]):
            size *= 2
        table = room[:size]
        for slot in range(size):
            table[slot] = 0
        body = token_bounds[2 * document + 1]
        for occurrence in range(bounds[document], bounds[document + 1]):
            key = int64(keys[occurrence])
            slot = slot_of(table, key)
            if table[slot] == 0:
                keys[distinct] = key
                distinct += 1
                table[slot] = distinct << 32 | key
            entry = entries[occurrence] = (table[slot] >> 32) - 1
            counts[entry] += _HALF_WEIGHT_AT / (_HALF_WEIGHT_AT + max(0, places[occurrence] - body))
        offsets[document + 1] = distinct
