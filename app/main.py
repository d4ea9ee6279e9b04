"""Builds the application from its features."""

import asyncio
import gc
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from importlib.metadata import version
from typing import Any

from fastapi import Depends, FastAPI
from fastapi.routing import iter_route_contexts
from starlette.requests import HTTPConnection
from starlette.routing import Router
from starlette.types import ASGIApp, Receive, Scope, Send

from app.admin import private_site
from app.admin.feature import ADMIN
from app.admin.pages.access import send_to_blocked
from app.core.accounting import MeteredThreads
from app.core.db.database import Database
from app.core.db.opening import open_database
from app.core.db.store import Store
from app.core.jobs import Background
from app.core.live.hub import PRESENCE_SECONDS, Hub
from app.core.services import Services
from app.core.settings import Settings
from app.engine import Engine
from app.groups.feature import GROUPS
from app.groups.privacy import hide_pupils_matches
from app.home.feature import HOME
from app.inbox.feature import INBOX
from app.inbox.push.sender import PushSender
from app.matches.feature import MATCHES
from app.matches.game_time import GameTime
from app.players.feature import PLAYERS
from app.players.visitor import Visitor, VisitorBlocked, identify
from app.review.feature import REVIEW
from app.tablets.feature import TABLETS
from app.tablets.visitors import keep_to_the_class
from app.teaching.feature import TEACHING
from app.tournaments.feature import TOURNAMENTS
from app.training.feature import TRAINING
from app.web import errors, plumbing
from app.web.guards import Guards
from app.web.limits import BODY_BYTES
from app.web.monitoring import Metrics, Monitoring
from app.web.routing import MoveRoute, run_in_turn
from app.web.site import Site
from app.web.streams import keep_socket

FEATURES = (HOME, ADMIN, TEACHING, TABLETS, TOURNAMENTS, GROUPS, TRAINING, REVIEW, INBOX, MATCHES, PLAYERS)
"""Each imports only those after it. They hear of a change to a match in this order, so its group has named the seats
before the inbox tells anyone."""

_YOUNG_OBJECTS = 20_000
"""More than the requests in flight hold. At Python's 700, the collector walks each request several times over."""


@asynccontextmanager
async def running(
    database: Database, engine: Engine, settings: Settings, *, serving: bool = True
) -> AsyncIterator[Services]:
    """The features without the web. The database must be migrated. The engine is the caller's to start and stop.

    A command is not `serving`: it tells the servers what it changes, and takes up none of their work.
    """
    services = Services()
    services[Database], services[Engine], services[Settings] = database, engine, settings
    store, hub, background = services[Store], services[Hub], services[Background]
    for feature in FEATURES:
        feature.connect(services)
    async with AsyncExitStack() as stack:
        store.start()
        stack.push_async_callback(store.stop)
        await hub.start()  # before the first read: from here on, a restore is refused
        stack.push_async_callback(hub.stop)
        stack.push_async_callback(services[PushSender].close)
        stack.push_async_callback(background.stop)
        await services[GameTime].load()
        if serving:
            background.every(PRESENCE_SECONDS, hub.repeat_presence)
            for feature in FEATURES:
                feature.start(services)
        yield services


async def check_visitor(request: HTTPConnection) -> None:
    """Runs before every feature's routes. It is one dependency, since each costs every move some time."""
    await identify(request)
    await keep_to_the_class(request)
    await hide_pupils_matches(request)


def build_api(private: bool, metrics: Metrics | None) -> FastAPI:
    """The routes. They hold nothing of one site: each request's scope brings that."""
    api = FastAPI(
        title="Watch",
        version=version("watch-game"),
        summary="Play and analyse Watch, Claude Soucie's board game.",
        docs_url=None,  # these two load scripts from another host
        redoc_url=None,
        max_body_size=BODY_BYTES,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    errors.install(api)
    api.openapi = partial(_with_bearer_scheme, api.openapi)  # type: ignore[method-assign]
    api.add_exception_handler(private_site.Outsider, private_site.turn_away)
    api.add_exception_handler(VisitorBlocked, send_to_blocked)
    api.router.default = partial(run_in_turn, errors.not_found)
    checks = [*([Depends(private_site.require_a_way_in)] if private else []), Depends(check_visitor)]
    routers = [router for feature in reversed(FEATURES) for router in feature.routers]
    moves = [router for router in routers if router.route_class is MoveRoute]
    for router in (*moves, plumbing.router, *(each for each in routers if each.route_class is not MoveRoute)):
        api.include_router(router, dependencies=[] if router is plumbing.router else checks)
    if metrics:
        api.add_api_route("/metrics", metrics.report, include_in_schema=False)
    list(iter_route_contexts(api.routes))  # or FastAPI prepares them during the first requests
    return api


class Application:
    """The ASGI application. The database must already be migrated.

    Tests pass an `engine` that is already running, and that outlives the application.
    """

    def __init__(self, settings: Settings, engine: Engine | None = None) -> None:
        template_globals = {name: value for feature in FEATURES for name, value in feature.template_globals.items()}
        self.site, self._engine = Site(settings, Visitor, template_globals), engine
        metrics = Metrics(self.site) if settings.metrics else None
        self.api, self._starter = build_api(settings.private, metrics), Router(lifespan=self._lifespan)
        self._app: ASGIApp = Guards(self.api, self.site)
        if metrics or settings.access_log:
            self._app = Monitoring(self._app, settings.access_log, metrics)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._starter if scope["type"] == "lifespan" else self._app)(scope, receive, send)
        await keep_socket(scope, receive, send)

    @asynccontextmanager
    async def _lifespan(self, _: object) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            engine = self._engine or Engine()
            if self._engine is None:
                engine.start()
                stack.callback(engine.stop)
                gc.freeze()  # what is loaded by now stays, so the collector need not pause to walk it
                gc.set_threshold(_YOUNG_OBJECTS)
            asyncio.get_running_loop().set_default_executor(MeteredThreads(thread_name_prefix="watch-work"))
            database = open_database(self.site.settings.database_url)
            self.site.services = await stack.enter_async_context(running(database, engine, self.site.settings))
            yield


def _with_bearer_scheme(generate: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """`Visitor` reads the token, from a header or a cookie, so no security dependency declares the scheme."""
    document = generate()
    document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return document
