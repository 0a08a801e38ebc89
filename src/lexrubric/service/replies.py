"""JSON replies, and errors as problem documents (RFC 9457), which is also how Annif sends them."""

import re
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import orjson
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from lexrubric.errors import LexrubricError, ModelError
from lexrubric.review.records import ConflictError, NotFoundError, StorageError

_PROBLEM_TYPE = "application/problem+json"
_STATUSES = {NotFoundError: 404, ConflictError: 409, StorageError: 503, ModelError: 503}


class Problem(BaseModel):
    type: str
    title: str
    detail: str
    status: int


PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {
        "description": "Refused; `detail` says why.",
        "content": {_PROBLEM_TYPE: {"schema": Problem.model_json_schema()}},
    }
}


def json_reply(content: object) -> Response:
    """Routes declare their reply's shape for OpenAPI, and the tests hold them to it; it is not checked each time."""
    return Response(orjson.dumps(content, option=orjson.OPT_SERIALIZE_NUMPY), media_type="application/json")


def problem(status: int, detail: str, headers: Mapping[str, str] | None = None, title: str | None = None) -> Response:
    content = {"type": "about:blank", "title": title or HTTPStatus(status).phrase, "detail": detail, "status": status}
    return Response(orjson.dumps(content), status, headers, _PROBLEM_TYPE)


class TitledError(HTTPException):
    """A refusal whose title is not the usual one for its status."""

    def __init__(self, status: int, title: str, detail: str) -> None:
        super().__init__(status, detail)
        self.title = title


def reworded(message: str) -> str:
    """The library's remedies name options of the command line, which a client or a reviewer does not have."""
    message = re.sub(r"Name it with --(\w+)-column", r'Rename it to "\1"', message)
    return message.replace("--lang", "the language")


async def _refused(request: Request, error: HTTPException) -> Response:
    return problem(error.status_code, error.detail, error.headers, getattr(error, "title", None))


async def _invalid(request: Request, error: RequestValidationError | ValidationError) -> Response:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return problem(400, f"Not valid JSON: {first['ctx']['error']}.")
    if first["loc"] == ("body",) and "json" not in request.headers.get("content-type", ""):
        return problem(415, "The body must be JSON, sent with Content-Type: application/json.")
    where = ".".join(str(part)[:60] for part in first["loc"])
    return problem(400, f"{where}: {first['msg']}.".removeprefix(": "))


async def _users_error(request: Request, error: LexrubricError) -> Response:
    return problem(_STATUSES.get(type(error), 400), reworded(str(error)))


async def _gone(request: Request, error: ClientDisconnect) -> Response:
    return problem(400, "The request was cut short.")


async def _fault(request: Request, error: Exception) -> Response:
    return problem(500, "The service failed. Its log says where; please report it.")


HANDLERS: dict[Any, Any] = {
    HTTPException: _refused,
    RequestValidationError: _invalid,
    ValidationError: _invalid,
    LexrubricError: _users_error,
    ClientDisconnect: _gone,
    Exception: _fault,
}
