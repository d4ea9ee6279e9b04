"""One log line for each request, and Prometheus metrics if they are on."""

import logging
import time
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
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.web.site import Site

log = logging.getLogger("watch.requests")


class Metrics:
    def __init__(self, site: Site) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.requests = Counter("watch_requests", "Requests answered.", ["route", "status"], registry=registry)
        self.seconds = Histogram("watch_request_seconds", "Time until the answer began.", ["route"], registry=registry)
        streams = Gauge("watch_open_streams", "Open pages and event streams.", registry=registry)
        streams.set_function(lambda: site.service.live.watchers)
        queue = Gauge("watch_solver_queue", "Jobs waiting for the solver.", registry=registry)
        queue.set_function(lambda: site.service.engine.queued)

    async def report(self) -> Response:
        return Response(generate_latest(self._registry), media_type=CONTENT_TYPE_LATEST)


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
        if self._access_log:
            # No query, header or body is logged, and no path holds a token.
            client, path = (scope.get("client") or "-")[0], quote(scope["path"][:200], errors="replace")
            log.info("%s %s %s %d %.1fms", quote(client, ":"), scope.get("method", "WS"), path, status, seconds * 1000)
        if self._metrics:
            route = getattr(scope.get("route"), "path", "other")
            self._metrics.requests.labels(route, status).inc()
            self._metrics.seconds.labels(route).observe(seconds)
