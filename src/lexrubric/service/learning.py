"""The routes that train on the finished reviews and switch between models."""

from threading import Lock, Thread

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from lexrubric.errors import LexrubricError
from lexrubric.review.desk import Review
from lexrubric.review.learning import FEWEST_REVIEWS, Learned, Learning
from lexrubric.review.queue import View
from lexrubric.review.records import ConflictError
from lexrubric.service.batches import Counted
from lexrubric.service.replies import FAULT, Failed, explained, log_fault
from lexrubric.service.requests import Count, Key, Language, Strict, new_router
from lexrubric.service.workers import Workers


class State(BaseModel):
    reviews: int = Field(description="How many documents people have finished.")
    needed: int
    training: bool
    failure: Failed | None = Field(description="Why the last training gave no model.")
    models: list[Learned] = Field(description="The latest first.")


class Switch(Strict):
    model: Count | None = Field(description="Its number, or null for the model that the service started with.")


class Named(BaseModel):
    label: str
    right: bool = Field(description="Whether the reviewers accepted it.")


class HeldOut(BaseModel):
    key: int
    title: str
    reviewers: list[Named]
    old: list[Named]
    new: list[Named]


class _Trainer:
    """Runs one training at a time, on a thread that does not hold up the service's exit."""

    def __init__(self, learning: Learning) -> None:
        self._learning = learning
        self.busy = Lock()
        self.failure: Failed | None = None

    def start(self) -> None:
        if not self.busy.acquire(blocking=False):
            raise ConflictError("A model is being trained already. Wait for it.", code="training")
        self.failure = None
        Thread(target=self._train, daemon=True).start()

    def _train(self) -> None:
        try:
            self._learning.train()
        except LexrubricError as error:
            self.failure = Failed(id="", error=explained(error), code=error.code)
        except Exception as error:
            log_fault(error)
            self.failure = Failed(id="", error=FAULT, code="fault")
        finally:
            self.busy.release()


def routes(review: Review, workers: Workers) -> APIRouter:
    router, learning = new_router("/api/review/learning", "review"), Learning(review)
    trainer = _Trainer(learning)
    learning.resume()

    @router.get("")
    def state() -> State:
        reviews, training = len(review.queue.keys(View(state="reviewed"))), trainer.busy.locked()
        models = learning.models()
        return State(reviews=reviews, needed=FEWEST_REVIEWS, training=training, failure=trainer.failure, models=models)

    @router.post("", status_code=202)
    def train() -> State:
        """Train in the background. The new model is used only once someone switches to it."""
        trainer.start()
        return state()

    @router.put("/model")
    def switch(switch: Switch) -> State:
        learning.switch(switch.model)
        return state()

    @router.get("/models/{number}")
    def held_out(number: Key, lang: Language | None = None) -> list[HeldOut]:
        """What the reviewers, the model then in use and this one gave to each document that was held out."""
        comparisons, thesaurus = {one.key: one for one in learning.comparisons(number)}, review.indexer.thesaurus
        documents = []
        for listing in review.queue.listings([*comparisons]):
            one = comparisons[listing.key]
            reviewers, old, new = (
                [Named(label=thesaurus.label(id, lang) or id, right=id in one.reviewers) for id in ids]
                for ids in (one.reviewers, one.old, one.new)
            )
            title = listing.title or listing.id
            documents.append(HeldOut(key=one.key, title=title, reviewers=reviewers, old=old, new=new))
        return documents

    @router.post("/suggestions")
    async def suggest_again(request: Request) -> Counted:
        """Give the suggestions of the model in use to the documents that no one has touched."""
        return Counted(documents=await workers.large(request, lambda _: review.suggest_again()))

    return router
