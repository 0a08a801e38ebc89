"""From a ranking to a list that a law reporter would print: striking out, then merging."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from lexrubric.phrases.background import RAREST, Background
from lexrubric.phrases.candidates import beginnings
from lexrubric.phrases.ranking import Proposal
from lexrubric.phrases.words import ACT, DETERMINER, Words, english_lists
from lexrubric.text.tokens import LOWER, NUMBER, UPPER, tokenize

_SUPERSEDES = 0.6  # a longer phrase takes the place of a part of it, if it has this share of that part's score

# Citations, and single words that no editor vouches for, say little. Each kind may fill only this much of a list.
_CITATION, _LONE_WORD = 1, 2
_SHARES = {_CITATION: 0.3, _LONE_WORD: 0.3}


class _Entry(NamedTuple):
    proposal: Proposal
    words: frozenset[int]
    kind: int


def edit(rankings: Sequence[Sequence[Proposal]], background: Background, limit: int) -> list[list[Proposal]]:
    """Each text's best phrases, without names, fragments, boilerplate or repetition."""
    proposals = [proposal for ranking in rankings for proposal in ranking]
    if not proposals:
        return [[] for _ in rankings]
    words = background.grammar.read([proposal.wording for proposal in proposals])
    struck, kinds = _struck(proposals, words, background).tolist(), _kinds(proposals, words).tolist()
    content = np.where(words.roles < DETERMINER, words.tokens.words, 0).tolist()
    bounds = words.tokens.bounds.tolist()

    edited, first = [], 0
    for ranking in rankings:
        kept: list[_Entry] = []
        for at in range(first, first + len(ranking)):
            if len(kept) == limit:
                break
            kind = kinds[at]
            if struck[at] or (kind and sum(entry.kind == kind for entry in kept) >= _SHARES[kind] * limit):
                continue
            _merge(kept, _Entry(proposals[at], frozenset(content[bounds[at] : bounds[at + 1]]) - {0}, kind))
        edited.append([entry.proposal for entry in kept])
        first += len(ranking)
    return edited


def _kinds(proposals: Sequence[Proposal], words: Words) -> np.ndarray:
    bounds = words.tokens.bounds
    lone = (np.diff(bounds) == 1) & ~np.array([proposal.endorsed for proposal in proposals])
    numbered = np.logical_or.reduceat(words.tokens.shapes == NUMBER, bounds[:-1])
    return np.select([numbered, lone], [_CITATION, _LONE_WORD])


def _merge(kept: list[_Entry], new: _Entry) -> None:
    """Add a phrase, unless it only repeats one that is kept. Of "arbitration" and "arbitration clause" one stays."""
    for at, entry in enumerate(kept):
        if new.words <= entry.words:
            if new.words == entry.words:
                places = _both_places(entry.proposal.places, new.proposal.places)
                kept[at] = entry._replace(proposal=entry.proposal._replace(places=places))
            return
    parts = [entry for entry in kept if entry.words < new.words]
    if all(new.proposal.score >= _SUPERSEDES * part.proposal.score for part in parts):
        kept[:] = [entry for entry in kept if entry not in parts] + [new]


def _both_places(kept: Sequence[int], variant: Sequence[int]) -> Sequence[int]:
    if not kept or kept == variant:
        return kept
    spans = {*zip(kept[::2], kept[1::2], strict=True), *zip(variant[::2], variant[1::2], strict=True)}
    return [offset for span in sorted(spans) for offset in span]


def _struck(proposals: Sequence[Proposal], words: Words, background: Background) -> np.ndarray:
    tokens = words.tokens
    firsts, lasts = tokens.bounds[:-1], tokens.bounds[1:] - 1
    single = firsts == lasts
    keys = beginnings(words)[lasts]
    phrase, word = background.find(keys), background.find(tokens.words)
    borrowed, endorsed, complete = np.array([(not p.places, p.endorsed, p.complete) for p in proposals]).T
    participants, boilerplate = _english_stock(background)

    def somewhere(marked: np.ndarray) -> np.ndarray:
        return np.logical_or.reduceat(marked, firsts)

    def last(name: str) -> np.ndarray:
        return background.column(name, word[lasts])

    is_act = (words.roles == ACT) & (tokens.shapes != LOWER)
    legislation = (is_act[firsts] | is_act[lasts]) & ~single
    term = background.column("in_thesaurus", phrase) > 0.5

    capital = (tokens.shapes != LOWER) & (tokens.shapes != NUMBER) & (words.roles < DETERMINER)
    proper = capital & (background.column("lower_case", word) < 0.1)
    usually_lower = (background.column("lower_case", phrase) > 0.5) & ~single
    name = somewhere(proper) | (somewhere(capital) & ~usually_lower)
    bare_name = single & proper[firsts] & (tokens.shapes[firsts] != UPPER)

    # An unknown last word gets the benefit of the doubt.
    modifier = ((last("closed_right") < 0.45) | ((last("determined") < 0.05) & ~endorsed)) & (last("plural") < 0.05)
    verb = (last("after_auxiliary") + last("before_object") > 0.3) & (last("determined") < 0.2)
    no_noun = (last("spread") > RAREST) & (modifier | verb) & (background.column("determined", phrase) < 0.5 + single)
    fragment = (words.roles[firsts] >= DETERMINER) | (words.roles[lasts] >= DETERMINER) | ~complete
    first_is_verb = background.column("after_auxiliary", word[firsts]) > 0.3
    fragment |= first_is_verb & (background.column("determined", word[firsts]) < 0.1) & ~term
    fragment |= no_noun & ~legislation & ~term
    fragment |= single & (tokens.ends[lasts] - tokens.starts[lasts] < 3)

    stock = np.isin(keys, boilerplate) | somewhere(np.isin(tokens.words, participants))
    stock |= single & (background.column("spread", phrase) > -1.5)
    stock |= somewhere(tokens.shapes == NUMBER) & ~legislation
    return ~borrowed & (fragment | bare_name | (~endorsed & (stock | (name & ~legislation & ~(term & ~single)))))


@cache
def _english_stock(background: Background) -> tuple[np.ndarray, np.ndarray]:
    lists = english_lists()["editing"]
    boilerplate = background.grammar.read([phrase.strip() for phrase in lists["boilerplate"].split(",")])
    return tokenize([lists["participants"]]).words, beginnings(boilerplate)[boilerplate.tokens.bounds[1:] - 1]
