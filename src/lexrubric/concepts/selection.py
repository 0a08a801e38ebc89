"""From a ranking of concepts to what the user asked for: a level, a part of the thesaurus, a limit, a threshold."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import chain, pairwise
from typing import Any

import numpy as np

from lexrubric.concepts.scoring import Ranking
from lexrubric.document import Evidence, Suggestion
from lexrubric.errors import UsageError
from lexrubric.sparse.rows import Rows, offsets_of
from lexrubric.text.language import checked_language
from lexrubric.thesaurus import LEVELS, Concept, Group, Level, Thesaurus

_FAINTEST = 0.05  # with a limit but no threshold: below this a suggestion is a guess
_GROUP_CUTOFF = 0.4  # for microthesauri and domains: half of the F1 reached at those levels, which is the best cut-off


@dataclass(frozen=True)
class Choice:
    """Which of the ranked concepts to give, and how."""

    limit: int | None = None
    threshold: float | None = None
    level: Level = "concept"
    include: Collection[str] = ()
    exclude: Collection[str] = ()
    label_lang: str | None = None  # English if None
    evidence: bool = True

    @classmethod
    def of(cls, options: Any) -> "Choice":
        """The fields of the same names in a task's options."""
        choice = cls(**{field.name: getattr(options, field.name) for field in fields(cls)})
        return replace(choice, label_lang=checked_language(choice.label_lang))


class Selector:
    def __init__(
        self, concept_ids: Sequence[str], thesaurus: Thesaurus, default_threshold: float, choice: Choice
    ) -> None:
        if choice.level not in LEVELS:
            raise UsageError(
                f"There is no level {choice.level!r}. Choose from: {', '.join(LEVELS)}.", code="bad-option"
            )
        if (choice.limit or 0) < 0 or not 0 <= (choice.threshold or 0) <= 1:
            raise UsageError("A limit cannot be negative, and a threshold lies between 0 and 1.", code="bad-option")
        groups = thesaurus.domains if choice.level == "domain" else thesaurus.microthesauri
        self._groups = list(groups.values())
        if choice.level != "concept" and not groups:
            raise UsageError(f"{thesaurus.name} has no {choice.level} level. Leave the level out.", code="bad-option")
        self.thesaurus, self.default_threshold, self.choice = thesaurus, default_threshold, choice
        self._names: dict[int, tuple[str, str, str]] = {}
        # The thesaurus may have retired a concept since the model was trained.
        retired = thesaurus.replacements
        self._merges = not retired.keys().isdisjoint(concept_ids)
        self.ids = [retired.get(id, id) for id in concept_ids] if self._merges else concept_ids
        include, exclude = ({resolve(name, thesaurus) for name in names} for names in (choice.include, choice.exclude))
        self.allowed = np.zeros(len(self.ids) + 1, np.bool_)  # the last stands for the -1 that fills a row
        self.allowed[:-1] = self._members(include) if include else True
        if exclude:
            self.allowed[:-1] &= ~self._members(exclude)
        by_group = {choice.level, *(level for level, _ in include | exclude)} != {"concept"}
        self.ungrouped = sum(not thesaurus.concepts[id].microthesauri for id in self.ids) if by_group else 0

    def select(self, ranking: Ranking) -> list[tuple[Suggestion, ...]]:
        scores = np.where(self.allowed[ranking.concepts], ranking.scores.astype(np.float64).round(4), -1)
        if self._merges:
            self._drop_repeats(ranking.concepts, scores)
        if self.choice.level != "concept":
            return self._select_groups(ranking, scores)
        cutoffs = self._cutoff(self.default_threshold if ranking.cutoffs is None else ranking.cutoffs[:, None])
        chosen = scores >= cutoffs
        if self.choice.limit is not None:
            chosen &= np.cumsum(chosen, axis=1) <= self.choice.limit
        named = map(self._named, ranking.concepts[chosen].tolist())
        found = zip(named, scores[chosen].tolist(), self._evidence(ranking, chosen), strict=True)
        flat = [Suggestion(id, uri, label, score, evidence) for (id, uri, label), score, evidence in found]
        return _by_document(flat, chosen.sum(axis=1))

    def _select_groups(self, ranking: Ranking, scores: np.ndarray) -> list[tuple[Suggestion, ...]]:
        """A group's score is the chance that any of its concepts is assigned; its evidence is its best concept's."""
        rows, columns = np.nonzero(scores >= 0)
        memberships = self._memberships.take(ranking.concepts[rows, columns])
        rows, columns = rows[memberships.owners], columns[memberships.owners]
        cells = rows * memberships.width + memberships.columns
        none_assigned = np.ones(len(scores) * memberships.width)
        np.multiply.at(none_assigned, cells, 1 - scores[rows, columns])

        cells, leaders = np.unique(cells, return_index=True)
        order = np.lexsort((leaders, none_assigned[cells], rows[leaders]))
        order = order[(1 - none_assigned[cells[order]]).round(4) >= self._cutoff(_GROUP_CUTOFF)]
        if self.choice.limit is not None:
            owners = rows[leaders[order]]
            order = order[np.arange(len(order)) - np.searchsorted(owners, owners) < self.choice.limit]
        cells, rows, columns = cells[order], rows[leaders[order]], columns[leaders[order]]

        chosen = np.zeros(scores.shape, np.bool_)
        chosen[rows, columns] = True
        evidence, place = self._evidence(ranking, chosen), np.cumsum(chosen).reshape(chosen.shape) - 1
        groups = (self._groups[number] for number in (cells % memberships.width).tolist())
        found = zip(groups, (1 - none_assigned[cells]).round(4).tolist(), place[rows, columns].tolist(), strict=True)
        flat = [Suggestion(g.code, g.uri, self._label(g), score, evidence[at]) for g, score, at in found]
        return _by_document(flat, np.bincount(rows, minlength=len(scores)))

    @cached_property
    def _memberships(self) -> Rows:
        """From each concept to its places in `_groups`."""
        numbers = {group.code: number for number, group in enumerate(self._groups)}
        codes = (self.thesaurus.at_level(id, self.choice.level) for id in self.ids)
        lists = [[numbers[code] for code in own if code in numbers] for own in codes]
        columns = np.fromiter(chain(*lists), np.int32)
        return Rows(offsets_of(list(map(len, lists))), columns, np.ones(len(columns), np.float32), len(numbers))

    def _cutoff(self, default: float | np.ndarray) -> float | np.ndarray:
        if self.choice.threshold is not None:
            return self.choice.threshold
        return default if self.choice.limit is None else _FAINTEST

    def _evidence(self, ranking: Ranking, chosen: np.ndarray) -> list[tuple[Evidence, ...]]:
        return ranking.explain(chosen) if self.choice.evidence and chosen.any() else [()] * int(chosen.sum())

    def _named(self, number: int) -> tuple[str, str, str]:
        if number not in self._names:
            concept = self.thesaurus.concepts[self.ids[number]]
            self._names[number] = concept.id, concept.uri, self._label(concept)
        return self._names[number]

    def _label(self, named: Concept | Group) -> str:
        """The newest concepts have English names only, and some have none until the thesaurus is updated."""
        labels = named.labels
        return labels.get(self.choice.label_lang or "en") or labels.get("en") or next(iter(labels.values()), "")

    def _drop_repeats(self, concepts: np.ndarray, scores: np.ndarray) -> None:
        for row, numbers in enumerate(concepts.tolist()):
            first: dict[str, int] = {}
            scores[row, [c for c, number in enumerate(numbers) if first.setdefault(self.ids[number], c) != c]] = -1

    def _members(self, wanted: set[tuple[Level, str]]) -> np.ndarray:
        levels = {level for level, _ in wanted}
        at_level = self.thesaurus.at_level
        return np.array([any((level, x) in wanted for level in levels for x in at_level(id, level)) for id in self.ids])


def _by_document(flat: Sequence[Suggestion], counts: np.ndarray) -> list[tuple[Suggestion, ...]]:
    return [tuple(flat[start:end]) for start, end in pairwise(offsets_of(counts).tolist())]


def resolve(name: str, thesaurus: Thesaurus) -> tuple[Level, str]:
    """The level and id that a name means: an id, code, URI or label, after "domain:" or the like if need be."""
    prefix, _, rest = name.partition(":")
    levels, name = ([prefix], rest.strip()) if prefix in LEVELS else (LEVELS, name.strip())
    found: list[tuple[Level, str]] = []
    if "concept" in levels and (concept := thesaurus.identify(name)):
        found.append(("concept", thesaurus.current(concept)))
    by_level: dict[Level, Collection[Group]] = {
        "microthesaurus": thesaurus.microthesauri.values(),
        "domain": thesaurus.domains.values(),
    }
    for level, groups in by_level.items():
        for group in groups if level in levels else ():
            if name in (group.code, group.uri) or name.casefold() in map(str.casefold, group.labels.values()):
                found.append((level, group.code))
    if not found:
        raise UsageError(
            f"{name!r} is no concept, microthesaurus or domain of {thesaurus.name}.",
            "Try `lexrubric thesaurus search`.",
            code="unknown-concept",
        )
    if len(found) > 1:
        raise UsageError(
            f"{name!r} could mean several things. Say which: {' or '.join(f'{level}:{id}' for level, id in found)}.",
            code="ambiguous-concept",
        )
    return found[0]
