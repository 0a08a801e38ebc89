"""The content words of a text, and what each means in the lexicon's own language.

A word is looked up by its exact spelling, then by its stem. One that the dictionary lacks is guessed at: it is the
longest known root that it starts with, and what follows is an ending or the next part of a compound.
"""

from typing import NamedTuple

import numpy as np

from lexrubric.jit import int64, kernel
from lexrubric.text.hashing import EMPTY_WORD, add_letter, join
from lexrubric.text.letters import spell
from lexrubric.text.table import find
from lexrubric.text.tokens import NUMBER, Tokens

# In place of a root's translation:
FUNCTION_WORD = 0
UNTRANSLATED = 1

LONGEST_WORD = 48
SHORTEST_ROOT = 4  # shorter ones match only as whole words
_PLURALS, _SLASH = tuple(b"sx"), ord("/")
_SHORTEST_PART, _LONGEST_ENDING, _LONGEST_INFLECTION = 3, 14, 4

# Chances, in 255ths. Each word of a two-word translation gets about 180.
_SURE = 150
_ALWAYS_THERE = 135
_GUESS_WEIGHT = 0.6
_PARTIAL_WEIGHT = 0.5  # of that, where the roots do not account for the whole word


class Dictionary(NamedTuple):
    """What is known of the words of one language."""

    table: np.ndarray  # of roots: stems, beginnings of words, and spellings that mean something else than their stem
    translations: np.ndarray  # a few words a root, likeliest first; 0 fills a row
    chances: np.ndarray  # of each translation, in 255ths
    inflected: bool  # False for English as the lexicon's own language, whose tokens are their meanings
    by_stem: bool  # False in dictionaries of the first release, which had no stems and guessed at every word


class Entries(NamedTuple):
    """A dictionary as it is learned and stored."""

    roots: np.ndarray
    translations: np.ndarray
    chances: np.ndarray


class Words(NamedTuple):
    bounds: np.ndarray  # as in Tokens
    tokens: np.ndarray  # the token that each word comes from
    roots: np.ndarray  # in the text's language; 0 for the further words of a translation
    senses: np.ndarray  # the root, or the spelling where that decided: German "Rahm" and "Rahmen" share a stem
    meanings: np.ndarray  # in the lexicon's own language
    whole: np.ndarray  # False for a guess: a part of a compound, or a root with a long ending
    weights: np.ndarray  # how far to believe the meaning, up to 1
    alternative: np.ndarray  # True for another reading of the word before, as against the next word of a compound


def content_words(tokens: Tokens, dictionary: Dictionary) -> Words:
    # A token gives itself, and a translation for each root of four letters. A ligature is up to three letters.
    first, last = tokens.bounds[0], tokens.bounds[-1]
    letters = tokens.ends[last - 1] - tokens.starts[first] if last > first else 0
    roots = last - first + 3 * int(letters) // SHORTEST_ROOT if dictionary.inflected else 0
    room = last - first + roots * dictionary.translations.shape[1]
    kinds = (np.int32, np.uint32, np.uint32, np.uint32, np.bool_, np.float32, np.bool_)
    found = Words(np.zeros_like(tokens.bounds), *(np.empty(room, kind) for kind in kinds))
    spelling = (tokens.codes, tokens.starts, tokens.ends, tokens.full_folding, np.empty(LONGEST_WORD, np.int64))
    count = _content_words(tokens.bounds, tokens.words, tokens.shapes, *spelling, *dictionary, *found)
    return Words(found.bounds, *(array[:count] for array in found[1:]))


@kernel
def beginning_key(letters: np.ndarray, length: int) -> int:
    """The root that stands for all words that begin with these letters."""
    word = EMPTY_WORD
    for at in range(length):
        word = add_letter(word, letters[at])
    return word


@kernel
def spelling_key(letters: np.ndarray, length: int) -> int:
    """The root that stands for this spelling alone."""
    return join(beginning_key(letters, length), int64(1))


@kernel
def ending_key(letters: np.ndarray, start: int, length: int) -> int:
    """The root that stands for these letters as the last part of a compound."""
    word = EMPTY_WORD
    for at in range(start, length):
        word = add_letter(word, letters[at])
    return join(word, int64(2))


@kernel
def _without_empty_ending(letters: np.ndarray, length: int, table: np.ndarray) -> int:
    """The length of a compound without a last part that tells no subject: "Waffen" of "Waffengesetzes"."""
    for start in range(max(_SHORTEST_PART, length - _LONGEST_ENDING), length - _SHORTEST_PART + 1):
        if find(table, ending_key(letters, start, length)) >= 0:
            return start
    return length


@kernel
def _longest_root(
    letters: np.ndarray, start: int, length: int, table: np.ndarray, translations: np.ndarray
) -> tuple[int, int, int]:
    """The hash, table position and end of the longest root that begins at `start`."""
    best, best_entry, best_end = 0, -1, start
    prefix = EMPTY_WORD
    for end in range(start + 1, length + 1):
        prefix = add_letter(prefix, letters[end - 1])
        whole = start == 0 and (end == length or (end == length - 1 == 3 and letters[end] in _PLURALS))
        if whole or end - start >= SHORTEST_ROOT:
            entry = find(table, prefix)
            if entry >= 0 and (whole or translations[entry, 0] != FUNCTION_WORD):
                best, best_entry, best_end = prefix, entry, end
    return best, best_entry, best_end


@kernel
def _content_words(
    token_bounds: np.ndarray,
    words: np.ndarray,
    shapes: np.ndarray,
    codes: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    full_folding: bool,
    letters: np.ndarray,
    table: np.ndarray,
    translations: np.ndarray,
    chances: np.ndarray,
    inflected: bool,
    by_stem: bool,
    bounds: np.ndarray,
    sources: np.ndarray,
    roots: np.ndarray,
    senses: np.ndarray,
    meanings: np.ndarray,
    whole: np.ndarray,
    weights: np.ndarray,
    alternative: np.ndarray,
) -> int:
    count = 0
    for text in range(len(token_bounds) - 1):
        for token in range(token_bounds[text], token_bounds[text + 1]):
            size, stem = ends[token] - starts[token], int64(words[token])
            if shapes[token] == NUMBER:
                # Customs codes, years and act numbers tell something; paragraph numbers do not.
                unknown = size > 2 or (ends[token] < len(codes) and codes[ends[token]] == _SLASH)
            elif not inflected:
                unknown = size > 1 and find(table, stem) < 0
            else:
                known = find(table, stem) if by_stem else -1
                if known >= 0 and translations[known, 0] == FUNCTION_WORD:
                    continue
                length = spell(codes, starts[token], ends[token], full_folding, letters)
                at, matched, unknown, spelled = 0, 0, length > 3, length
                opening, prefixed = count, False
                if by_stem and known < 0:
                    length = _without_empty_ending(letters, length, table)
                while at == 0 or at <= length - SHORTEST_ROOT:
                    if known >= 0:
                        root, end, sense, certain, unknown = stem, length, spelling_key(letters, length), True, False
                        entry = find(table, sense)
                        if entry < 0:
                            entry, sense = known, stem
                    else:
                        root, entry, end = _longest_root(letters, int64(at), length, table, translations)
                        size, rest, sense = end - at, length - end, root
                        inflection = rest <= min(size - 2, _LONGEST_INFLECTION) or rest == 0
                        # A short root inside a longer word is mostly chance, the more so after unknown letters.
                        adrift = at > 0 and (matched == 0 or at - matched > 2)
                        credible = (at == 0 and inflection) or size >= SHORTEST_ROOT + 2 * adrift + (not inflection)
                        if entry < 0 or not credible:
                            at += 1
                            continue
                        prefixed = prefixed or (matched == 0 and 0 < at < SHORTEST_ROOT)
                        unknown = unknown and not (inflection and at == 0)
                        certain = at == 0 and rest <= 2 + (size > 6) and (size > 5 or length < spelled or not by_stem)
                    trust = _GUESS_WEIGHT if by_stem and not certain else 1.0
                    for part in range(translations.shape[1]):
                        meaning = translations[entry, part]
                        if meaning != FUNCTION_WORD:
                            sources[count], whole[count] = token, certain
                            roots[count], senses[count] = (0, 0) if part else (root, sense)
                            meanings[count] = root if meaning == UNTRANSLATED else meaning
                            weights[count] = trust * min(chances[entry, part] / _SURE, 1)
                            alternative[count] = part > 0 and chances[entry, part] < _ALWAYS_THERE
                            count += 1
                    at = matched = end
                # What is left over may make it another word: "Kreuzungen" is no cross, and "Erzählung" no payment.
                if by_stem and (prefixed or length - matched > _LONGEST_INFLECTION):
                    for guess in range(opening, count):
                        weights[guess] *= _PARTIAL_WEIGHT
            if unknown:
                sources[count], roots[count], senses[count], meanings[count] = token, stem, stem, stem
                whole[count], weights[count], alternative[count] = True, 1, False
                count += 1
        bounds[text + 1] = count
    return count
