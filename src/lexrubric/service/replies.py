"""JSON replies, and errors as problem documents (RFC 9457), which is also how Annif sends them."""

import traceback
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

import orjson
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field, ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from lexrubric.document import Failure
from lexrubric.errors import LexrubricError, ModelError
from lexrubric.messages import log
from lexrubric.review.records import ConflictError, NotFoundError, StorageError

FAULT = "The service failed. Its log says where; please report it."
_PROBLEM_TYPE = "application/problem+json"
_STATUSES = {NotFoundError: 404, ConflictError: 409, StorageError: 503, ModelError: 503}
# These stand in for the library's remedies that name an option of the command line, which a client does not have.
_REMEDIES = {
    "unsupported-language": "Name the language if it is mistaken.",
    "missing-column": 'Give the column its usual name, such as "text", "title" or "id".',
    "unknown-concept": "Use the service's own thesaurus.",
    "no-names": "Choose another language for them.",
    "path-as-text": "Send the files themselves.",
}


class Problem(BaseModel):
    type: str
    title: str
    detail: str
    status: int
    code: str = Field(description="Names the cause, and stays the same when the wording changes.")


class Failed(BaseModel):
    """An input that could not be handled."""

    id: str
    error: str
    code: str


PROBLEMS: dict[int | str, dict[str, Any]] = {
    "4XX": {
        "description": "Refused; `detail` says why.",
        "content": {_PROBLEM_TYPE: {"schema": Problem.model_json_schema()}},
    }
}


def json_reply(content: object) -> Response:
    """Routes declare their reply's shape for OpenAPI, and the tests hold them to it; it is not checked each time."""
    return Response(orjson.dumps(content, option=orjson.OPT_SERIALIZE_NUMPY), media_type="application/json")


def problem(
    status: int, code: str, detail: str, headers: Mapping[str, str] | None = None, title: str | None = None
) -> Response:
    title = title or HTTPStatus(status).phrase
    content = {"type": "about:blank", "title": title, "detail": detail, "status": status, "code": code}
    return Response(orjson.dumps(content), status, headers, _PROBLEM_TYPE)


def failed(failure: Failure) -> dict[str, str]:
    return {"id": failure.id, "error": _for_clients(str(failure), failure.remedy, failure.code), "code": failure.code}


def explained(error: LexrubricError) -> str:
    return _for_clients(str(error), error.remedy, error.code)


class RefusalError(HTTPException):
    """A request that the service itself refuses. Annif's clients know some refusals by their title."""

    def __init__(self, status: int, detail: str, *, code: str, title: str | None = None) -> None:
        super().__init__(status, detail)
        self.code, self.title = code, title


def _for_clients(message: str, remedy: str, code: str) -> str:
    return (message.removesuffix(remedy) + _REMEDIES.get(code, "")).rstrip() if remedy else message


async def _refused(request: Request, error: RefusalError) -> Response:
    return problem(error.status_code, error.code, error.detail, title=error.title)


async def _unrouted(request: Request, error: HTTPException) -> Response:
    code = HTTPStatus(error.status_code).name.lower().replace("_", "-")
    return problem(error.status_code, code, error.detail, error.headers)


async def _invalid(request: Request, error: RequestValidationError | ValidationError) -> Response:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return problem(400, "bad-request", f"Not valid JSON: {first['ctx']['error']}.")
    if first["loc"] == ("body",) and "json" not in request.headers.get("content-type", ""):
        return problem(415, "wrong-media-type", "The body must be JSON, sent with Content-Type: application/json.")
    where = ".".join(str(part)[:60] for part in first["loc"])
    return problem(400, "bad-request", f"{where}: {first['msg']}.".removeprefix(": "))


async def _users_error(request: Request, error: LexrubricError) -> Response:
    status = 404 if error.code == "unknown-document" else _STATUSES.get(type(error), 400)
    return problem(status, error.code, explained(error))


async def _gone(request: Request, error: ClientDisconnect) -> Response:
    return problem(400, "cancelled", "The request was cut short.")


async def _fault(request: Request, error: Exception) -> Response:
    return problem(500, "fault", FAULT)


def log_fault(error: Exception) -> None:
    """Without the error's own message, which could quote a document."""
    frames = "".join(traceback.format_tb(error.__traceback__, -12))
    log.error("The service failed with %s. Please report this:\n%s", type(error).__name__, frames)


HANDLERS: dict[Any, Any] = {
    RefusalError: _refused,
    HTTPException: _unrouted,
    RequestValidationError: _invalid,
    ValidationError: _invalid,
    LexrubricError: _users_error,
    ClientDisconnect: _gone,
    Exception: _fault,
}
