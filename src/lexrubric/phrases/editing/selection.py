"""From a ranking to a list that a law reporter would print: striking out, then merging."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexrubric.phrases.candidates.background import Background
from lexrubric.phrases.candidates.words import DETERMINER
from lexrubric.phrases.editing.rejection import Phrases
from lexrubric.phrases.proposals import Proposal

_SUPERSEDES = 0.6  # a longer phrase takes the place of a part of it, if it has this share of that part's score

# Citations and single words say little, unless editors vouch for them. Each kind may fill this much of a list.
_CITATION, _RARE_WORD, _COMMON_WORD = 1, 2, 3
_SHARES = {_CITATION: 0.2, _RARE_WORD: 0.3, _COMMON_WORD: 0.2}


class _Entry(NamedTuple):
    proposal: Proposal
    words: list[int]
    content: frozenset[int]
    kind: int


def edit(
    rankings: Sequence[Sequence[Proposal]], languages: Sequence[str], background: Background, limit: int
) -> list[list[Proposal]]:
    """Each text's best phrases, without names, fragments, boilerplate or repetition."""
    proposals = [proposal for ranking in rankings for proposal in ranking]
    if not proposals:
        return [[] for _ in rankings]
    phrases = Phrases(proposals, np.repeat(languages, [len(ranking) for ranking in rankings]), background)
    struck = phrases.struck().tolist()
    conditions = [phrases.endorsed, phrases.numbered, phrases.single & phrases.rare, phrases.single]
    kinds = np.select(conditions, [0, _CITATION, _RARE_WORD, _COMMON_WORD]).tolist()
    tokens, roles, _ = phrases.words
    words, bounds = tokens.words.tolist(), tokens.bounds.tolist()
    content = np.where(roles < DETERMINER, tokens.words, 0).tolist()

    edited, first = [], 0
    for ranking in rankings:
        kept: list[_Entry] = []
        for at in range(first, first + len(ranking)):
            if len(kept) == limit:
                break
            kind = kinds[at]
            if struck[at] or (kind and sum(entry.kind == kind for entry in kept) >= _SHARES[kind] * limit):
                continue
            span = slice(bounds[at], bounds[at + 1])
            _merge(kept, _Entry(proposals[at], words[span], frozenset(content[span]) - {0}, kind))
        edited.append([entry.proposal for entry in kept])
        first += len(ranking)
    return edited


def _merge(kept: list[_Entry], new: _Entry) -> None:
    """Add a phrase, unless it only repeats one that is kept. Of "arbitration" and "arbitration clause" one stays."""
    for at, entry in enumerate(kept):
        if new.content <= entry.content:
            if new.words == entry.words:
                places = _both_places(entry.proposal.places, new.proposal.places)
                kept[at] = entry._replace(proposal=entry.proposal._replace(places=places))
            return
    parts = [entry for entry in kept if entry.content < new.content]
    if all(new.proposal.score >= _SUPERSEDES * part.proposal.score for part in parts):
        kept[:] = [entry for entry in kept if entry not in parts] + [new]


def _both_places(kept: Sequence[int], variant: Sequence[int]) -> Sequence[int]:
    if not kept or kept == variant:
        return kept
    spans = {*zip(kept[::2], kept[1::2], strict=True), *zip(variant[::2], variant[1::2], strict=True)}
    return [offset for span in sorted(spans) for offset in span]
