"""Routers, and how each kind of route is scheduled."""

import asyncio
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property

from cachetools import LRUCache
from fastapi import APIRouter
from starlette.requests import HTTPConnection
from starlette.routing import Match, Route, WebSocketRoute
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.core.accounting import REQUESTER, Metered
from app.web.errors import refuse
from app.web.limits import TooMany
from app.web.scheduler import Ticket
from app.web.site import Site
from app.web.visit import PLAYER_ID, TURN, Visit

_MOVE = re.compile(r"/m/\w+/(?:act|draft|go-on)|/api/v1/matches/\w+/actions")
_UNSEEN_SECONDS = 0.0002
"""What a request costs before it gets here and after it leaves."""
_FLAT_SECONDS = 0.003
"""What a stream's opening or a refused move is charged. Measuring them would burden every stream and every move."""
_LISTEN_AFTER_SECONDS = 0.05
_CREDENTIALS = 20_000


class Admission:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        self._players: LRUCache[int, str] = LRUCache(_CREDENTIALS)
        """Whose each credential turned out to be, since looking it up is itself work."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        visit = Visit(HTTPConnection(scope))
        path, shown = visit.path, visit.credential
        credential = hash(shown)
        turn = self._site.turns.of(visit.address, shown and self._players.get(credential, str(credential)))
        scope[TURN], asking = turn, REQUESTER.set(turn)
        del visit, shown  # a stream would keep them for as long as it is open
        try:
            if scope.get("method") == "POST" and _MOVE.fullmatch(path):
                await self._move(turn, scope, receive, send)
            elif scope["type"] == "websocket" or path.endswith("/events"):
                if await self._admitted(turn, scope, receive, send):
                    turn.charge(_FLAT_SECONDS)
                    turn.end()
                    turn.taken = False
                    await self._app(scope, receive, send)
            else:
                with _until_hung_up(receive) if scope["method"] == "GET" else nullcontext():
                    if await self._admitted(turn, scope, receive, send):
                        turn.charge(_UNSEEN_SECONDS)
                        await Metered(self._serve(scope, receive, send))
        finally:
            turn.end()
            REQUESTER.reset(asking)
            if player_id := scope.get(PLAYER_ID):
                self._players[credential] = player_id

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._app(scope, receive, send)

    async def _admitted(self, turn: Ticket, scope: Scope, receive: Receive, send: Send) -> bool:
        try:
            await turn.take()
        except TooMany as refusal:
            await refuse(HTTPConnection(scope), refusal)(scope, receive, send)
            return False
        return True

    async def _move(self, turn: Ticket, scope: Scope, receive: Receive, send: Send) -> None:
        """A refusal is not a move, so it is told in its turn."""

        async def answer(message: Message) -> None:
            if message["type"] == "http.response.start" and not turn.taken:
                if message["status"] < 400:
                    self._site.turns.note_move()
                elif message["status"] < 500:
                    await turn.give_way()
                    turn.charge(_FLAT_SECONDS)
            await send(message)

        await self._app(scope, receive, answer)


@contextmanager
def _until_hung_up(receive: Receive) -> Iterator[None]:
    """Cancel the block if the client leaves. Most requests end before it is worth listening."""
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    listening: asyncio.Task[None] | None = None

    async def listen() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass
        task.cancel()

    def begin() -> None:
        nonlocal listening
        listening = loop.create_task(listen())

    timer = loop.call_later(_LISTEN_AFTER_SECONDS, begin)
    try:
        yield
    except asyncio.CancelledError:
        if not (listening and listening.done()) or task.uncancel():
            raise
    finally:
        timer.cancel()
        if listening:
            listening.cancel()


_NAMED_GROUP = re.compile(r"\(\?P<\w+>")


class Router(APIRouter):
    """Passes over a path that is none of its own in one step. Trying each route cost more than answering.

    Include it with no prefix, and with all its routes.
    """

    def matches(self, scope: Scope) -> tuple[Match, Scope]:
        if self._paths.match(scope["path"].removeprefix(scope.get("root_path", ""))):
            return super().matches(scope)
        return Match.NONE, {}

    @cached_property
    def _paths(self) -> re.Pattern[str]:
        patterns = (each.path_regex.pattern if isinstance(each, Route | WebSocketRoute) else "" for each in self.routes)
        return re.compile(_NAMED_GROUP.sub("(?:", "|".join(patterns)))
