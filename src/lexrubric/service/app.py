"""Putting the routes together."""

from importlib.resources import files
from pathlib import PurePath

from fastapi import APIRouter, FastAPI, HTTPException, Response
from starlette.types import ASGIApp

from lexrubric import __version__
from lexrubric.api.reviewing import Review
from lexrubric.service import analysis, annif, lookup, reconciliation, reviewing
from lexrubric.service.guard import Guard
from lexrubric.service.lanes import Lanes
from lexrubric.service.replies import HANDLERS

# Spelled out, since Windows takes a file's type from its registry, where scripts are often plain text.
_MEDIA_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


def create_app(review: Review, *, token: str | None = None, allow_learn: bool = False) -> ASGIApp:
    app = FastAPI(
        title="lexrubric",
        version=__version__,
        exception_handlers=HANDLERS,
        docs_url=None,  # both documentation pages load their scripts from another host
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # its records could quote a document
    )
    lanes = Lanes(review.indexer)
    app.include_router(annif.routes(review, lanes, allow_learn))
    app.include_router(analysis.routes(lanes))
    app.include_router(lookup.routes(review.indexer))
    app.include_router(reviewing.routes(review, lanes, shared=token is not None))
    app.include_router(reconciliation.routes(review.indexer.thesaurus))
    app.include_router(_page())
    return Guard(app, token)


def _page() -> APIRouter:
    """The files are read once, here, so that no request names a path."""
    router = APIRouter(include_in_schema=False)
    contents = {file.name: file.read_bytes() for file in (files(__package__) / "static").iterdir()}

    @router.get("/static/{name}")
    async def static(name: str) -> Response:
        if name not in contents:
            raise HTTPException(404)
        return Response(contents[name], media_type=_MEDIA_TYPES.get(PurePath(name).suffix))

    @router.api_route("/", methods=["GET", "HEAD"])
    async def page() -> Response:
        return await static("index.html")

    return router
