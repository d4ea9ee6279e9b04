"""Putting the site together."""

import gc
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI
from starlette.types import ASGIApp, Receive, Scope, Send

from app.engine import Engine
from app.matches.running import running
from app.settings import Settings
from app.storage.opening import open_database
from app.web.api import routes as api
from app.web.http import errors
from app.web.http.guards import Guards
from app.web.http.monitoring import Metrics, Monitoring
from app.web.moves import MoveRoute
from app.web.pages import home, plumbing
from app.web.pages.match import actions as table
from app.web.pages.match import page as match
from app.web.pages.match import socket as live
from app.web.pages.player import links
from app.web.pages.player import settings as account
from app.web.pages.study import analysis, history, learn, puzzles, records
from app.web.pages.study import review as replay
from app.web.site import Site

_PAGES = (table, live, match, replay, home, history, records, analysis, puzzles, learn, account, links, plumbing)
_YOUNG_OBJECTS = 20_000
"""More than the requests in flight hold. At Python's 700, the collector walks each request several times over."""


class Application:
    """The ASGI application. The database must already be migrated.

    Tests pass an `engine` that is already running, and that outlives the application.
    """

    def __init__(self, settings: Settings, engine: Engine | None = None) -> None:
        self.site, self._engine = Site(settings), engine
        self.api = FastAPI(
            title="Watch",
            version=version("watch-game"),
            summary="Play and analyse Watch, Claude Soucie's board game.",
            lifespan=self._lifespan,
            docs_url=None,  # these two load scripts from another host
            redoc_url=None,
            redirect_slashes=False,
            telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        )
        errors.install(self.api)
        self.api.openapi = partial(_with_bearer_scheme, self.api.openapi)  # type: ignore[method-assign]
        # Not `include_router`: each request would be matched again in every router that it passes through.
        self.api.routes.extend(route for module in (api, *_PAGES) for route in module.router.routes)
        self.api.routes.sort(key=lambda route: not isinstance(route, MoveRoute))  # they are tried in order
        metrics = Metrics(self.site) if settings.metrics else None
        if metrics:
            self.api.add_api_route("/metrics", metrics.report, include_in_schema=False)
        self._app: ASGIApp = Guards(self.api, self.site)
        if metrics or settings.access_log:
            self._app = Monitoring(self._app, settings.access_log, metrics)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)

    @asynccontextmanager
    async def _lifespan(self, _: FastAPI) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            engine = self._engine or Engine()
            if self._engine is None:
                engine.start()
                stack.callback(engine.stop)
                gc.freeze()  # what is loaded by now stays, so the collector need not pause to walk it
                gc.set_threshold(_YOUNG_OBJECTS)
            database = open_database(self.site.settings.database_url)
            self.site.service = await stack.enter_async_context(running(database, engine))
            yield


def _with_bearer_scheme(generate: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """Declared here because FastAPI's own way, a security dependency, would run on every move."""
    document = generate()
    document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return document
