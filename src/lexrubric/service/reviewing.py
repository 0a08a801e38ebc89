"""The routes behind the review page that concern the queue and its documents. No other site may call them."""

import getpass
import tempfile
from contextlib import ExitStack, suppress
from functools import partial
from typing import Annotated, Any, BinaryIO, cast

from fastapi import APIRouter, Depends, Header, Query, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field
from starlette.background import BackgroundTask

from lexrubric.document import Document, Match
from lexrubric.review.desk import Review
from lexrubric.review.exports import Contents
from lexrubric.review.queue import Order, Progress, State, View
from lexrubric.review.records import Choice, ConflictError, Kind, Listing, Sender, Verdict
from lexrubric.review.sheet import Sheet
from lexrubric.service.replies import json_reply
from lexrubric.service.requests import Count, Key, Label, Language, Name, Strict, new_router
from lexrubric.writers import FORMATS

_EXPORTS = ("corpus", "history", *FORMATS)


class Chosen(Strict):
    kind: Kind
    id: Name = Field(description="A concept's id or URI, or a catchphrase.")
    verdict: Verdict | None = Field(description="null withdraws a decision.")
    near: Count = Field(0, description="Where in the text a new catchphrase was selected.")


class Change(Strict):
    reviewer: Label
    revision: int = Field(description="As last seen. A decision that goes against a later one gets 409.")
    decisions: list[Chosen] = Field([], max_length=200)
    cutoff: float | None = Field(None, ge=0, le=1)
    finished: bool | None = Field(None, description="A finished document takes no change unless this is false.")
    client: Name = Field("", description="A name that only this client has. Its own changes never conflict.")
    number: Count = Field(0, description="Rises with each change of that client, so that none is saved twice.")
    fingerprint: Name | None = Field(None, description="From the listing. If the document has another, 404.")


class Move(Strict):
    batch: Label


class QueueOptions(Strict):
    batch: Label | None = None
    state: State = "all"
    order: Order = Field("certainty", description="By default the least certain first, and the finished last.")
    q: Name = Field("", description="Words of the title, id, identifier or date.")
    offset: Count = 0
    limit: int = Field(100, ge=1, le=100_000)


class ExportOptions(Strict):
    format: str = Field("jsonl", json_schema_extra={"enum": [*_EXPORTS]})
    kind: Contents = "concepts"
    batch: Label | None = None
    finished_only: bool = False
    lang: Language | None = None


class Settings(BaseModel):
    queue: str = Field(description="Names this database. Send it as Lexrubric-Queue, and any other answers 409.")
    reviewer: str = Field(description="A name to offer: the account's, unless the service is shared.")
    formats: list[str]


class Queue(BaseModel):
    batches: list[Progress]
    matching: int
    documents: list[Listing]


def same_queue(review: Review) -> Any:
    """A page that stays open while the service restarts on another folder must not act on that one's documents."""

    async def check(lexrubric_queue: Annotated[str | None, Header(include_in_schema=False)] = None) -> None:
        if lexrubric_queue not in (None, review.store.name):
            raise ConflictError("The service now runs on another data folder. Reload the page.", code="other-queue")

    return Depends(check)


def routes(review: Review, *, shared: bool) -> APIRouter:
    router, store = new_router("/api/review", "review"), review.store

    @router.get("/settings")
    def settings() -> Settings:
        formats = [name for name, format in FORMATS.items() if "concepts" in format.kinds]
        return Settings(queue=store.name, reviewer="" if shared else _account(), formats=formats)

    @router.get("/documents", response_model=Queue)
    def queue(options: Annotated[QueueOptions, Query()]) -> Response:
        keys = review.queue.keys(View(options.batch, options.state, options.order, options.q))
        documents = review.queue.listings(keys[options.offset : options.offset + options.limit])
        return json_reply({"batches": review.queue.progress(), "matching": len(keys), "documents": documents})

    @router.get("/documents/{key}", response_model=Sheet)
    def sheet(key: Key, lang: Language | None = None) -> Response:
        """The suggestions and decisions, with the concepts' names in `lang`."""
        return json_reply(review.sheet(store.case(key), lang))

    @router.get("/documents/{key}/text", response_model=Document)
    def text(key: Key) -> Response:
        return json_reply(store.document(key))

    @router.get("/documents/{key}/similar", response_model=dict[str, list[Match]])
    def similar(key: Key) -> Response:
        return json_reply({"results": review.similar(key)})

    @router.patch("/documents/{key}", response_model=Sheet)
    def change(key: Key, change: Change, lang: Language | None = None) -> Response:
        """The reply comes once the change is on disk."""
        choices = [Choice(**dict(chosen)) for chosen in change.decisions]
        sender = Sender(change.client, change.number, change.fingerprint)
        settings: dict[str, Any] = {"cutoff": change.cutoff, "finished": change.finished, "sender": sender}
        return json_reply(review.sheet(review.change(key, change.revision, change.reviewer, choices, **settings), lang))

    @router.put("/documents/{key}/batch", status_code=204)
    def move(key: Key, move: Move) -> None:
        review.queue.move(key, move.batch)

    @router.delete("/documents/{key}", status_code=204)
    def erase(key: Key, revision: int | None = None, fingerprint: Name | None = None) -> None:
        """Given a `revision`, the document is kept if it has changed since."""
        store.erase(key, revision=revision, fingerprint=fingerprint)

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
