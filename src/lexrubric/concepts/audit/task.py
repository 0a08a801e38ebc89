"""Auditing as a task for a batch."""

from collections.abc import Iterable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Self

import numpy as np

from lexrubric.batch.run import Task, attempt, in_languages, run_chunk
from lexrubric.caching import kept
from lexrubric.concepts.audit.catalogue import Catalogue
from lexrubric.concepts.audit.doubts import doubts
from lexrubric.concepts.engine import Engine
from lexrubric.concepts.scoring import ConceptScorer, Ranking
from lexrubric.concepts.selection import Choice, Selector
from lexrubric.concepts.vocabularies import GET_EUROVOC
from lexrubric.document import Audit, Document, Failure, Result, Retired, Suggestion
from lexrubric.errors import InputError, UsageError
from lexrubric.evaluation.splits import fingerprints
from lexrubric.sparse.products import lookup, products_at
from lexrubric.sparse.rows import from_grid
from lexrubric.thesaurus import Thesaurus

MISSING_FROM = 0.6  # the score from which a concept that the document lacks is reported

_TRAINED_ON = "the model was trained on this document, so it may repeat the indexers' mistakes."


class _Labels(NamedTuple):
    """A document's labels, sorted out."""

    current: list[str]  # ids, with the replacements of the retired ones
    retired: list[str]
    unknown: list[str]  # as given


def audit_task_of(
    scorer: ConceptScorer, thesaurus: Thesaurus, choice: Choice, lang: str | None, catalogue: Iterable[Sequence[str]]
) -> Task:
    """`choice` says which concepts may be reported as missing, and in what language all are named.

    `catalogue` has the labels of every document, if those are known beforehand.
    """
    if not isinstance(scorer, Engine):
        raise UsageError("Only a model of the default engine can audit. Give another model.", code="wrong-model")
    if choice.label_lang and choice.label_lang not in thesaurus.languages:
        remedy = GET_EUROVOC if thesaurus.name == "EuroVoc" else "Choose another language for them."
        raise UsageError(f"{thesaurus} has no names in {choice.label_lang!r}.", remedy, code="no-names")
    auditor = _kept_auditor(scorer, thesaurus, choice).beside(catalogue)
    return in_languages(auditor, scorer.stored.manifest["languages"], lang)


class _Auditor:
    def __init__(self, engine: Engine, thesaurus: Thesaurus, choice: Choice) -> None:
        manifest = engine.stored.manifest
        self._engine, self._thesaurus, self._lang = engine, thesaurus, choice.label_lang
        self._selector = Selector(manifest["concepts"], thesaurus, manifest["threshold"], choice)
        self._positions = {id: position for position, id in enumerate(manifest["concepts"])}
        self._kin = engine.stage(len(engine.entries) - 1).tables.kin
        self._catalogue = Catalogue()
        self._trained_on = engine.stored.arrays.get("fingerprints", np.zeros(0, np.uint64))

    def beside(self, catalogue: Iterable[Sequence[str]]) -> Self:
        """A copy that judges each document beside these labels."""
        other = copy(self)
        other._catalogue = Catalogue(frozenset(self._sorted_out(labels).current) for labels in catalogue)
        return other

    def __call__(self, documents: Sequence[Document]) -> list[Result | Failure]:
        return run_chunk(self._audit, [*map(partial(attempt, self._checked), documents)])

    def _checked(self, document: Document) -> Document:
        if document.labels and not any(map(self._thesaurus.identify, document.labels)):
            raise InputError(
                f"none of its labels, such as {document.labels[0][:100]!r}, is a concept of {self._thesaurus}.",
                "Give --thesaurus with the vocabulary that it was indexed with.",
                code="unknown-concept",
            )
        return document

    def _audit(self, documents: Sequence[Document]) -> list[Result]:
        labels = [self._sorted_out(document.labels) for document in documents]
        given = np.full((len(documents), max(1, *(len(one.current) for one in labels))), -1, np.int32)
        for positions, one in zip(given, labels, strict=True):
            positions[: len(one.current)] = [self._positions.get(id, -1) for id in one.current]
        ranking = self._engine.rank(documents, also=given)
        scores = lookup(from_grid(ranking.concepts, ranking.scores, len(self._positions)), given)
        present = from_grid(given, np.ones(given.shape, np.float32), len(self._positions))
        kinship = products_at(present, self._kin, given)[0]
        lacked = self._selector.select(_without(ranking, given))
        seen = np.isin(fingerprints(documents), self._trained_on)

        results = []
        for row, (document, one) in enumerate(zip(documents, labels, strict=True)):
            score_of = dict(zip(one.current, scores[row].tolist(), strict=False))
            own = row, slice(len(one.current))
            doubted = doubts(document, one.current, scores[own], kinship[own], self._thesaurus, self._catalogue)
            for id in one.retired:  # the indexers did not choose these
                doubted = {other: chance for other, chance in doubted.items() if other not in self._successors(id)}
            missing = tuple(concept for concept in lacked[row] if concept.id not in score_of)
            doubtful = [Suggestion(label, "", f"(not in {self._thesaurus.name})", 0) for label in one.unknown]
            doubtful += [self._named(id, score_of) for id in doubted]
            retired = tuple(self._retired(id, score_of) for id in one.retired)
            concern = sum(doubted.values()) + sum(c.score for c in missing) + len(retired) + len(one.unknown)
            audit = Audit(missing, tuple(doubtful), retired, round(concern, 2))
            noted = replace(document, notes=(*document.notes, _TRAINED_ON)) if seen[row] else document
            results.append(Result(noted, self._engine.stored.name, str(self._thesaurus), audit=audit))
        return results

    def _sorted_out(self, labels: Sequence[str]) -> _Labels:
        thesaurus = self._thesaurus
        found = {label: thesaurus.identify(label) for label in labels}
        concepts = [thesaurus.concepts[id] for id in dict.fromkeys(found.values()) if id]
        retired = [concept.id for concept in concepts if concept.deprecated or concept.replaced_by]
        current = [concept.id for concept in concepts if concept.id not in retired]
        current += [successor for id in retired for successor in self._successors(id)]
        return _Labels([*dict.fromkeys(current)], retired, [label for label, id in found.items() if not id])

    def _successors(self, id: str) -> list[str]:
        return [self._thesaurus.current(successor) for successor in self._thesaurus.concepts[id].replaced_by]

    def _retired(self, id: str, scores: dict[str, float]) -> Retired:
        old = self._named(id, scores)
        return Retired(id, old.uri, old.label, tuple(self._named(new, scores) for new in self._successors(id)))

    def _named(self, id: str, scores: dict[str, float]) -> Suggestion:
        uri = self._thesaurus.concepts[id].uri if id in self._thesaurus.concepts else ""
        return Suggestion(id, uri, self._thesaurus.label(id, self._lang), round(scores.get(id, 0), 4))


@kept(32)
def _kept_auditor(engine: Engine, thesaurus: Thesaurus, choice: Choice) -> _Auditor:
    """Kept, since making one takes far longer than auditing a document."""
    return _Auditor(engine, thesaurus, choice)


def _without(ranking: Ranking, given: np.ndarray) -> Ranking:
    """With the given concepts scored below any threshold, so that no time goes into their evidence."""
    is_given = (ranking.concepts[:, :, None] == given[:, None, :]).any(axis=2)
    return ranking._replace(scores=np.where(is_given, np.float32(-1), ranking.scores))
