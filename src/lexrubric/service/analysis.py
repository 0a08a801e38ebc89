"""Concepts, catchphrases, headnotes, similar cases and audits: each for a text, a batch, or files. None is stored."""

from dataclasses import replace
from threading import Event
from typing import Annotated, Any, Generic, TypeVar

from fastapi import APIRouter, Query, Request, Response, UploadFile
from pydantic import Field

from lexrubric.api.auditing import AuditOptions
from lexrubric.api.concepts import SuggestOptions
from lexrubric.api.headnotes import HeadnoteOptions
from lexrubric.api.serving import TaskName
from lexrubric.batch.reading import as_results
from lexrubric.batch.run import error_of
from lexrubric.document import Document, Failure
from lexrubric.phrases.options import CatchphraseOptions
from lexrubric.precedents.options import SimilarOptions
from lexrubric.service.options import MATCH_LIMIT, offered
from lexrubric.service.records import Record, Records, records_reply
from lexrubric.service.replies import json_reply
from lexrubric.service.requests import Language, Names, Strict, Text, new_router, uploaded
from lexrubric.service.workers import Workers

AnyText = TypeVar("AnyText", bound=Text)


class IndexedText(Text):
    labels: Names = Field(description="The concepts that indexers gave it: ids, URIs or names.", examples=[["1907"]])

    def document(self) -> Document | Failure:
        document = super().document()
        return replace(document, labels=self.labels) if isinstance(document, Document) else document


class Batch(Strict, Generic[AnyText]):
    documents: list[AnyText] = Field(max_length=1000)


def routes(workers: Workers) -> APIRouter:
    router = new_router("/api", "analysis")
    _add_task(router, workers, "concepts", offered(SuggestOptions))
    _add_task(router, workers, "catchphrases", offered(CatchphraseOptions))
    _add_task(router, workers, "headnote", offered(HeadnoteOptions))
    _add_task(router, workers, "similar", offered(SimilarOptions, limit=MATCH_LIMIT))
    _add_task(router, workers, "audit", offered(AuditOptions), IndexedText)

    @router.post("/read/files", response_model=Records)
    async def read(request: Request, file: list[UploadFile], lang: Language | None = None) -> Response:
        """The text of each document in the files, in which the offsets of evidence count. `lang` is that of scans."""
        return await workers.upload(request, lambda gone: records_reply(list(as_results(uploaded(file, gone, lang)))))

    return router


def _add_task(router: APIRouter, workers: Workers, name: TaskName, model: type[Strict], body: Any = Text) -> None:
    Options: Any = Annotated[model, Query()]
    Body: Any = body
    Bodies: Any = Batch[Body]

    @router.post(f"/{name}", response_model=Record, name=f"{name} for a text")
    async def one(request: Request, text: Body, options: Options) -> Response:
        (outcome,) = await workers.run(request, name, dict(options), [text.document()])
        if isinstance(outcome, Failure):
            raise error_of(outcome)
        return json_reply(outcome.to_dict())

    @router.post(f"/{name}/batch", response_model=Records, name=f"{name} for a batch")
    async def many(request: Request, batch: Bodies, options: Options) -> Response:
        return records_reply(
            await workers.run(request, name, dict(options), [text.document() for text in batch.documents])
        )

    @router.post(f"/{name}/files", response_model=Records, name=f"{name} for files")
    async def files(request: Request, file: list[UploadFile], options: Options) -> Response:
        def work(gone: Event) -> Response:
            return records_reply(workers.apply(name, dict(options), uploaded(file, gone, options.lang)))

        return await workers.upload(request, work)
