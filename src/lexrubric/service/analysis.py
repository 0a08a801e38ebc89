"""Concepts, catchphrases, headnotes, similar cases and audits: each for a text, a batch, or files. None is stored."""

from dataclasses import replace
from threading import Event
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import APIRouter, Query, Request, Response, UploadFile
from pydantic import Field

from lexrubric.api.serving import TaskName
from lexrubric.batch.reading import as_results
from lexrubric.batch.run import error_of
from lexrubric.document import Document, Failure
from lexrubric.service.records import Record, Records, records_reply
from lexrubric.service.replies import json_reply
from lexrubric.service.requests import Language, Name, Strict, Text, new_router, uploaded
from lexrubric.service.workers import Workers

Limit = Annotated[int, Field(ge=1, le=1000)]
AnyText = TypeVar("AnyText", bound=Text)
Names = Annotated[tuple[Name, ...], Field(max_length=100)]


class ConceptOptions(Strict):
    lang: Language | None = Field(None, description="Of the texts. Detected if left out.")
    label_lang: Language | None = Field(None, description="Of the concepts' names.")
    limit: Limit | None = None
    threshold: float | None = Field(None, ge=0, le=1)
    level: Literal["concept", "microthesaurus", "domain"] = "concept"
    include: Names = ()
    exclude: Names = ()


class CatchphraseOptions(Strict):
    lang: Language | None = None
    limit: Limit | None = None
    raw: bool = False
    stop_phrases: Names = ()


class SimilarOptions(Strict):
    lang: Language | None = None
    limit: int | None = Field(None, ge=1, le=100, description="If left out, up to ten, and only those that stand out.")
    catchphrases: Names = ()
    concepts: Names = ()
    areas: Names = Field((), description="Ids or names; all must fit.")
    courts: Names = Field((), description="Words of a court's name.")
    years: Name | None = Field(None, examples=["1990-1999"])


class AuditOptions(Strict):
    lang: Language | None = None
    label_lang: Language | None = None
    threshold: float | None = Field(None, ge=0, le=1, description="The score from which a concept is missing.")
    include: Names = ()
    exclude: Names = ()


class IndexedText(Text):
    labels: Names = Field(description="The concepts that indexers gave it: ids, URIs or names.", examples=[["1907"]])

    def document(self) -> Document | Failure:
        document = super().document()
        return replace(document, labels=self.labels) if isinstance(document, Document) else document


class Batch(Strict, Generic[AnyText]):
    documents: list[AnyText] = Field(max_length=1000)


def routes(workers: Workers) -> APIRouter:
    router = new_router("/api", "analysis")
    _add_task(router, workers, "concepts", ConceptOptions)
    _add_task(router, workers, "catchphrases", CatchphraseOptions)
    _add_task(router, workers, "headnote", CatchphraseOptions)
    _add_task(router, workers, "similar", SimilarOptions)
    _add_task(router, workers, "audit", AuditOptions, IndexedText)

    @router.post("/read/files", response_model=Records)
    async def read(request: Request, file: list[UploadFile]) -> Response:
        """The text of each document in the files, in which the offsets of evidence count."""
        return await workers.upload(request, lambda gone: records_reply(list(as_results(uploaded(file, gone)))))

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
            return records_reply(workers.apply(name, dict(options), uploaded(file, gone)))

        return await workers.upload(request, work)
