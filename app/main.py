"""Builds the application from its features."""

import asyncio
import gc
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from importlib.metadata import version
from typing import Any

from fastapi import Depends, FastAPI
from starlette.types import ASGIApp, Receive, Scope, Send

from app.admin import private_site
from app.admin.backups import Backups
from app.admin.blocking import Blocking
from app.admin.forgetting import Forgetting
from app.admin.health import Health
from app.admin.merging import Merging
from app.admin.moderation import Moderation
from app.admin.own_data import OwnData
from app.admin.pages import access, privacy
from app.admin.pages.access import send_to_blocked
from app.admin.removal import Removal
from app.admin.renaming import Renaming
from app.admin.retention import Retention
from app.admin.site_access import SiteAccess
from app.core.accounting import MeteredThreads
from app.core.db.database import Database
from app.core.db.opening import open_database
from app.core.db.store import Store
from app.core.jobs import Background
from app.core.live.hub import PRESENCE_SECONDS, Hub
from app.core.settings import Settings
from app.engine import Engine
from app.groups.api import routes as group_api
from app.groups.cleanup import Cleanup
from app.groups.groups import Groups
from app.groups.homework import pages as homework_pages
from app.groups.homework.setting import Teaching
from app.groups.lobby import Lobby
from app.groups.members import Members
from app.groups.pages import class_list, joining, lobby, managing
from app.groups.presence import ROLL_CALL_SECONDS, GroupPresence
from app.groups.pupils import Pupils
from app.groups.refereeing import Referee
from app.home import pages as home_pages
from app.home import waiting
from app.inbox import api as inbox_api
from app.inbox.inbox import REREAD_SECONDS, Inbox
from app.inbox.notifier import Notifier
from app.inbox.push.sender import ROUND_SECONDS, PushSender
from app.inbox.push.services import PushServices
from app.inbox.push.subscriptions import Subscriptions
from app.matches.actions import Actions
from app.matches.api import routes as match_api
from app.matches.cache import CHECK_SECONDS, MatchCache
from app.matches.challenges import pages as challenge_pages
from app.matches.challenges.challenges import Challenges
from app.matches.challenges.people import People, keep_acquaintances
from app.matches.computer import Computer
from app.matches.game_time import GameTime
from app.matches.lags import Lags
from app.matches.pages import actions, links, page, socket, together
from app.matches.rated_boards import RatedBoards
from app.matches.remarks import Remarks
from app.matches.seat_links import SeatLinks
from app.matches.seating import Seating
from app.matches.timekeeper import Timekeeper
from app.matches.watching import Watching
from app.matches.writer import MatchWriter
from app.players import api as player_api
from app.players.blocked import ShutOut
from app.players.devices import NOTE_SECONDS, Devices
from app.players.keys import Keys
from app.players.links import PrivateLinks
from app.players.names import Names
from app.players.pages import devices, keys, settings, sign_in
from app.players.profiles import Profiles
from app.players.tokens import STREAM_CHECK_SECONDS, Tokens
from app.review.api import routes as review_api
from app.review.history import History
from app.review.import_export import ImportExport
from app.review.laying import Layings
from app.review.pages import analysis, history, pictures, records, review
from app.review.practice import Practice
from app.review.review import Review
from app.review.reviewer import TICK_SECONDS, Reviewer
from app.review.statistics import Statistics
from app.tournaments.api import routes as tournament_api
from app.tournaments.director import Director
from app.tournaments.pages import new, tournament
from app.tournaments.rulings import Rulings
from app.tournaments.tournaments import Tournaments
from app.training import api as training_api
from app.training.ladder import Ladder
from app.training.pages import courses, puzzles, run, training, tutorial
from app.training.puzzles import Puzzles
from app.training.runs import Runs
from app.training.training import Training
from app.web import errors, plumbing
from app.web.guards import Guards
from app.web.kept_forms import SWEEP_SECONDS, KeptForms
from app.web.monitoring import Metrics, Monitoring
from app.web.routing import Admission
from app.web.site import Site


@dataclass(frozen=True, slots=True, kw_only=True)
class UseCases:
    """All that a route may call. No use case is given this, and the store, the cache and the writer are not in it."""

    tokens: Tokens
    names: Names
    kept_forms: KeptForms
    private_links: PrivateLinks
    profiles: Profiles
    keys: Keys
    devices: Devices
    people: People
    merging: Merging
    forgetting: Forgetting
    door: SiteAccess
    own_data: OwnData
    blocking: Blocking
    moderation: Moderation
    renaming: Renaming
    seating: Seating
    actions: Actions
    seat_links: SeatLinks
    remarks: Remarks
    watching: Watching
    lags: Lags
    challenges: Challenges
    inbox: Inbox
    subscriptions: Subscriptions
    groups: Groups
    members: Members
    pupils: Pupils
    rooms: GroupPresence
    lobby: Lobby
    tournaments: Tournaments
    history: History
    statistics: Statistics
    review: Review
    practice: Practice
    puzzles: Puzzles
    training: Training
    runs: Runs
    layings: Layings
    ladder: Ladder
    teaching: Teaching
    import_export: ImportExport
    vitals: Health


@asynccontextmanager
async def running(
    database: Database, engine: Engine, settings: Settings, *, serving: bool = True
) -> AsyncIterator[UseCases]:
    """The database must already be migrated. The engine is the caller's to start and stop.

    A command is not `serving`: it tells the servers what it changes, and takes up none of their work.
    """
    store, hub, background = Store(database), Hub(database), Background()
    time, cache = GameTime(store), MatchCache(store, hub, background)
    lags, kept_forms = Lags(hub), KeptForms(store)
    writer = MatchWriter(store, cache, time, lags, engine)
    seating = Seating(writer)
    rated, history = RatedBoards(store, cache), History(store, cache)
    actions, review = Actions(writer, seating, engine, rated), Review(store, cache, engine, rated)
    tokens, devices = Tokens(store, hub, background), Devices(store, hub)
    remarks, watching = Remarks(cache, hub), Watching(cache, hub, time)
    inbox, services = Inbox(store, hub, remarks), PushServices(settings.push_origins)
    subscriptions = Subscriptions(store, services)
    courier = PushSender(store, watching, subscriptions, services, background)
    challenges, rooms = Challenges(store, hub, seating, writer, actions), GroupPresence(store, hub, cache, background)
    rulings = Rulings(store, writer)
    director = Director(store, rooms, seating, writer, cache, rulings, time, background)
    tidying = Cleanup(writer, rooms, director)
    forgetting, removal = Forgetting(store, hub, actions, tidying, background), Removal(store, hub, rooms)
    reviewer, training = Reviewer(store, cache, engine, rated, background), Training(store, engine, review)
    reviewer.follow(writer)
    Referee(rooms).follow(writer)
    writer.before_commit(keep_acquaintances)
    Notifier(store, hub, watching, background).follow(writer, remarks)
    use_cases = UseCases(
        tokens=tokens,
        profiles=Profiles(store, hub),
        keys=Keys(store),
        devices=devices,
        people=People(store),
        merging=Merging(store, hub, actions),
        challenges=challenges,
        groups=Groups(store, hub, rooms, tidying),
        members=Members(store, hub, rooms, tidying),
        pupils=Pupils(store, hub, rooms),
        rooms=rooms,
        lobby=Lobby(store, rooms, seating, writer, challenges),
        tournaments=Tournaments(store, rooms, director, rulings, time),
        inbox=inbox,
        subscriptions=subscriptions,
        names=Names(store, hub),
        kept_forms=kept_forms,
        private_links=PrivateLinks(store),
        forgetting=forgetting,
        door=SiteAccess(store, settings),
        own_data=OwnData(store),
        blocking=Blocking(store, hub, tidying, forgetting),
        moderation=Moderation(store, hub, tidying, removal),
        renaming=Renaming(store, hub, rooms),
        seating=seating,
        actions=actions,
        seat_links=SeatLinks(writer),
        remarks=remarks,
        watching=watching,
        lags=lags,
        history=history,
        statistics=Statistics(store, reviewer, background),
        review=review,
        practice=Practice(seating, writer, review),
        puzzles=Puzzles(store, engine, review),
        training=training,
        runs=Runs(store, engine, training),
        layings=Layings(store, cache, writer, engine, review),
        ladder=Ladder(store),
        teaching=Teaching(store, rooms, engine, reviewer),
        import_export=ImportExport(seating, writer, history),
        vitals=Health(store, hub, engine, background),
    )
    async with AsyncExitStack() as stack:
        store.start()
        stack.push_async_callback(store.stop)
        await hub.start()  # before the first read: from here on, a restore is refused
        stack.push_async_callback(hub.stop)
        stack.push_async_callback(courier.close)
        stack.push_async_callback(background.stop)
        await time.load()
        if not serving:
            yield use_cases
            return
        forgetting.start()
        Retention(store, removal, forgetting, settings).start(background)
        Backups(database, settings).start(background)
        background.every(PRESENCE_SECONDS, hub.repeat_presence)
        background.every(CHECK_SECONDS, cache.check_watched)
        background.every(SWEEP_SECONDS, kept_forms.sweep)
        background.every(STREAM_CHECK_SECONDS, tokens.check_streams)
        background.every(NOTE_SECONDS, devices.store_uses)
        background.every(REREAD_SECONDS, inbox.reread_watched)
        background.start("push key", subscriptions.server_key)
        background.every(ROUND_SECONDS, courier.send_due)
        background.every(ROLL_CALL_SECONDS, rooms.call_the_roll)
        background.every(TICK_SECONDS, reviewer.tick)
        director.start()
        Timekeeper(store, writer, time, Computer(cache, writer, time, engine), background).start()
        yield use_cases


ROUTERS = (
    actions.router,
    match_api.router,
    socket.router,
    page.router,
    plumbing.router,
    home_pages.router,
    review.router,
    history.router,
    records.router,
    analysis.router,
    puzzles.router,
    tutorial.router,
    pictures.router,
    training.router,
    courses.router,
    run.router,
    homework_pages.router,
    settings.router,
    privacy.router,
    access.router,
    links.router,
    keys.router,
    sign_in.router,
    devices.router,
    devices.router,
    challenge_pages.router,
    waiting.router,
    inbox_api.router,
    together.router,
    joining.router,
    lobby.router,
    managing.router,
    class_list.router,
    new.router,
    tournament.router,
    group_api.router,
    tournament_api.router,
    player_api.router,
    review_api.router,
    training_api.router,
)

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
        self.api.add_exception_handler(private_site.Outsider, private_site.turn_away)
        self.api.add_exception_handler(ShutOut, send_to_blocked)
        door = [Depends(private_site.require_a_way_in)] if settings.passphrase else []
        for router in ROUTERS:
            self.api.include_router(router, dependencies=door)
        metrics = Metrics(self.site) if settings.metrics else None
        if metrics:
            self.api.add_api_route("/metrics", metrics.report, include_in_schema=False)
        self._app: ASGIApp = Guards(Admission(self.api, self.site), self.site)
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
            asyncio.get_running_loop().set_default_executor(MeteredThreads(thread_name_prefix="watch-work"))
            database = open_database(self.site.settings.database_url)
            self.site.use_cases = await stack.enter_async_context(running(database, engine, self.site.settings))
            yield


def _with_bearer_scheme(generate: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    """`Visit` reads the token, from a header or a cookie, so no security dependency declares the scheme."""
    document = generate()
    document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    return document
