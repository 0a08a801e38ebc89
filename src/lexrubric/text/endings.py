"""Taking the ending off a word, so that its forms hash alike."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lexrubric.jit import int64, kernel
from lexrubric.text.hashing import add_letter, remove_letter
from lexrubric.text.letters import INVISIBLE, LETTER_BITS, LETTER_MASK, MOST_LETTERS, letters_of, packed, split_last
from lexrubric.text.table import find, index_keys

_LAST_LETTER_CODE = 0x47F  # endings are in Latin, Greek or Cyrillic letters
_NO_ENDING = 1 << 30  # as the shortest stem of a state at which no ending is complete


class Endings(NamedTuple):
    """A language's endings as a tree, which is walked from a word's last letter backwards. State 0 is its root."""

    steps: np.ndarray  # by state and letter, the next state, or 0
    shortest_stems: np.ndarray  # by state
    replacements: np.ndarray  # by state, packed
    kept: np.ndarray  # a table of the words that neither lose an ending nor result from the loss of one


def compile_endings(rules: Iterable[tuple[int, str]], kept: np.ndarray) -> Endings:
    """`rules` pairs a shortest stem with its folded endings, such as "s ies>y": drop s, and turn ies into y."""
    states, complete = {"": 0}, {}
    for shortest_stem, listed in rules:
        for ending, _, replacement in (rule.partition(">") for rule in listed.split()):
            fits = ending and len(replacement) <= MOST_LETTERS
            if not fits or ord(max(ending)) >= _LAST_LETTER_CODE:
                raise ValueError(f"{ending}>{replacement} is too long, or in another script")
            for start in reversed(range(len(ending))):
                states.setdefault(ending[start:], len(states))
            complete[states[ending]] = (shortest_stem, packed(replacement))
    steps = np.zeros((len(states), _LAST_LETTER_CODE + 1), np.uint16)
    for ending, state in list(states.items())[1:]:
        steps[states[ending[1:]], ord(ending[0])] = state
    rows = [complete.get(state, (_NO_ENDING, 0)) for state in range(len(states))]
    shortest_stems, replacements = np.array(rows, np.int64).T.copy()
    return Endings(steps, shortest_stems, replacements, index_keys(kept, slots_per_key=16))


@kernel
def strip_endings(
    codes: np.ndarray,
    ends: np.ndarray,
    lengths: np.ndarray,
    full_folding: bool,
    endings: Endings,
    words: np.ndarray,
) -> None:
    """Take the longest ending that fits off each hash in `words`. `lengths` counts each token's folded letters."""
    steps, shortest_stems, replacements, kept = endings
    for token in range(len(words)):
        word = shorter = stem = int64(words[token])
        at, length = ends[token], int64(lengths[token])
        state = found = letters = 0
        while length:
            while letters <= INVISIBLE:
                at -= 1
                letters = letters_of(codes[np.uint64(at)], full_folding)
            letter, letters = split_last(letters)
            length -= 1
            state = int64(steps[np.uint64(state), np.uint64(min(letter, _LAST_LETTER_CODE))])
            if state == 0:
                break
            shorter = remove_letter(shorter, letter)
            if length >= shortest_stems[state]:
                found, stem = state, shorter
        if found and find(kept, word) < 0:
            replacement = replacements[found]
            while replacement:
                stem = add_letter(stem, replacement & LETTER_MASK)
                replacement >>= LETTER_BITS
            if find(kept, stem) < 0:
                words[token] = stem
