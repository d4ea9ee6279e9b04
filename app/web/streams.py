"""Sending a feed's changes to a page's socket or a program's event stream."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager, suppress
from typing import TypeAlias

from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

from app.core.live.channel import Watcher
from app.core.refusals import NotFound, Unidentified
from app.rules import Refusal
from app.web.client import Client
from app.web.routing import open_stream, ticket_of

HEARTBEAT_SECONDS = 5
SEND_SECONDS = 15
"""A client that takes nothing for this long, with the buffers full, is dropped."""
_TIMER_SLACK_SECONDS = 0.002
"""The event loop's timers may ring this early."""
_EVENT_HEADERS = [(b"content-type", b"text/event-stream; charset=utf-8"), (b"x-accel-buffering", b"no")]
_COMMENT = ":"
_OPENING = "watch.opening"
_RELOAD, _TRY_AGAIN = 4404, 1013


class Feed(ABC):
    """What one stream carries. There are thousands at once, so each kind has slots."""

    __slots__ = ("_last", "client", "watcher")

    def __init__(self, client: Client, watcher: Watcher) -> None:
        self.client, self.watcher = client, watcher
        self._last: object = None

    @abstractmethod
    async def news(self) -> str | None:
        """All that there is to see now, or `None` if that is nothing new."""

    def aside(self) -> str | None:
        """A short message that is due, if any. Releasing the watcher has it asked for."""
        return None

    def heartbeat(self) -> str | None:
        return None

    async def heard(self, said: str) -> None:
        """Is given whatever a page sends."""
        return

    def forget(self) -> None:
        """The client lacks what it was last told."""
        self._last = None

    def if_new(self, text: str, gist: object = None) -> str | None:
        """`gist` is what must have changed, where that is not the text itself."""
        told, self._last = self._last, hash(text) if gist is None else gist
        return None if told == self._last else text


class Redrawn(Feed):
    """A feed that reads what it shows afresh each time that it is woken."""

    __slots__ = "_draw"

    def __init__(self, client: Client, watcher: Watcher, draw: Callable[[], Awaitable[str]]) -> None:
        super().__init__(client, watcher)
        self._draw = draw

    async def news(self) -> str | None:
        return self.if_new(await self._draw())


Opening: TypeAlias = AbstractAsyncContextManager[Feed]


class EventStream(Response):
    """A refusal, such as an unknown match, is raised before anything has been sent."""

    media_type = "text/event-stream"

    def __init__(self, client: Client, opening: Opening, status_code: int = 200) -> None:
        super().__init__(status_code=status_code)
        self._client, self._opening = client, opening

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_event(data: str) -> None:
            text = ":\n\n" if data == _COMMENT else f"data: {data}\n\n"
            await send({"type": "http.response.body", "body": text.encode(), "more_body": True})

        with self._client.site.limiter.stream(self._client.address):
            async with self._opening as feed:
                await send({"type": "http.response.start", "status": 200, "headers": _EVENT_HEADERS})
                await _stream(feed, receive, send_event, beat=_COMMENT)
        if feed.watcher.closed:  # otherwise the client has stopped reading, and this would wait for ever
            await send({"type": "http.response.body"})


async def serve_socket(socket: WebSocket, opening: Callable[[Client], Opening]) -> None:
    """It is accepted before anything can be refused, because a page cannot read why a handshake failed."""

    async def accept(*_: object) -> None:
        await socket.accept()
        socket.scope[_OPENING] = opening

    await open_stream(accept, socket.scope, socket.receive, socket.send)


async def keep_socket(scope: Scope, receive: Receive, send: Send) -> None:
    """Runs once a socket's route has returned, so that an open page holds none of the layers around the route."""
    if opening := scope.pop(_OPENING, None):
        for key in [key for key in scope if key.startswith(("fastapi", "starlette"))]:
            del scope[key]
        with ticket_of(scope), suppress(OSError, RuntimeError):  # the page may have gone
            await _follow_on_socket(opening, scope, receive, send)


async def _follow_on_socket(opening: Callable[[Client], Opening], scope: Scope, receive: Receive, send: Send) -> None:
    def send_text(text: str) -> Awaitable[None]:
        return send({"type": "websocket.send", "text": text})

    client = Client.of(HTTPConnection(scope))
    try:
        with client.site.limiter.stream(client.address):
            await client.visitor.identify()
            async with opening(client) as feed:
                await _stream(feed, receive, send_text, beat="{}")
    except Refusal as refusal:
        reload = isinstance(refusal, NotFound | Unidentified)
    else:
        if not feed.watcher.closed:
            return
        reload = feed.watcher.signed_out
    await send({"type": "websocket.close", "code": _RELOAD if reload else _TRY_AGAIN})


async def _stream(feed: Feed, receive: Receive, send: Callable[[str], Awaitable[None]], beat: str) -> None:
    """Send the state after each change, or a heartbeat, until either side leaves.

    Nothing queues up for a slow client: it gets the latest state when it is ready for more.
    """
    # The sending has a task to itself, so that each change does not resume every layer around the route.
    sending = asyncio.create_task(_Sender(feed, send, beat).run())
    listening = asyncio.create_task(_listen(feed, receive))
    try:
        await sending
    finally:
        listening.cancel()


class _Sender:
    """One timer brings both the heartbeat and the limit on a send. Setting two for each push would slow every move."""

    __slots__ = ("_beat", "_feed", "_limit", "_send", "_sending", "_sent_at", "_timer")
    _timer: asyncio.TimerHandle

    def __init__(self, feed: Feed, send: Callable[[str], Awaitable[None]], beat: str) -> None:
        self._feed, self._send, self._beat = feed, send, beat
        self._sending, self._sent_at = False, time.monotonic()
        self._limit = asyncio.timeout(None)

    async def run(self) -> None:
        self._check()
        try:
            async with self._limit:
                while not self._feed.watcher.closed:
                    await self._send_next()
        except Refusal:  # it cannot be read now, or is no longer theirs to read: connecting again tells which
            self._feed.watcher.close()
        except (TimeoutError, OSError):
            pass
        finally:
            self._timer.cancel()

    async def _send_next(self) -> None:
        feed = self._feed
        if await feed.watcher.changed() and (text := await feed.news()):
            await self._push(text)
        while not feed.watcher.closed and (text := feed.aside() or self._heartbeat_if_due()):
            await self._push(text)

    def _heartbeat_if_due(self) -> str | None:
        due = time.monotonic() - self._sent_at >= HEARTBEAT_SECONDS
        return self._feed.heartbeat() or self._beat if due else None

    async def _push(self, text: str) -> None:
        self._sending, self._sent_at = True, time.monotonic()
        await self._send(text)
        self._sending = False

    def _check(self) -> None:
        quiet = time.monotonic() - self._sent_at
        if self._sending and quiet >= SEND_SECONDS:
            self._limit.reschedule(0)
            return
        if quiet >= HEARTBEAT_SECONDS:
            self._feed.watcher.release()
        wait = HEARTBEAT_SECONDS - quiet % HEARTBEAT_SECONDS
        self._timer = asyncio.get_running_loop().call_later(wait + _TIMER_SLACK_SECONDS, self._check)


async def _listen(feed: Feed, receive: Receive) -> None:
    while not (message := await receive())["type"].endswith(".disconnect"):
        if message.get("text"):
            with suppress(Refusal):
                await feed.heard(message["text"])
    feed.watcher.close()
