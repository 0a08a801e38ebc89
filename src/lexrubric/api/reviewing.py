"""Reviewing: putting documents and their suggestions before a person, and taking out what was decided."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, Literal

import orjson

from lexrubric import writers
from lexrubric.api.serving import Indexer
from lexrubric.batch.run import chunks, run_chunk, run_one
from lexrubric.document import Document, Failure, Match, Result, Suggestion
from lexrubric.errors import InputError, UsageError
from lexrubric.review import exports
from lexrubric.review.places import find_places
from lexrubric.review.records import Case, Item, Kind, NotFoundError, Verdict, identity
from lexrubric.review.sheet import Sheet, make_sheet, shown_label
from lexrubric.review.store import Arrival, Store
from lexrubric.text.language import checked_language
from lexrubric.thesaurus.store import thesaurus_folder

_CONCEPTS = 40  # kept for each document, so that the cut-off can be lowered
_FAINTEST = 0.01
_JUST_ABOVE = 0.006  # a score plus this rounds to the slider's next hundredth
_SIMILAR = 5


@dataclass(frozen=True)
class Choice:
    """A verdict on a suggestion, or on a concept or catchphrase that the reviewer adds. None withdraws one."""

    kind: Kind
    id: str
    verdict: Verdict | None
    near: int = 0  # where in the text a new catchphrase was selected


@dataclass(frozen=True)
class Added:
    key: int
    id: str
    new: bool  # False if it was in the queue already


def default_folder() -> Path:
    return thesaurus_folder().with_name("review")


class Review:
    def __init__(self, folder: str | os.PathLike[str], indexer: Indexer) -> None:
        self.store, self.indexer = Store(Path(folder)), indexer

    def add(self, items: Iterable[Document | Failure], batch: str, lang: str | None = None) -> list[Added | Failure]:
        """Queue documents with the present models' suggestions, which stay as they are from then on."""
        outcomes: list[Added | Failure] = []
        for chunk in chunks(map(_named, items)):
            queued = [self._queued(item) for item in chunk]
            new = self._add_new([item for item, known in zip(chunk, queued, strict=True) if not known], batch, lang)
            outcomes += [known or next(new) for known in queued]
        return outcomes

    def add_indexed(self, documents: Sequence[Document], batch: str, reviewer: str, lang: str | None = None) -> None:
        """Store documents as finished, with their `labels` accepted. One that a person has worked on is left alone."""
        labels = [[self._concept(label, "").id for label in document.labels] for document in documents]
        for outcome, ids in zip(self.add(documents, batch, lang), labels, strict=True):
            if isinstance(outcome, Failure):
                raise InputError(str(outcome))
            case = self.store.case(outcome.key)
            if case.listing.changed_by in (None, reviewer):
                choices = [Choice("concept", item.id, None) for item in case.accepted("concept") if item.id not in ids]
                choices += [Choice("concept", id, "accepted") for id in ids]
                self.change(outcome.key, case.listing.revision, reviewer, choices, finished=True)

    def change(self, key: int, revision: int, reviewer: str, choices: Sequence[Choice] = (), **settings: Any) -> Case:
        """`settings` are `cutoff` and `finished`. Raises ConflictError if the document is no longer at `revision`."""
        case = self.store.case(key)
        known = {item.identity: item for item in (*(decision.item for decision in case.history), *case.suggestions)}
        models = {item.kind: item.model for item in case.suggestions}
        verdicts = []
        for choice in choices:
            if (item := known.get(identity(choice.kind, choice.id))) is None:
                model = models.get(choice.kind, "")
                item = self._concept(choice.id, model) if choice.kind == "concept" else self._phrase(key, choice, model)
            verdicts.append((known.setdefault(item.identity, item), choice.verdict))
        return self.store.change(key, revision, reviewer, verdicts, **settings)

    def sheet(self, case: Case, lang: str | None = None) -> Sheet:
        """The suggestions and additions, with their verdicts, and with names in `lang`."""
        return make_sheet(case, self.indexer.thesaurus, checked_language(lang))

    def similar(self, key: int) -> tuple[Match, ...]:
        return run_one(self.indexer.task("similar", limit=_SIMILAR), self.store.document(key)).matches or ()

    def export(
        self,
        stream: BinaryIO,
        format: str,
        kind: Literal["concepts", "catchphrases"] = "concepts",
        *,
        batch: str | None = None,
        finished_only: bool = False,
        lang: str | None = None,
    ) -> None:
        """Write in an output format what was accepted; or "corpus", for training; or "history", every decision."""
        cases = self._cases(batch, finished_only or format == "corpus")
        if format == "corpus":
            _write_lines((exports.as_training_record(*pair) for pair in cases), stream)
        elif format == "history":
            _write_lines((line for _, case in cases for line in exports.as_history(case)), stream)
        else:
            wanted: Kind = "concept" if kind == "concepts" else "catchphrase"
            label = partial(shown_label, thesaurus=self.indexer.thesaurus, lang=checked_language(lang))
            results = (exports.as_result(*pair, wanted, label) for pair in cases)
            writers.write(filter(None, results), stream, format=format, kind=kind)

    def _cases(self, batch: str | None, finished_only: bool) -> Iterator[tuple[Document, Case]]:
        """Those that someone has worked on, in the order in which they came."""
        worked = [one.key for one in self.store.queue(batch) if (one.finished if finished_only else one.revision)]
        if not worked:
            missing = "is marked finished" if finished_only else "has a decision"
            raise InputError(f"There is nothing to export: no document {missing} yet.")
        for key in sorted(worked):
            with suppress(NotFoundError):  # deleted meanwhile
                yield self.store.document(key), self.store.case(key)

    def _queued(self, item: Document | Failure) -> Added | None:
        """Asked before any model runs, so that an upload that was broken off is quick to send again."""
        key = self.store.key_of(item) if isinstance(item, Document) else None
        return Added(key, item.id, False) if key else None

    def _add_new(self, chunk: Sequence[Document | Failure], batch: str, lang: str | None) -> Iterator[Added | Failure]:
        results = run_chunk(self.indexer.task("concepts", lang=lang, limit=_CONCEPTS, threshold=_FAINTEST), chunk)
        keys = iter(self.store.add(self._arrivals([one for one in results if isinstance(one, Result)]), batch))
        for result in results:
            if isinstance(result, Result):
                key, new = next(keys)
                yield Added(key, result.document.id, new)
            else:
                yield result

    def _arrivals(self, results: Sequence[Result]) -> list[Arrival]:
        documents = [result.document for result in results]
        assigned = run_chunk(self.indexer.task("concepts", evidence=False), documents)
        phrases = run_chunk(self.indexer.task("catchphrases"), documents)
        arrivals = []
        for result, chosen, listed in zip(results, assigned, phrases, strict=True):
            assert isinstance(chosen, Result)  # its language is settled by now
            document, names = result.document, (result.model or "", result.thesaurus or "")
            items = [Item("concept", c.id, c.label, c.uri, c.score, c.evidence, *names) for c in result.concepts or ()]
            if isinstance(listed, Result):
                items += [
                    Item("catchphrase", p.phrase, p.phrase, "", p.score, p.evidence, listed.model or "", "")
                    for p in listed.catchphrases or ()
                ]
            arrivals.append(Arrival(document, items, self._cutoff(result.concepts or (), chosen.concepts or ())))
        return arrivals

    def _cutoff(self, ranked: Sequence[Suggestion], assigned: Sequence[Suggestion]) -> float:
        """The model adapts its threshold to each document. This is the nearest to its usual one that gives that set."""
        cutoff = round(self.indexer.scorer.stored.manifest["threshold"], 2)
        if left_out := ranked[len(assigned) :]:
            cutoff = max(cutoff, round(left_out[0].score + _JUST_ABOVE, 2))
        return min([cutoff, *(concept.score for concept in assigned)])

    def _concept(self, reference: str, model: str) -> Item:
        thesaurus = self.indexer.thesaurus
        if (found := thesaurus.by_reference(reference)) is None:
            raise UsageError(f"{reference!r} is not the id or URI of a concept in {thesaurus}. Search for it by name.")
        concept = thesaurus.concepts[thesaurus.current(found)]
        return Item("concept", concept.id, thesaurus.label(concept.id), concept.uri, None, (), model, str(thesaurus))

    def _phrase(self, key: int, choice: Choice, model: str) -> Item:
        if not (phrase := " ".join(choice.id.split())):
            raise UsageError("The catchphrase is empty. Select or type a few words.")
        places = find_places(self.store.document(key), phrase, choice.near)
        return Item("catchphrase", phrase, phrase, "", None, places, model, "")


def _named(item: Document | Failure) -> Document | Failure:
    """Pasted text has no id. The same text always gets the same one."""
    if isinstance(item, Failure) or item.id:
        return item
    return replace(item, id=f"text-{hashlib.sha256((item.title + item.text).encode()).hexdigest()[:8]}")


def _write_lines(records: Iterable[object], stream: BinaryIO) -> None:
    stream.writelines(orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE) for record in records)
