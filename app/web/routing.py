"""Routers, and how each kind of route is scheduled: a move runs at once, and anything else waits its turn."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, TypeVar

from fastapi import APIRouter
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.core.accounting import REQUESTER, Metered
from app.web.client import Client
from app.web.errors import refuse
from app.web.kept_forms import IN_THE_ANSWER
from app.web.limits import TooMany
from app.web.scheduler import Ticket

Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])

_UNMEASURED_SECONDS = 0.0005
"""What a request costs before it reaches its route, and after it leaves."""
_FLAT_SECONDS = 0.003
"""What a stream's opening or a refused move is charged. Measuring them would slow every stream and every move."""
_LISTEN_AFTER_SECONDS = 0.05


class _BoundedRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        """A route that reads no body would otherwise do its work, and only then be refused for the body's size."""
        handler = super().get_route_handler()

        async def within_the_limit(request: Request) -> Response:
            if int(request.headers.get("content-length") or 0) > request.scope[MAX_BODY_SIZE_SCOPE_KEY]:
                raise HTTPException(413)
            return await handler(request)

        return within_the_limit


class Route(_BoundedRoute):
    """An ordinary route waits its turn, and is charged the processor time that it takes."""

    @property
    def is_stream(self) -> bool:
        return getattr(self.response_class, "media_type", None) == "text/event-stream"

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        if self.is_stream and "watch.head" in scope:  # its answer would never end
            raise HTTPException(405)
        await (open_stream if self.is_stream else run_in_turn)(super().handle, scope, receive, send)


class MoveRoute(_BoundedRoute):
    """A move begins at once, unless it queues behind others from its address. A refusal's answer waits its turn."""

    async def handle(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def answer(message: Message) -> None:
            if message["type"] == "http.response.start" and not ticket.taken:
                if message["status"] < 400:
                    scope["watch.site"].scheduler.note_move()
                elif message["status"] < 500:
                    await ticket.give_way()
                    ticket.charge(_FLAT_SECONDS)
            await send(message)

        with ticket_of(scope) as ticket:
            await ticket.begin_move()
            await super().handle(scope, receive, answer)


def page_router(prefix: str = "", route_class: type[APIRoute] = Route, **options: Any) -> APIRouter:
    return APIRouter(prefix=prefix, route_class=route_class, include_in_schema=False, **options)


def open_to_outsiders(endpoint: Endpoint) -> Endpoint:
    """Marks a route that a private site leaves open. Every other route is closed."""
    setattr(endpoint, open_to_outsiders.__name__, True)
    return endpoint


def open_to_the_invited(endpoint: Endpoint) -> Endpoint:
    """Marks a route of a match that a private site leaves open while anyone may take its seat."""
    setattr(endpoint, open_to_the_invited.__name__, True)
    return endpoint


def open_to_blocked(endpoint: Endpoint) -> Endpoint:
    """Marks a route that is left to a blocked player: their data, being forgotten, and giving up the device."""
    setattr(endpoint, open_to_blocked.__name__, True)
    return endpoint


def never_kept(endpoint: Endpoint) -> Endpoint:
    """Marks a route whose form must not be left in the browser if it is refused, such as a class list."""
    setattr(endpoint, never_kept.__name__, True)
    return endpoint


def is_marked(request: HTTPConnection, mark: Callable[..., Any]) -> bool:
    return hasattr(request.scope.get("endpoint"), mark.__name__)


async def wait_for_turn() -> None:
    """For a `MoveRoute` that has been sent something other than a move."""
    ticket = REQUESTER.get()
    assert isinstance(ticket, Ticket)
    await ticket.take()


async def run_in_turn(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """A `GET` stops if its client hangs up. Anything else is finished, so that nothing is left half done."""

    async def serve() -> None:
        await app(scope, receive, send)

    if IN_THE_ANSWER in scope:  # this page is drawn within the turn of the form that was refused
        await serve()
        return
    with (
        ticket_of(scope) as ticket,
        _until_hung_up(receive) if scope.get("method") == "GET" else nullcontext(),
    ):
        if await _admitted(ticket, scope, receive, send):
            ticket.charge(_UNMEASURED_SECONDS)
            await Metered(serve())


async def open_stream(app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """A stream waits its turn to open, and then holds no place in the queue."""
    with ticket_of(scope) as ticket:
        if await _admitted(ticket, scope, receive, send):
            ticket.charge(_FLAT_SECONDS)
            ticket.end()
            ticket.taken = False
            await app(scope, receive, send)


@contextmanager
def ticket_of(scope: Scope) -> Iterator[Ticket]:
    """The work done within is charged to the visitor."""
    client = Client.of(HTTPConnection(scope))
    scheduler, credential = client.site.scheduler, client.visitor.credential
    ticket = scheduler.ticket_for(client.address, credential)
    previous = REQUESTER.set(ticket)
    try:
        yield ticket
    finally:
        ticket.end()
        REQUESTER.reset(previous)
        if credential and (player_id := client.visitor.player_id):
            scheduler.learn(credential, player_id)
        # These refer to each other, and the garbage collector's pauses would hold up moves.
        del scope["watch.client"], client.visitor


async def _admitted(ticket: Ticket, scope: Scope, receive: Receive, send: Send) -> bool:
    try:
        await ticket.take()
    except TooMany as refusal:
        await refuse(HTTPConnection(scope), refusal)(scope, receive, send)
        return False
    return True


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
