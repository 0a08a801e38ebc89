"""Adapting the concept model to the finished reviews, comparing it with the one in use, and switching between them."""

import shutil
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import orjson

from lexrubric.batch.run import run_batch
from lexrubric.document import Document, Result
from lexrubric.errors import LexrubricError, UsageError
from lexrubric.evaluation.concepts import headline_measures
from lexrubric.messages import log
from lexrubric.review.database import as_json, digest, now
from lexrubric.review.desk import Review
from lexrubric.review.indexer import Indexer
from lexrubric.review.queue import View
from lexrubric.review.records import ConflictError, NotFoundError

FEWEST_REVIEWS = 25
_HELD_OUT_ONE_IN = 5
_KEPT_MODELS = 3  # beside the one in use


@dataclass(frozen=True, slots=True)
class Scores:
    """On the held-out reviews. Precision, recall and F1 are those of the concepts above the cut-off."""

    precision: float
    recall: float
    f1: float
    rp5: float


@dataclass(frozen=True, slots=True)
class Learned:
    """A model that was trained here, and how it did beside the one that was in use then."""

    number: int
    made: str
    in_use: bool
    trained: int  # documents
    held_out: int
    compared_with: int | None  # the number of that model; None for the one that the service started with
    old: Scores
    new: Scores


@dataclass(frozen=True, slots=True)
class Comparison:
    """The concepts, by id, that the reviewers and each model gave to a held-out document."""

    key: int
    reviewers: list[str]
    old: list[str]
    new: list[str]


class _Trial(NamedTuple):
    scores: Scores
    assigned: list[list[str]]


class Learning:
    """Each model is trained afresh from the one that the service started with, and lies in `models/NUMBER`."""

    def __init__(self, review: Review) -> None:
        self._review, self._indexer, self._database = review, review.indexer, review.store.database
        self._switching = threading.Lock()

    def resume(self) -> None:
        """Take up the model that the team had switched to."""
        if in_use := self._in_use():
            try:
                self._indexer.use(self._folder(in_use))
            except LexrubricError as error:
                log.warning(f"The model that was learned from the reviews is not used. {error}")
                self.switch(None)

    def models(self) -> list[Learned]:
        """The latest first. Those that were made from another model than the service's own are left out."""
        query = "SELECT number, made, in_use, record FROM models WHERE base = ? AND record NOT NULL ORDER BY -number"
        with self._database.transaction() as database:
            return [_learned(*row) for row in database.execute(query, [self._indexer.base_name])]

    def comparisons(self, number: int) -> list[Comparison]:
        query = "SELECT document, comparison FROM model_documents WHERE model = ? AND comparison NOT NULL"
        with self._database.transaction() as database:
            return [Comparison(key, *orjson.loads(lists)) for key, lists in database.execute(query, [number])]

    def switch(self, number: int | None) -> None:
        """Suggest with that model from now on, or with None the one that the service started with."""
        with self._switching:
            if number is not None and number not in [model.number for model in self.models()]:
                raise NotFoundError(f"There is no model {number}. Train again.", code="missing-model")
            self._indexer.use(None if number is None else self._folder(number))
            with self._database.transaction(writes=True) as database:
                query = "UPDATE models SET in_use = number IS ? WHERE base = ?"
                database.execute(query, (number, self._indexer.base_name))

    def train(self) -> int:
        """Make a model and compare it, and return its number. It is used only after `switch`."""
        in_use = self._in_use()
        training, held_out = self._split(self._reviews(), in_use)
        with self._database.transaction(writes=True) as database:
            query = "INSERT INTO models (base, made) VALUES (?, ?)"
            number = database.execute(query, (self._indexer.base_name, now())).lastrowid or 0
        documents = [*held_out.values()]
        old = _try(self._indexer, documents)
        self._indexer.adapt([*training.values()], self._folder(number))
        new = _try(self._indexer.trying(self._folder(number)), documents)

        lists = zip(held_out, documents, old.assigned, new.assigned, strict=True)
        rows: list[tuple[str | None, int]] = [(as_json([one.labels, *given]), key) for key, one, *given in lists]
        record = as_json([len(training), len(held_out), in_use, old.scores, new.scores])
        with self._database.transaction(writes=True) as database:
            query = f"INSERT INTO model_documents SELECT key, {number}, ? FROM documents WHERE key = ?"
            database.executemany(query, rows + [(None, key) for key in training])
            database.execute("UPDATE models SET record = ? WHERE number = ?", (record, number))
        self._prune(number)
        return number

    def _reviews(self) -> dict[int, Document]:
        """The documents that people have finished, with their concepts as labels. A text counts once."""
        review, concepts = self._review, self._indexer.thesaurus.concepts
        by_text = {}
        for document, case in review.read(review.queue.keys(View(state="reviewed", order="oldest"))):
            if labels := tuple(item.id for item in case.accepted("concept") if item.id in concepts):
                by_text[digest(document.title + document.text)] = case.listing.key, replace(document, labels=labels)
        if len(by_text) < FEWEST_REVIEWS:
            raise UsageError(
                f"Learning needs {FEWEST_REVIEWS} different finished documents with an accepted concept, and there "
                f"are {len(by_text)}. Finish some more.",
                code="too-few-reviews",
            )
        return dict(by_text[text] for text in sorted(by_text))  # an order that owes nothing to subject or date

    def _split(self, reviews: dict[int, Document], in_use: int | None) -> tuple[dict[int, Document], ...]:
        """Those to train on, and those held out. The model in use has not been trained on the latter either."""
        query = "SELECT document FROM model_documents WHERE model = ? AND comparison IS NULL"
        with self._database.transaction() as database:
            seen = {key for (key,) in database.execute(query, [in_use])}
        unseen = [key for key in reviews if key not in seen][: len(reviews) // _HELD_OUT_ONE_IN]
        if not unseen:
            cause = "The model in use has learned from every finished document, so none is left to compare on."
            raise ConflictError(f"{cause} Finish some more.", code="too-few-reviews")
        held_out = {key: reviews.pop(key) for key in unseen}
        return reviews, held_out

    def _prune(self, latest: int) -> None:
        """Remove old models, and what a training that was stopped has left."""
        old = [model.number for model in self.models() if not model.in_use][_KEPT_MODELS:]
        with self._database.transaction(writes=True) as database:
            query = "SELECT number FROM models WHERE record IS NULL AND number < ?"
            old += [number for (number,) in database.execute(query, [latest])]
            database.executemany("DELETE FROM models WHERE number = ?", [[number] for number in old])
        for number in old:
            shutil.rmtree(self._folder(number), ignore_errors=True)

    def _in_use(self) -> int | None:
        return next((model.number for model in self.models() if model.in_use), None)

    def _folder(self, number: int) -> Path:
        return self._database.path.with_name("models") / str(number)


def _try(indexer: Indexer, documents: Sequence[Document]) -> _Trial:
    def ids(**options: int) -> list[list[str]]:
        outcomes = run_batch(indexer.task("concepts", evidence=False, **options), documents, jobs=1)
        return [[c.id for c in one.concepts or ()] if isinstance(one, Result) else [] for one in outcomes]

    assigned, gold = ids(), [set(document.labels) for document in documents]
    measures = headline_measures(ids(limit=5, threshold=0), assigned, gold)
    right = sum(len(wanted.intersection(given)) for wanted, given in zip(gold, assigned, strict=True))
    precision, recall = right / max(sum(map(len, assigned)), 1), right / sum(map(len, gold))
    return _Trial(Scores(precision, recall, float(measures["micro_f1"]), float(measures["rp@5"])), assigned)


def _learned(number: int, made: str, in_use: int, record: str) -> Learned:
    trained, held_out, compared_with, old, new = orjson.loads(record)
    return Learned(number, made, bool(in_use), trained, held_out, compared_with, Scores(**old), Scores(**new))
