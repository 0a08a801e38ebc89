"""What a catalogue as a whole says about its indexers' habits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from lexrubric.document import Failure, Result
from lexrubric.messages import log, track
from lexrubric.thesaurus import Thesaurus

_COMPARED = 200  # other documents with the concept
_USUAL_PRECEDENT = 0.3  # which stands in for what a small catalogue cannot show
_SMALL = 20  # documents
_OFTEN = 5
_RARELY = 0.25  # given for each time that it is reported as missing


class Catalogue:
    def __init__(self, indexings: Iterable[frozenset[str]] = ()) -> None:
        """An indexing is the ids of one document's concepts."""
        self._with: dict[str, Counter[frozenset[str]]] = defaultdict(Counter)
        size = 0
        for indexing in indexings:
            size += 1
            for id in indexing:
                if indexing in self._with[id] or len(self._with[id]) < _COMPARED:
                    self._with[id][indexing] += 1
        self._least = _USUAL_PRECEDENT * _SMALL / (_SMALL + size)

    def is_habit(self, id: str, indexing: frozenset[str]) -> bool:
        """Whether many documents have just these concepts, which is then no slip, whatever the model thinks."""
        return id in self._with and self._with[id][indexing] >= _OFTEN

    def precedent(self, id: str, indexing: frozenset[str]) -> float:
        """From 0 to 1: how like this document's other concepts are those of the most similar one that has `id`."""
        others = (other for other, count in self._with.get(id, {}).items() if count > (other == indexing))
        overlap = max(((len(indexing & other) - 1) / max(len(indexing | other) - 1, 1) for other in others), default=0)
        return max(overlap**0.5, self._least)


def worst_first(outcomes: Iterable[Result | Failure], thesaurus: Thesaurus) -> Iterator[Result | Failure]:
    """The failures come last. A concept that the indexers evidently leave out on purpose is not missing."""
    every = list(track(outcomes, "Auditing"))
    results = [one for one in every if isinstance(one, Result)]
    unwanted = _unwanted(results, thesaurus)
    yield from sorted(
        (_without(one, unwanted) for one in results), key=lambda one: -one.audit.concern if one.audit else 0
    )
    yield from (one for one in every if isinstance(one, Failure))


def _unwanted(results: Sequence[Result], thesaurus: Thesaurus) -> set[str]:
    """A national parliament, for one, does not index each of its bills with its own country."""
    indexed = [one for one in results if one.document.labels and one.audit]
    given = Counter(thesaurus.identify(label) for one in indexed for label in one.document.labels)
    missing = Counter(concept.id for one in indexed if one.audit for concept in one.audit.missing)
    ids = [id for id, count in missing.most_common() if count >= _OFTEN and given[id] < _RARELY * count]
    if ids:
        names = "; ".join(f"{thesaurus.label(id) or id} ({missing[id]})" for id in ids[:20])
        log.info(f"Not reported as missing, since this catalogue hardly ever uses them: {names}.")
    return set(ids)


def _without(result: Result, unwanted: set[str]) -> Result:
    audit = result.audit
    assert audit is not None
    missing = tuple(concept for concept in audit.missing if concept.id not in unwanted)
    concern = audit.concern - sum(concept.score for concept in audit.missing if concept.id in unwanted)
    concern = round(concern, 2) if missing or audit.doubtful or audit.retired else 0
    return replace(result, audit=replace(audit, missing=missing, concern=concern))
