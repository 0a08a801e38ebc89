"""Taking the ending off a word, so that its forms hash alike."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from lexrubric.jit import int64, kernel
from lexrubric.text.hashing import add_letter, remove_letter
from lexrubric.text.letters import LETTER_BITS, LETTER_MASK, MOST_LETTERS, packed
from lexrubric.text.table import find, index_keys

LAST_LETTERS = 16  # how many of a word's letters `stem` can look back on; a power of two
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
            fits = 0 < len(ending) <= LAST_LETTERS and len(replacement) <= MOST_LETTERS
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
    return Endings(steps, shortest_stems, replacements, index_keys(kept))


@kernel
def stem(word: int, last_letters: np.ndarray, length: int, endings: Endings) -> int:
    """The hash `word` less the longest ending that fits. Letter `i` is in `last_letters[i % LAST_LETTERS]`."""
    state = found = 0
    shorter = found_stem = word
    for remaining in range(length - 1, -1, -1):
        letter = last_letters[remaining & (LAST_LETTERS - 1)]
        state = int64(endings.steps[state, min(letter, _LAST_LETTER_CODE)])
        if state == 0:
            break
        shorter = remove_letter(shorter, letter)
        if remaining >= endings.shortest_stems[state]:
            found, found_stem = state, shorter
    if found == 0:
        return word
    replacement = endings.replacements[found]
    while replacement:
        found_stem = add_letter(found_stem, replacement & LETTER_MASK)
        replacement >>= LETTER_BITS
    return word if find(endings.kept, word) >= 0 or find(endings.kept, found_stem) >= 0 else found_stem
