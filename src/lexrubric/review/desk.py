"""Putting documents and their suggestions before a person, and taking out what was decided."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, BinaryIO

from lexrubric.batch.run import chunks, error_of, run_one
from lexrubric.document import Document, Failure, Match, Result
from lexrubric.errors import InputError, UsageError
from lexrubric.messages import log
from lexrubric.parallel import slices
from lexrubric.review import exports, intake
from lexrubric.review.audited import CATALOGUE, with_findings
from lexrubric.review.figures import Check, Figures, checks_of, figures_of
from lexrubric.review.indexer import Indexer
from lexrubric.review.places import find_places
from lexrubric.review.queue import Queue, State, View
from lexrubric.review.records import Added, Arrival, Case, Choice, Item, NotFoundError, identity
from lexrubric.review.sheet import Sheet, make_sheet
from lexrubric.review.store import Store
from lexrubric.review.uploads import Uploads
from lexrubric.text.language import checked_language
from lexrubric.thesaurus.store import thesaurus_folder

_RENEWED_AT_ONCE = 32
_CHECKED = 500  # reviews


def default_folder() -> Path:
    return thesaurus_folder().with_name("review")


class Review:
    def __init__(self, folder: str | os.PathLike[str], indexer: Indexer) -> None:
        self.store, self.indexer = Store(Path(folder)), indexer
        self.queue, self.uploads = Queue(self.store.database), Uploads(self.store.database)

    def add(self, items: Iterable[Document | Failure], batch: str, lang: str | None = None) -> list[Added | Failure]:
        """Queue documents with the present models' suggestions."""
        return [outcome for entries in self.prepared(items, lang) for outcome in self.store.add(entries, batch)]

    def prepared(
        self, items: Iterable[Document | Failure], lang: str | None
    ) -> Iterator[list[Arrival | Added | Failure]]:
        """Chunks that are ready to be stored. A queued document meets no model, so sending files again is quick."""
        for chunk in chunks(map(intake.named, items)):
            queued = [self.store.find(item) if isinstance(item, Document) else None for item in chunk]
            new = [item for item, known in zip(chunk, queued, strict=True) if not known]
            arrivals = iter(intake.arrivals(self.indexer, new, lang))
            yield [known or next(arrivals) for known in queued]

    def add_indexed(self, documents: Sequence[Document], batch: str, reviewer: str, lang: str | None = None) -> None:
        """Store documents as finished, with their `labels` accepted. One that a person has worked on is left alone.

        As in Annif, a label that the thesaurus lacks is ignored with a warning.
        """
        thesaurus = self.indexer.thesaurus
        ids = {label: thesaurus.by_reference(label) for document in documents for label in document.labels}
        if unknown := [label[:100] for label, id in ids.items() if id is None]:
            log.warning(f"Ignored {len(unknown)} concepts that are not in {thesaurus}, such as {unknown[0]!r}.")
        current = {label: thesaurus.current(id) for label, id in ids.items() if id}
        usable = [document for document in documents if not current.keys().isdisjoint(document.labels)]
        for outcome, document in zip(self.add(usable, batch, lang), usable, strict=True):
            if isinstance(outcome, Failure):
                raise error_of(outcome)
            case = self.store.case(outcome.key)
            if case.listing.changed_by in (None, reviewer):
                case = self.store.change(outcome.key, case.listing.revision, reviewer, finished=False)
                wanted = dict.fromkeys(current[label] for label in document.labels if label in current)
                choices = [Choice("concept", one.id, None) for one in case.accepted("concept") if one.id not in wanted]
                choices += [Choice("concept", id, "accepted") for id in wanted]
                self.change(outcome.key, case.listing.revision, reviewer, choices, finished=True)

    def add_audited(self, outcomes: Sequence[Result | Failure], batch: str) -> int:
        """Queue the documents in which an audit found something, and count them. Any that is begun is left alone."""
        results = [one for one in outcomes if isinstance(one, Result) and one.audit and one.audit.concern]
        arrivals, count = intake.arrivals(self.indexer, [result.document for result in results], None), 0
        for result, plain in zip(results, arrivals, strict=True):
            assert isinstance(plain, Arrival)  # the audit has settled its language
            arrival, kept = with_findings(plain, result, self.indexer.thesaurus)
            (added,) = self.store.add([arrival], batch)
            if isinstance(added, Added) and self.store.renew([(added.key, arrival)]):
                self.queue.move(added.key, batch)
                self.change(added.key, 0, CATALOGUE, kept, cutoff=arrival.cutoff)
                count += 1
        return count

    def suggest_again(self) -> int:
        """Give the present models' suggestions to the documents that no one has touched, and count them."""
        keys, count = self.queue.keys(View(state="untouched")), 0
        for some in slices(len(keys), _RENEWED_AT_ONCE):
            found = {case.listing.key: document for document, case in self.read(keys[some])}
            arrivals = zip(found, intake.arrivals(self.indexer, [*found.values()], None), strict=True)
            count += self.store.renew([(key, one) for key, one in arrivals if isinstance(one, Arrival)])
        return count

    def change(self, key: int, revision: int, reviewer: str, choices: Sequence[Choice] = (), **settings: Any) -> Case:
        """`settings` are `cutoff`, `finished` and `sender`.

        Raises ConflictError if the document is finished, or a choice goes against a decision made after `revision`.
        """
        case = self.store.case(key)
        known = {item.identity: item for item in (*case.suggestions, *(decision.item for decision in case.history))}
        models = {item.kind: item.model for item in case.suggestions}
        verdicts = []
        for choice in choices:
            item = known.get(identity(choice.kind, choice.id))
            if choice.kind == "catchphrase":
                item = self._phrase(key, choice, item, models.get(choice.kind, ""))
            elif item is None:
                item = self._concept(choice.id, models.get(choice.kind, ""))
                item = known.get(item.identity, item)  # it may have been named by its URI
            verdicts.append((item, choice.verdict))
        return self.store.change(key, revision, reviewer, verdicts, **settings)

    def sheet(self, case: Case, lang: str | None = None) -> Sheet:
        """The suggestions and additions, with their verdicts, and with names in `lang`."""
        return make_sheet(case, self.indexer.thesaurus, checked_language(lang))

    def similar(self, key: int) -> tuple[Match, ...]:
        return run_one(self.indexer.task("similar"), self.store.document(key)).matches or ()

    def figures(self, batch: str | None = None) -> Figures:
        total = sum(one.total for one in self.queue.progress() if batch in (None, one.batch))
        return figures_of(total, self._cases(self.queue.keys(View(batch, "worked"))))

    def checks(self) -> list[Check]:
        """How the certainty of the concept model in use has held up on the latest reviews, of any batch."""
        latest = self.queue.keys(View(state="reviewed", order="newest"))[:_CHECKED]
        return checks_of(self._cases(latest), self.indexer.scorer.stored.name)

    def export(
        self,
        stream: BinaryIO,
        format: str,
        kind: exports.Contents = "concepts",
        *,
        batch: str | None = None,
        finished_only: bool = False,
        lang: str | None = None,
    ) -> None:
        """Write in an output format what was accepted; or "corpus", for training; or "history", every decision."""
        state: State = "reviewed" if format == "corpus" else "finished" if finished_only else "worked"
        if not (keys := self.queue.keys(View(batch, state, "oldest"))):
            missing = "has a decision" if state == "worked" else "is marked finished"
            raise InputError(f"There is nothing to export: no document {missing} yet.", code="nothing-to-export")
        exports.write(self.read(keys), stream, format, kind, self.indexer.thesaurus, checked_language(lang))

    def read(self, keys: Iterable[int]) -> Iterator[tuple[Document, Case]]:
        for case in self._cases(keys):
            with suppress(NotFoundError):
                yield self.store.document(case.listing.key), case

    def _cases(self, keys: Iterable[int]) -> Iterator[Case]:
        for key in keys:
            with suppress(NotFoundError):  # deleted meanwhile
                yield self.store.case(key)

    def _concept(self, reference: str, model: str) -> Item:
        thesaurus = self.indexer.thesaurus
        if (found := thesaurus.by_reference(reference)) is None:
            raise UsageError(
                f"{reference!r} is not the id or URI of a concept in {thesaurus}. Search for it by name.",
                code="unknown-concept",
            )
        concept = thesaurus.concepts[thesaurus.current(found)]
        return Item("concept", concept.id, thesaurus.label(concept.id), concept.uri, None, (), model, str(thesaurus))

    def _phrase(self, key: int, choice: Choice, known: Item | None, model: str) -> Item:
        """It is spelt as in the choice, so that a reviewer can correct its capitals."""
        if not (phrase := " ".join(choice.id.split())):
            raise UsageError("The catchphrase is empty. Select or type a few words.", code="empty")
        if known:
            return replace(known, id=phrase, label=phrase)
        places = find_places(self.store.document(key), phrase, choice.near)
        return Item("catchphrase", phrase, phrase, "", None, places, model, "")
