"""The routes that add documents to the review queue."""

from contextlib import suppress
from threading import Event
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response, UploadFile
from pydantic import BaseModel, Field

from lexrubric.batch.run import error_of
from lexrubric.document import Failure
from lexrubric.errors import LexrubricError
from lexrubric.review.desk import Review
from lexrubric.review.records import Added, Listing
from lexrubric.review.uploads import Upload
from lexrubric.service.replies import Failed, failed, json_reply
from lexrubric.service.requests import Count, Key, Label, Language, Name, Strict, Text, name_of, new_router
from lexrubric.service.upload_jobs import UploadJobs
from lexrubric.service.workers import Workers, until
from lexrubric.text.language import checked_language


class Announcement(Strict):
    files: list[Name] = Field(min_length=1, max_length=20_000, description="The names of the files that will follow.")
    batch: Label = "Inbox"
    lang: Language | None = None


class Arrivals(BaseModel):
    results: list[Added | Failed]


class Report(BaseModel):
    upload: Upload
    failures: list[Failed]
    elsewhere: list[Listing] = Field(description="The documents that were in another batch already.")


def routes(review: Review, jobs: UploadJobs, workers: Workers) -> APIRouter:
    router, uploads = new_router("/api/review", "review"), review.uploads

    def begin(names: list[str], batch: str, lang: str | None) -> Upload:
        return uploads.begin(names, batch, checked_language(lang, review.indexer.scorer.stored.manifest["languages"]))

    @router.post("/documents", response_model=Added)
    def add_text(text: Text, batch: Label = "Inbox") -> Response:
        (outcome,) = review.add([text.document()], batch)
        if isinstance(outcome, Failure):
            raise error_of(outcome)
        return json_reply(outcome)

    @router.post("/files", response_model=Arrivals)
    async def add_files(
        request: Request, file: list[UploadFile], batch: Label = "Inbox", lang: Language | None = None
    ) -> Response:
        """A whole upload in one request, which is answered when it is done."""

        def work(gone: Event) -> Response:
            upload, outcomes = begin([*map(name_of, file)], batch, lang), []
            try:
                for place, one in until(gone, enumerate(file)):
                    outcomes += jobs.add_file(upload, place, name_of(one), one.file.read(), gone)
            finally:
                with suppress(LexrubricError):
                    uploads.stop(upload.number, "interrupted")  # unless it is done
            return json_reply({"results": [failed(one) if isinstance(one, Failure) else one for one in outcomes]})

        return await workers.upload(request, work)

    @router.post("/uploads", response_model=Upload)
    def begin_upload(announcement: Announcement) -> Response:
        """Begin an upload that goes on in the background. Then send each of its files."""
        return json_reply(begin(announcement.files, announcement.batch, announcement.lang))

    @router.post("/uploads/{number}/files", status_code=204)
    def send_file(number: Key, file: UploadFile | None = None, place: Annotated[Count, Query()] = 0) -> None:
        """`place` is that of its name among the upload's files, from 0. Leave out a file that is too large to send."""
        jobs.receive(number, place, file.file if file else None)

    @router.delete("/uploads/{number}/files", status_code=204)
    def send_no_more(number: Key) -> None:
        """The files that have not come are reported as failures. Those that have are still added."""
        uploads.give_up_unsent(number)

    @router.get("/uploads", response_model=dict[str, list[Upload]])
    def list_uploads() -> Response:
        return json_reply({"uploads": uploads.all()})

    @router.get("/uploads/{number}", response_model=Report)
    def report(number: Key) -> Response:
        found = uploads.report(number)
        failures = [*map(failed, found.failures)]
        return json_reply({"upload": found.upload, "failures": failures, "elsewhere": found.elsewhere})

    @router.post("/uploads/{number}/cancel", status_code=204)
    def cancel(number: Key) -> None:
        """The documents that have been added stay."""
        uploads.stop(number, "cancelled")
        jobs.stop_ended()

    @router.delete("/uploads/{number}", status_code=204)
    def forget(number: Key) -> None:
        """Remove the report. The documents stay."""
        uploads.forget(number)
        jobs.stop_ended()

    return router
