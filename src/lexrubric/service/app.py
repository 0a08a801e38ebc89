"""Putting the routes together."""

from pathlib import Path
from typing import cast

from fastapi import APIRouter, FastAPI, HTTPException, Response
from starlette.types import ASGIApp

from lexrubric import __version__
from lexrubric.api.serving import Indexer
from lexrubric.review.desk import Review
from lexrubric.service import analysis, annif, batches, cases, learning, lookup, reconciliation, reviewing, uploading
from lexrubric.service.guard import Guard
from lexrubric.service.metrics import Metrics
from lexrubric.service.replies import HANDLERS
from lexrubric.service.upload_jobs import UploadJobs
from lexrubric.service.workers import Workers

_STATIC = Path(__file__).with_name("static")
# Spelled out, since Windows takes a file's type from its registry, where scripts are often plain text.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


def create_app(review: Review, *, token: str | None = None, allow_learn: bool = False) -> ASGIApp:
    app = FastAPI(
        title="lexrubric",
        version=__version__,
        exception_handlers=HANDLERS,
        docs_url=None,  # FastAPI's own pages load their scripts from another host
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # its records could quote a document
    )
    indexer = cast(Indexer, review.indexer)  # a review declares only the part that it uses
    workers = Workers(indexer)
    jobs = UploadJobs(review, workers.uploads)
    app.include_router(analysis.routes(workers))
    app.include_router(cases.routes(indexer, workers))
    app.include_router(lookup.routes(indexer))
    for router in (
        reviewing.routes(review, shared=token is not None),
        batches.routes(review, jobs),
        uploading.routes(review, jobs, workers),
        learning.routes(review, workers),
    ):
        app.include_router(router, dependencies=[reviewing.same_queue(review)])
    app.include_router(annif.routes(review, indexer, workers, allow_learn))
    app.include_router(reconciliation.routes(indexer.thesaurus))
    metrics = Metrics(review.queue)
    app.include_router(metrics.routes())
    app.include_router(_pages())
    return metrics.measuring(Guard(app, token))


def _pages() -> APIRouter:
    """The files are read once, here, so that no request names a path."""
    router = APIRouter(include_in_schema=False)
    contents = {file.relative_to(_STATIC).as_posix(): file.read_bytes() for file in _STATIC.rglob("*.*")}

    @router.get("/static/{name:path}")
    async def static(name: str) -> Response:
        if name not in contents:
            raise HTTPException(404)
        return Response(contents[name], media_type=_MEDIA_TYPES.get(Path(name).suffix))

    @router.api_route("/", methods=["GET", "HEAD"])
    async def page() -> Response:
        return await static("index.html")

    @router.get("/docs")
    async def docs() -> Response:
        return await static("docs.html")

    return router
