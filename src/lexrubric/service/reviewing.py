"""The routes behind the review page. No other site may call them."""

import asyncio
import getpass
import tempfile
from contextlib import ExitStack, suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, BinaryIO, Literal, cast

from fastapi import APIRouter, Path, Query, Response, UploadFile
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field, StringConstraints
from starlette.background import BackgroundTask

from lexrubric.api.reviewing import Added, Choice, Review
from lexrubric.document import Document, Failure, Match
from lexrubric.errors import InputError
from lexrubric.review.records import Kind, Listing, Progress, Verdict
from lexrubric.review.sheet import Sheet
from lexrubric.service.analysis import Failed, failed
from lexrubric.service.lanes import Lanes
from lexrubric.service.replies import json_reply, reworded
from lexrubric.service.requests import Language, Name, Strict, Text, new_router, uploaded
from lexrubric.writers import FORMATS

_LARGEST = 2**53  # that both SQLite and JavaScript hold
Key = Annotated[int, Path(ge=1, le=_LARGEST, examples=[1])]
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
_EXPORTS = ("corpus", "history", *FORMATS)


class Chosen(Strict):
    kind: Kind
    id: Name = Field(description="A concept's id or URI, or a catchphrase.")
    verdict: Verdict | None = Field(description="null withdraws a decision.")
    near: int = Field(0, ge=0, le=_LARGEST, description="Where in the text a new catchphrase was selected.")


class Change(Strict):
    reviewer: Label
    revision: int = Field(description="As last seen. If the document has changed since, the reply is 409.")
    decisions: list[Chosen] = Field([], max_length=200)
    cutoff: float | None = Field(None, ge=0, le=1)
    finished: bool | None = None


class ExportOptions(Strict):
    format: str = Field("jsonl", json_schema_extra={"enum": [*_EXPORTS]})
    kind: Literal["concepts", "catchphrases"] = "concepts"
    batch: Label | None = None
    finished_only: bool = False
    lang: Language | None = None


class Settings(BaseModel):
    reviewer: str = Field(description="A name to offer: the account's, unless the service is shared.")
    formats: list[str]


class Queue(BaseModel):
    batches: list[Progress]
    documents: list[Listing]


class Arrivals(BaseModel):
    results: list[Added | Failed]


def routes(review: Review, lanes: Lanes, *, shared: bool) -> APIRouter:
    router, store = new_router("/api/review", "review"), review.store

    @router.get("/settings")
    def settings() -> Settings:
        return Settings(reviewer="" if shared else _account(), formats=[*FORMATS])

    @router.get("/documents", response_model=Queue)
    def queue(
        batch: Label | None = None, offset: int = Query(0, ge=0, le=_LARGEST), limit: int = Query(100, ge=1, le=10_000)
    ) -> Response:
        """Least certain first, and the finished last."""
        return json_reply({"batches": store.progress(), "documents": store.queue(batch, offset, limit)})

    @router.post("/documents", response_model=Added)
    async def add_text(text: Text, batch: Label = "Inbox") -> Response:
        (outcome,) = await asyncio.to_thread(review.add, [text.document()], batch)
        if isinstance(outcome, Failure):
            raise InputError(str(outcome))
        return json_reply(outcome)

    @router.post("/files", response_model=Arrivals)
    async def add_files(file: list[UploadFile], batch: Label = "Inbox", lang: Language | None = None) -> Response:
        outcomes = await lanes.slowly(lambda: review.add(uploaded(file), batch, lang))
        return json_reply({"results": [failed(one) if isinstance(one, Failure) else one for one in outcomes]})

    @router.get("/documents/{key}", response_model=Sheet)
    def sheet(key: Key, lang: Language | None = None) -> Response:
        """The suggestions and decisions, with the concepts' names in `lang`."""
        return json_reply(review.sheet(store.case(key), lang))

    @router.get("/documents/{key}/text", response_model=Document)
    def text(key: Key) -> Response:
        document = store.document(key)
        return json_reply(replace(document, notes=tuple(map(reworded, document.notes))))

    @router.get("/documents/{key}/similar", response_model=dict[str, list[Match]])
    def similar(key: Key) -> Response:
        return json_reply({"results": review.similar(key)})

    @router.patch("/documents/{key}", response_model=Sheet)
    def change(key: Key, change: Change, lang: Language | None = None) -> Response:
        """The reply comes once the change is on disk."""
        choices = [Choice(**dict(chosen)) for chosen in change.decisions]
        settings: dict[str, Any] = {"cutoff": change.cutoff, "finished": change.finished}
        return json_reply(review.sheet(review.change(key, change.revision, change.reviewer, choices, **settings), lang))

    @router.delete("/documents/{key}", status_code=204)
    def erase(key: Key) -> None:
        store.erase(key)

    @router.delete("/documents", status_code=204)
    def erase_batch(batch: Label) -> None:
        store.erase_batch(batch)

    @router.get("/export", response_class=StreamingResponse)
    def export(options: Annotated[ExportOptions, Query()]) -> Response:
        """What was accepted, in an output format; `corpus`, finished documents to train on; or the `history`."""
        with ExitStack() as opened:
            file = cast(BinaryIO, opened.enter_context(tempfile.TemporaryFile()))
            review.export(file, **dict(options))
            file.seek(0)
            close = BackgroundTask(opened.pop_all().close)
        format = FORMATS.get(options.format, FORMATS["jsonl"])
        stem = options.kind if options.format in FORMATS else options.format
        headers = {"content-disposition": f'attachment; filename="{stem}{(format.suffixes or [".csv"])[0]}"'}
        return StreamingResponse(iter(partial(file.read, 1 << 20), b""), 200, headers, format.media_type, close)

    return router


def _account() -> str:
    with suppress(OSError, KeyError, ImportError):  # a container's user may have no name
        return getpass.getuser()
    return ""
