"""Counts and times of requests, for Prometheus. A request is known by its route's pattern, never by its address."""

import time
from typing import Any

from fastapi import APIRouter, Response
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from lexrubric.review.queue import Queue

_SECONDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)
_METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}


class Metrics:
    def __init__(self, queue: Queue) -> None:
        self._queue, self._registry = queue, CollectorRegistry()
        ProcessCollector(registry=self._registry)
        own: dict[str, Any] = {"namespace": "lexrubric", "registry": self._registry}
        self._requests = Counter("requests", "Requests answered.", ["method", "route", "status"], **own)
        self._seconds = Histogram("request_seconds", "Time to answer.", ["method", "route"], buckets=_SECONDS, **own)
        self._running = Gauge("requests_running", "Requests being answered.", **own)
        self._documents = Gauge("review_documents", "Documents in the review queue.", ["state"], **own)

    def measuring(self, app: ASGIApp) -> ASGIApp:
        async def measured(scope: Scope, receive: Receive, send: Send) -> None:
            started, status = time.perf_counter(), 500

            async def send_noted(message: Message) -> None:
                nonlocal status
                status = message.get("status", status)
                await send(message)

            if scope["type"] != "http":
                return await app(scope, receive, send)
            try:
                with self._running.track_inprogress():
                    await app(scope, receive, send_noted)
            finally:
                method = scope["method"] if scope["method"] in _METHODS else "other"
                route = getattr(scope.get("route"), "path", "other")
                self._requests.labels(method, route, status).inc()
                self._seconds.labels(method, route).observe(time.perf_counter() - started)

        return measured

    def routes(self) -> APIRouter:
        router = APIRouter(include_in_schema=False)

        @router.get("/metrics")
        def metrics() -> Response:
            batches = self._queue.progress()
            self._documents.labels("open").set(sum(one.total - one.finished for one in batches))
            self._documents.labels("reviewed").set(sum(one.finished - one.unreviewed for one in batches))
            self._documents.labels("unreviewed").set(sum(one.unreviewed for one in batches))
            return Response(generate_latest(self._registry), media_type=CONTENT_TYPE_LATEST)

        return router
