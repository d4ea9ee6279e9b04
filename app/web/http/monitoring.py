"""One log line for each request, and Prometheus metrics if they are on."""

import logging
import os
import time
from functools import partial
from urllib.parse import quote

from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.web.site import Site

log = logging.getLogger("watch.requests")

SHARED_METRICS = "PROMETHEUS_MULTIPROC_DIR"
"""The variable that names the folder in which several workers add up their figures."""
_SAMPLE_SECONDS = 1


class Metrics:
    def __init__(self, site: Site) -> None:
        self._site, self._sampling = site, False
        self._registry = CollectorRegistry()
        own: CollectorRegistry | None = None
        if SHARED_METRICS in os.environ:
            MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]
        else:
            own = self._registry
            ProcessCollector(registry=own)
        self._requests = Counter("watch_requests", "Requests answered.", ["route", "status"], registry=own)
        self._seconds = Histogram("watch_request_seconds", "Time until the answer began.", ["route"], registry=own)
        gauge = partial(Gauge, registry=own, multiprocess_mode="livesum")
        self._streams = gauge("watch_open_streams", "Open pages and event streams.")
        self._queue = gauge("watch_solver_queue", "Jobs waiting for the solver.")

    def count(self, route: str, status: int, seconds: float) -> None:
        self._requests.labels(route, status).inc()
        self._seconds.labels(route).observe(seconds)
        if not self._sampling:  # the worker that is asked cannot look into the others
            self._sampling = True
            self._site.use_cases.vitals.sample_every(_SAMPLE_SECONDS, self._sample)

    async def report(self) -> Response:
        await self._sample()
        return Response(generate_latest(self._registry), media_type=CONTENT_TYPE_LATEST)

    async def _sample(self) -> None:
        self._streams.set(self._site.use_cases.vitals.open_streams)
        self._queue.set(self._site.use_cases.vitals.solver_queue)


class Monitoring:
    def __init__(self, app: ASGIApp, access_log: bool, metrics: Metrics | None) -> None:
        self._app, self._access_log, self._metrics = app, access_log, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began = time.perf_counter()

        async def send_and_record(message: Message) -> None:
            await send(message)
            if status := 101 if message["type"] == "websocket.accept" else message.get("status"):
                self._record(scope, status, time.perf_counter() - began)

        await self._app(scope, receive, send_and_record)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        route = getattr(scope.get("route"), "path", None)
        if self._access_log:
            # Only the route's pattern: an id in a path opens its match or group, even in one that leads nowhere.
            client, method = quote((scope.get("client") or "-")[0], ":"), scope.get("method", "WS")
            pattern = scope.get("root_path", "") + route if route else "other"
            log.info("%s %s %s %d %.1fms", client, method, pattern, status, seconds * 1000)
        if self._metrics:
            self._metrics.count(route or "other", status, seconds)
