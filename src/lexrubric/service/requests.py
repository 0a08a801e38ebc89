"""Reading requests: JSON, forms, files, and the fields that several routes share."""

import asyncio
from codecs import BOM_UTF8
from collections.abc import Callable, Coroutine, Iterable, Iterator
from dataclasses import replace
from threading import Event
from typing import Annotated, Any
from urllib.parse import parse_qsl

import orjson
from fastapi import APIRouter, Path, Request, Response, UploadFile
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from lexrubric.api.reading import from_text
from lexrubric.api.uploads import read_upload
from lexrubric.document import Document, Failure
from lexrubric.service.replies import PROBLEMS, RefusalError
from lexrubric.service.workers import SMALL, until
from lexrubric.text.language import checked_language

_FORM_TYPE = "application/x-www-form-urlencoded"
_MOST_FIELDS = 100
_LARGEST = 2**53  # that both SQLite and JavaScript hold
NAME_LENGTH = 300

Name = Annotated[str, Field(max_length=NAME_LENGTH)]
Names = Annotated[tuple[Name, ...], Field(max_length=100)]
Language = Annotated[str, Field(pattern="^[a-zA-Z]{2,3}$", examples=["en"])]
Label = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
Count = Annotated[int, Field(ge=0, le=_LARGEST)]
Key = Annotated[int, Path(ge=1, le=_LARGEST, examples=[1])]
Title = Annotated[str, Field(max_length=20_000)]


class Strict(BaseModel):
    """A misspelt field is refused rather than ignored."""

    model_config = ConfigDict(extra="forbid")


class Text(Strict):
    text: str = Field(examples=["Regulation on the labelling of honey"])
    title: Title = Field("", description="Found in the text if left out.")
    id: Name = ""
    lang: Language | None = Field(None, description="Detected if left out.")

    def document(self) -> Document | Failure:
        if is_blank(self.text) and is_blank(self.title):
            return Failure(self.id, "", "The text is empty. Give the words of the document.", "empty")
        return titled(self.text, self.title, id=self.id, lang=checked_language(self.lang))


def titled(text: str, title: str, **fields: Any) -> Document:
    return Document(text, title, **fields) if title else replace(from_text(text), **fields)


def is_blank(text: str) -> bool:
    return not text or text.isspace()


def uploaded(files: Iterable[UploadFile], gone: Event, lang: str | None) -> Iterator[Document | Failure]:
    """It waits for each file to be read, so use it in `Workers.upload`."""
    for file in until(gone, files):
        yield from until(gone, read_upload(file.file.read(), name_of(file), gone, lang=checked_language(lang)))


def name_of(file: UploadFile) -> str:
    return (file.filename or "upload")[:NAME_LENGTH]


async def read_form(request: Request) -> dict[str, str]:
    """Starlette's own parser stops at a field of 1 MB, which a long act passes."""
    if (sent := request.headers.get("content-type", _FORM_TYPE).partition(";")[0].strip().lower()) != _FORM_TYPE:
        detail = f"The body must be a form, sent as {_FORM_TYPE}, not {sent[:60]}."
        raise RefusalError(415, detail, code="wrong-media-type")
    body = await request.body()
    return _fields(body) if len(body) < SMALL else await asyncio.to_thread(_fields, body)


def form_body(fields: type[BaseModel]) -> dict[str, Any]:
    """What OpenAPI says of a route that calls `read_form`."""
    return {"requestBody": {"required": True, "content": {_FORM_TYPE: {"schema": fields.model_json_schema()}}}}


def _fields(body: bytes) -> dict[str, str]:
    try:
        return dict(parse_qsl(body.decode(), keep_blank_values=True, errors="strict", max_num_fields=_MOST_FIELDS))
    except UnicodeDecodeError as error:
        raise RefusalError(400, "The form is not in UTF-8. Encode it as UTF-8.", code="bad-request") from error
    except ValueError as error:
        detail = f"The form has over {_MOST_FIELDS} fields. Write each & in a text as %26."
        raise RefusalError(400, detail, code="bad-request") from error


def new_router(prefix: str, tag: str) -> APIRouter:
    return APIRouter(prefix=prefix, tags=[tag], responses=PROBLEMS, route_class=_Route)


class _Request(Request):
    async def json(self) -> Any:
        """Unlike the standard parser, orjson refuses NaN and half a surrogate pair, which nothing could store."""
        return orjson.loads((await self.body()).removeprefix(BOM_UTF8))


class _Route(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_strictly(request: Request) -> Response:
            return await handle(_Request(request.scope, request.receive))

        return handle_strictly
