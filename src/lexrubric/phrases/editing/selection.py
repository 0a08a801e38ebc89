"""From a ranking to a list that a law reporter would print: striking out, then merging."""

from typing import NamedTuple

import numpy as np

from lexrubric.jit import kernel
from lexrubric.phrases.candidates.background import Background
from lexrubric.phrases.candidates.words import DETERMINER
from lexrubric.phrases.editing.rejection import Phrases
from lexrubric.phrases.proposals import Kind, Proposals

_SUPERSEDES = 0.6  # a longer phrase takes the place of a part of it, if it has this share of that part's score
_REACH = 20  # a list of ten is cut short rather than filled with phrases 200 times less likely than its first
_SHORTEST = 5  # but not to fewer than this

# Citations, single words and subjects say little. Each group may fill so much of a list.
_FREE, _CITATION, _RARE_WORD, _COMMON_WORD, _SUBJECT, _STATUTE = range(6)
_SHARES = (1, 0.2, 0.3, 0.2, 0.3, 1)


class Edited(NamedTuple):
    kept: np.ndarray  # true at the proposals that are printed
    variant_of: np.ndarray  # for one that is not: the proposal that has the same words, or -1


class _Entries(NamedTuple):
    """A row for each proposal."""

    bounds: np.ndarray  # of its words
    words: np.ndarray
    content: np.ndarray  # the same, with 0 for a function word
    sketches: np.ndarray  # a bit for each content word, which rules out most comparisons at once
    scores: np.ndarray
    lines: np.ndarray
    groups: np.ndarray
    is_doctrine: np.ndarray
    is_loose: np.ndarray  # neither a glossary, an editor nor a legislator fixed its wording


def edit(proposals: Proposals, allowed: np.ndarray, lang: str, background: Background, limit: int) -> Edited:
    """Each text's best phrases among those `allowed`, without names, fragments, boilerplate or repetition."""
    edited = Edited(np.zeros(len(allowed), np.bool_), np.full(len(allowed), -1))
    if not len(allowed):
        return edited
    phrases, kinds = Phrases(proposals, lang, background), proposals.kinds
    by_group = {
        _SUBJECT: kinds == Kind.SUBJECT,
        _STATUTE: kinds == Kind.STATUTE,
        _FREE: proposals.endorsed | (kinds != Kind.PLAIN),
        _CITATION: phrases.numbered,
        _RARE_WORD: phrases.single & phrases.rare,
        _COMMON_WORD: phrases.single,
    }
    groups = np.select(list(by_group.values()), list(by_group), _FREE)
    tokens, roles, _ = phrases.words
    content = np.where(roles < DETERMINER, tokens.words, 0)
    sketches = np.bitwise_or.reduceat((content != 0) << content.astype(np.int64) % 63, tokens.bounds[:-1])
    doctrines = (kinds != Kind.PLAIN) & ~phrases.legislation
    loose = (kinds == Kind.PLAIN) & ~(proposals.endorsed | phrases.legislation | phrases.numbered)
    loose &= proposals.edited_closely
    entries = _Entries(
        tokens.bounds, tokens.words, content, sketches, proposals.scores, proposals.lines, groups, doctrines, loose
    )
    chosen = np.empty(min(limit, len(allowed)), np.int64)
    floor = 1 / (_REACH * limit) if proposals.edited_closely else 0.0
    _choose(entries, proposals.bounds, allowed & ~phrases.struck(), np.array(_SHARES) * limit, floor, chosen, edited)
    return edited


@kernel
def _choose(
    entries: _Entries,
    bounds: np.ndarray,
    standing: np.ndarray,
    room: np.ndarray,
    floor: float,
    chosen: np.ndarray,
    edited: Edited,
) -> None:
    """Add each phrase in turn, unless it repeats one that is kept. Of "arbitration clause" and "clause" one stays."""
    groups, scores, sketches, lines = entries.groups, entries.scores, entries.sketches, entries.lines
    for text in range(len(bounds) - 1):
        count = 0
        for new in range(bounds[text], bounds[text + 1]):
            if count == len(chosen) or (count >= _SHORTEST and scores[new] < floor * scores[chosen[0]]):
                break
            if not standing[new]:
                continue
            alike = 0
            for at in range(count):
                alike += groups[chosen[at]] == groups[new]
            wanted, strong = alike < room[groups[new]], True
            for at in range(count if wanted else 0):
                old = chosen[at]
                if not sketches[new] & sketches[old] and not 0 <= lines[new] == lines[old]:
                    continue
                inside, around = _within(entries, new, old), _within(entries, old, new)
                if inside and around and _same_words(entries, new, old):
                    edited.variant_of[new] = old
                synonym = (inside and around) or 0 <= lines[new] == lines[old]
                synonym |= entries.is_loose[new] and not (inside or around) and _one_word_apart(entries, new, old)
                if synonym or (inside and _gives_way(entries, new, old)):
                    wanted = False
                    break
                if around and _gives_way(entries, old, new) and groups[new] != _STATUTE:
                    strong &= scores[new] >= _SUPERSEDES * scores[old] and groups[old] != _STATUTE
                    # "Unfair dismissal" is not bettered by "alleged unfair dismissal", as "lease" may be by more.
                    is_term = entries.is_doctrine[old] and entries.bounds[old + 1] - entries.bounds[old] > 1
                    strong &= not is_term or groups[new] == _SUBJECT or entries.is_doctrine[new]
            if wanted and strong:
                left = 0
                for at in range(count):
                    old = chosen[at]
                    apart = sketches[old] & ~sketches[new]
                    if apart or not (_within(entries, old, new) and _gives_way(entries, old, new)):
                        chosen[left] = old
                        left += 1
                chosen[left], count = new, left + 1
        for at in range(count):
            edited.kept[chosen[at]] = True


@kernel
def _gives_way(entries: _Entries, part: int, whole: int) -> bool:
    """Not so "contract" to "breach of contract", nor "unfair dismissal" to the Unfair Dismissals Act."""
    if entries.groups[whole] == _STATUTE:
        return not entries.is_doctrine[part]
    return entries.groups[part] != _SUBJECT or entries.groups[whole] == _SUBJECT


@kernel
def _within(entries: _Entries, part: int, whole: int) -> bool:
    """Whether every content word of one phrase is in another."""
    return not entries.sketches[part] & ~entries.sketches[whole] and _compare(entries, part, whole)[1] == 0


@kernel
def _one_word_apart(entries: _Entries, one: int, other: int) -> bool:
    """As "exercer la fonction de médiateur" is from "exercice de la fonction de médiateur"."""
    shared, own = _compare(entries, one, other)
    return shared >= 2 and own == 1


@kernel
def _compare(entries: _Entries, one: int, other: int) -> tuple[int, int]:
    """How many content words of one phrase another has, and how many it lacks."""
    shared = own = 0
    for token in range(entries.bounds[one], entries.bounds[one + 1]):
        if entries.content[token]:
            found = False
            for at in range(entries.bounds[other], entries.bounds[other + 1]):
                found |= entries.content[at] == entries.content[token]
            shared, own = shared + found, own + (not found)
    return shared, own


@kernel
def _same_words(entries: _Entries, one: int, other: int) -> bool:
    bounds = entries.bounds
    length = bounds[one + 1] - bounds[one]
    same = length == bounds[other + 1] - bounds[other]
    for at in range(length if same else 0):
        same &= entries.words[bounds[one] + at] == entries.words[bounds[other] + at]
    return same
