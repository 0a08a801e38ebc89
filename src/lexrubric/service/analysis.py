"""Concepts, catchphrases and similar cases: each for one text, a batch of texts, or files. Nothing is stored."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Response, UploadFile
from pydantic import BaseModel, Field

from lexrubric.api.reading import as_results
from lexrubric.api.serving import TaskName
from lexrubric.document import Catchphrase, Failure, Match, Result, Suggestion
from lexrubric.errors import InputError
from lexrubric.service.lanes import Lanes, Outcomes
from lexrubric.service.replies import json_reply, reworded
from lexrubric.service.requests import Language, Name, Strict, Text, new_router, uploaded
from lexrubric.writers.jsonl import as_record

Limit = Annotated[int, Field(ge=1, le=1000)]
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
    limit: int = Field(10, ge=1, le=100)
    catchphrases: Names = ()
    concepts: Names = ()
    years: Name | None = Field(None, examples=["1990-1999"])


class Batch(Strict):
    documents: list[Text] = Field(max_length=1000)


class Record(BaseModel):
    """A line of `--format jsonl`. Each route fills its own field."""

    id: str
    lang: str | None
    title: str
    text: str = ""
    date: str = ""
    identifier: str = ""
    notes: list[str] = []
    model: str = ""
    thesaurus: str = ""
    concepts: list[Suggestion] = []
    catchphrases: list[Catchphrase] = []
    matches: list[Match] = []


class Failed(BaseModel):
    id: str
    error: str


class Records(BaseModel):
    results: list[Record | Failed] = Field(description="One for each document, in order.")


def routes(lanes: Lanes) -> APIRouter:
    router = new_router("/api", "analysis")
    _add_task(router, lanes, "concepts", ConceptOptions)
    _add_task(router, lanes, "catchphrases", CatchphraseOptions)
    _add_task(router, lanes, "similar", SimilarOptions)

    @router.post("/read/files", response_model=Records)
    async def read(file: list[UploadFile]) -> Response:
        """The text of each document in the files, in which the offsets of evidence count."""
        return await lanes.slowly(lambda: _records(list(as_results(uploaded(file)))))

    return router


def _add_task(router: APIRouter, lanes: Lanes, name: TaskName, model: type[Strict]) -> None:
    Options: Any = Annotated[model, Query()]

    @router.post(f"/{name}", response_model=Record, name=f"{name} for a text")
    async def one(text: Text, options: Options) -> Response:
        (outcome,) = await lanes.run(name, dict(options), [text.document()])
        if isinstance(outcome, Failure):
            raise InputError(str(outcome))
        return json_reply(_record(outcome))

    @router.post(f"/{name}/batch", response_model=Records, name=f"{name} for a batch")
    async def many(batch: Batch, options: Options) -> Response:
        return _records(await lanes.run(name, dict(options), [text.document() for text in batch.documents]))

    @router.post(f"/{name}/files", response_model=Records, name=f"{name} for files")
    async def files(file: list[UploadFile], options: Options) -> Response:
        return await lanes.slowly(lambda: _records(lanes.apply(name, dict(options), uploaded(file))))


def failed(failure: Failure) -> dict[str, str]:
    return {"id": failure.id, "error": reworded(str(failure))}


def _record(result: Result) -> dict[str, Any]:
    record = as_record(result)
    return record | {"notes": [*map(reworded, record["notes"])]} if "notes" in record else record


def _records(outcomes: Outcomes) -> Response:
    return json_reply({"results": [failed(one) if isinstance(one, Failure) else _record(one) for one in outcomes]})
