"""What a document contains, as hashed features: words, pairs of words, thesaurus terms and cited acts."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np

from lexrubric.concepts.terms import DOUBTFUL, KIND_COUNT, TermLexicon, strongest_break
from lexrubric.document import Document
from lexrubric.jit import int64, kernel
from lexrubric.sparse.rows import offsets_of
from lexrubric.text.citations import cited_acts
from lexrubric.text.hashing import join
from lexrubric.text.lexicon.words import content_words
from lexrubric.text.table import slot_of
from lexrubric.text.tokens import PUNCTUATION, Tokens

# The lowest bits of a feature's key say where it stands and what it is.
IN_TITLE = 1
PAIR = 2
CITATION = 4

_WORD, _TERM, _ACT = 1, 2, 3
_LONGEST_REACH = 20  # tokens


class Features(NamedTuple):
    """The features of several documents. Document `i` is texts `2i` (title) and `2i + 1` of `tokens`."""

    offsets: np.ndarray  # the distinct features of each document
    keys: np.ndarray
    tokens: Tokens
    bounds: np.ndarray  # the occurrences of each document, in reading order
    entries: np.ndarray  # for each occurrence, its position in `keys`
    places: np.ndarray  # and its token
    reaches: np.ndarray  # and how far from that its other end lies: back for a pair, ahead for a term
    weights: np.ndarray  # and how far to believe its translation


def extract(documents: Sequence[Document], lexicon: TermLexicon) -> Features:
    texts = [text for document in documents for text in (document.title, document.text)]
    languages = [document.lang or lexicon.own for document in documents for _ in range(2)]
    tokens = lexicon.analyzer.tokenize(texts, languages or lexicon.own)
    acts = np.zeros(len(tokens.words), np.int64)
    cited_acts(tokens.codes, tokens.starts, tokens.ends, tokens.breaks, tokens.shapes, acts)

    runs, first = [], 0
    for lang, run in groupby(languages):
        last = first + len(list(run))
        runs.append(_words_and_terms(tokens._replace(bounds=tokens.bounds[first : last + 1]), lexicon, lang))
        first = last
    runs = runs or [_words_and_terms(tokens, lexicon, lexicon.own)]
    lengths, *words = runs[0] if len(runs) == 1 else map(np.concatenate, zip(*runs, strict=True))

    room = 5 * int(lengths.sum() + lengths[::2].sum())
    keys, places, reaches = np.empty(room, np.uint32), np.empty(room, np.int32), np.empty(room, np.int8)
    weights, bounds = np.empty(room, np.float32), np.zeros(len(documents) + 1, np.int64)
    listed = *words, acts, tokens.breaks, bounds, keys, places, reaches, weights
    _list_occurrences(offsets_of(lengths), *listed)

    total, offsets = bounds[-1], np.zeros_like(bounds)
    entries, table = np.empty(total, np.int32), np.empty(4 * int(np.diff(bounds).max(initial=0)) + 2, np.int64)
    _number(bounds, keys, table, offsets, entries)
    return Features(
        offsets, keys[: offsets[-1]], tokens, bounds, entries, places[:total], reaches[:total], weights[:total]
    )


def _words_and_terms(tokens: Tokens, lexicon: TermLexicon, lang: str) -> tuple[np.ndarray, ...]:
    """For texts in one language: the number of words in each; and each word's token, meaning, weight and terms."""
    words = content_words(tokens, lexicon.dictionary(lang))
    terms = lexicon.find_terms(tokens, words, lang)
    return np.diff(words.bounds), words.tokens, words.meanings, words.weights, words.alternative, terms


def word_keys(words: np.ndarray) -> np.ndarray:
    return _keys(words, _WORD)


def term_keys(codes: np.ndarray) -> np.ndarray:
    """For `concept * KIND_COUNT + kind`."""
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
def _list_occurrences(
    word_bounds: np.ndarray,
    sources: np.ndarray,
    meanings: np.ndarray,
    word_weights: np.ndarray,
    alternative: np.ndarray,
    matches: np.ndarray,
    acts: np.ndarray,
    breaks: np.ndarray,
    bounds: np.ndarray,
    keys: np.ndarray,
    places: np.ndarray,
    reaches: np.ndarray,
    weights: np.ndarray,
) -> None:
    count = 0
    for text in range(len(word_bounds) - 1):
        opening, before = count, -1
        for word in range(word_bounds[text], word_bounds[text + 1]):
            first, token, meaning, weight = count, sources[word], int64(meanings[word]), word_weights[word]
            keys[count], reaches[count], weights[count] = _key(meaning, int64(_WORD)), 0, weight
            count += 1
            if not alternative[word]:
                # A pair has no order, since languages disagree on it: "marché intérieur", "internal market".
                if before >= 0 and strongest_break(breaks, sources[before], token) < PUNCTUATION:
                    other = int64(meanings[before])
                    keys[count] = join(min(meaning, other), max(meaning, other)) & ~7 | PAIR
                    reaches[count] = max(sources[before] - token, -_LONGEST_REACH)
                    weights[count] = min(weight, word_weights[before])
                    count += 1
                before = word
            for search in range(matches.shape[1]):
                code = matches[word, search, 0]
                if code >= 0 and (search == 0 or code // KIND_COUNT != matches[word, 0, 0] // KIND_COUNT):
                    keys[count] = _key(int64(code), int64(_TERM))
                    reaches[count] = min(matches[word, search, 1] - token, _LONGEST_REACH)
                    weights[count] = weight if search or code % KIND_COUNT == DOUBTFUL else 1
                    count += 1
            if acts[token]:
                keys[count], reaches[count], weights[count] = _key(acts[token], int64(_ACT)), 1, 1
                count += 1
            for occurrence in range(first, count):
                places[occurrence] = token
        if text % 2 == 0:  # a title counts twice: as a field of its own, and as part of the document
            for occurrence in range(opening, count):
                keys[count], weights[count] = keys[occurrence] | IN_TITLE, weights[occurrence]
                places[count], reaches[count] = places[occurrence], reaches[occurrence]
                count += 1
        bounds[text // 2 + 1] = count


@kernel
def _number(bounds: np.ndarray, keys: np.ndarray, room: np.ndarray, offsets: np.ndarray, entries: np.ndarray) -> None:
    """Reduce `keys`, in place, to the distinct ones of each document."""
    distinct = 0
    for document in range(len(bounds) - 1):
        size = 2
        while size < 2 * (bounds[document + 1] - bounds[document]):
            size *= 2
        table = room[:size]
        for slot in range(size):
            table[slot] = 0
        for occurrence in range(bounds[document], bounds[document + 1]):
            key = int64(keys[occurrence])
            slot = slot_of(table, key)
            if table[slot] == 0:
                keys[distinct] = key
                distinct += 1
                table[slot] = distinct << 32 | key
            entries[occurrence] = (table[slot] >> 32) - 1
        offsets[document + 1] = distinct
