"""The routes behind the review page that concern a whole batch, or with no `batch` all of them."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from lexrubric.review.desk import Review
from lexrubric.review.figures import Check, Figures
from lexrubric.service.requests import Label, Strict, new_router
from lexrubric.service.upload_jobs import UploadJobs


class Renaming(Strict):
    name: Label


class Acceptance(Strict):
    reviewer: Label
    certainty: float = Field(ge=0, le=1, description="The lowest that is accepted.")


class Certainties(BaseModel):
    certainties: list[float]
    checks: list[Check] = Field(description="How the model in use did on the latest reviews, of any batch.")


class Counted(BaseModel):
    documents: int


def routes(review: Review, jobs: UploadJobs) -> APIRouter:
    router, queue = new_router("/api/review", "review"), review.queue

    @router.get("/figures")
    def figures(batch: Label | None = None) -> Figures:
        return review.figures(batch)

    @router.get("/surest")
    def certainties(batch: Label | None = None) -> Certainties:
        """The certainty of each document that no one has touched, surest first."""
        return Certainties(certainties=queue.untouched_certainties(batch), checks=review.checks())

    @router.post("/surest")
    def accept_surest(acceptance: Acceptance, batch: Label | None = None) -> Counted:
        """Finish untouched documents with the model's own concepts. They are marked as unreviewed."""
        return Counted(documents=queue.accept_surest(batch, acceptance.certainty, acceptance.reviewer))

    @router.delete("/surest")
    def put_back_unreviewed(batch: Label | None = None) -> Counted:
        return Counted(documents=queue.put_back_unreviewed(batch))

    @router.patch("/batch", status_code=204)
    def rename_batch(batch: Label, renaming: Renaming) -> None:
        queue.rename_batch(batch, renaming.name)

    @router.delete("/documents", status_code=204)
    def erase_batch(batch: Label) -> None:
        queue.erase_batch(batch)
        jobs.stop_ended()

    return router
