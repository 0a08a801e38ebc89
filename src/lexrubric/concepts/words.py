"""The content words of a text, as the model's own language would have them.

A model learns in one language, that of most of its training documents. Text in another is put into it word
by word, so one set of weights serves them all. No stemmer is needed: a word is the longest known root that it
starts with, and what follows is an ending or the next part of a compound.
"""

from typing import NamedTuple

import numpy as np

from lexrubric.jit import int64, kernel
from lexrubric.text.hashing import EMPTY_WORD, add_letter
from lexrubric.text.letters import INVISIBLE, fold
from lexrubric.text.table import find
from lexrubric.text.tokens import NUMBER, Tokens

# In place of a root's translation:
FUNCTION_WORD = 0
UNTRANSLATED = 1

LONGEST_WORD = 48
SHORTEST_ROOT = 4  # shorter ones match only as whole words


class Dictionary(NamedTuple):
    """What a model knows of the words of one language."""

    table: np.ndarray  # of roots
    translations: np.ndarray  # two words a root, since a compound may need both; 0 where there is no second
    inflected: bool  # False for English as the model's own language, whose tokens are already singular


class Words(NamedTuple):
    bounds: np.ndarray  # as in Tokens
    tokens: np.ndarray  # the token that each word comes from
    roots: np.ndarray  # in the text's language; 0 for the second word of a translation
    meanings: np.ndarray  # in the model's language
    whole: np.ndarray  # False for a part of a compound, or a root with a long ending


def content_words(tokens: Tokens, dictionary: Dictionary) -> Words:
    room = len(tokens.words) + (len(tokens.codes) // 2 if dictionary.inflected else 0)
    kinds = (np.int32, np.uint32, np.uint32, np.bool_)
    found = Words(np.zeros_like(tokens.bounds), *(np.empty(room, kind) for kind in kinds))
    spelling = (tokens.codes, tokens.starts, tokens.ends, np.empty(LONGEST_WORD, np.int64))
    count = _content_words(tokens.bounds, tokens.words, tokens.shapes, *spelling, *dictionary, *found)
    return Words(found.bounds, *(array[:count] for array in found[1:]))


@kernel
def spell(codes: np.ndarray, start: int, end: int, letters: np.ndarray) -> int:
    """Put the folded letters of a token in `letters`, and count them."""
    length = 0
    for at in range(start, end):
        letter = fold(codes[at])
        if letter != INVISIBLE and length < len(letters):
            letters[length] = letter
            length += 1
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
        whole = start == 0 and (end == length or (end == length - 1 == 3 and letters[end] in (ord("s"), ord("x"))))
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
    letters: np.ndarray,
    table: np.ndarray,
    translations: np.ndarray,
    inflected: bool,
    bounds: np.ndarray,
    sources: np.ndarray,
    roots: np.ndarray,
    meanings: np.ndarray,
    whole: np.ndarray,
) -> int:
    count = 0
    for text in range(len(token_bounds) - 1):
        for token in range(token_bounds[text], token_bounds[text + 1]):
            size = ends[token] - starts[token]
            if shapes[token] == NUMBER:
                # Customs codes, years and act numbers tell something; paragraph numbers do not.
                unknown = size > 2 or (ends[token] < len(codes) and codes[ends[token]] == ord("/"))
            elif not inflected:
                unknown = size > 1 and find(table, int64(words[token])) < 0
            else:
                length = spell(codes, starts[token], ends[token], letters)
                at, matched, unknown = 0, 0, length > 3
                while at == 0 or at <= length - SHORTEST_ROOT:
                    root, entry, end = _longest_root(letters, at, length, table, translations)
                    size, rest = end - at, length - end
                    inflection = rest <= min(size - 2, 4) or rest == 0
                    # A short root inside a longer word is mostly chance, the more so after letters that mean nothing.
                    adrift = at > 0 and (matched == 0 or at - matched > 2)
                    credible = (at == 0 and inflection) or size >= SHORTEST_ROOT + 2 * adrift + (not inflection)
                    if entry < 0 or not credible:
                        at += 1
                        continue
                    unknown = unknown and not (inflection and at == 0)
                    for part in range(2):
                        meaning = translations[entry, part]
                        if meaning != FUNCTION_WORD:
                            sources[count], roots[count] = token, 0 if part else root
                            meanings[count] = root if meaning == UNTRANSLATED else meaning
                            whole[count] = at == 0 and rest <= 2 + (size > 6)
                            count += 1
                    at = matched = end
            if unknown:
                sources[count], roots[count], meanings[count] = token, words[token], words[token]
                whole[count] = True
                count += 1
        bounds[text + 1] = count
    return count
