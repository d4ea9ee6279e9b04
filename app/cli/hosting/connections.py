"""Closes connections that hold an open file and send nothing. uvicorn has no limit on those.

Without this, one visitor's silent connections use up the process's files, and nobody else can connect.
"""

import asyncio
from collections.abc import Hashable
from typing import Any

from starlette.types import ASGIApp, Receive, Scope, Send

from app.cli.hosting.network import most_open_files
from app.cli.hosting.parsing import OneRequestAtATime

KEEP_ALIVE_SECONDS = 130
"""Longer than a proxy keeps an idle connection, so that no move is sent into a closing one."""
FIRST_REQUEST_SECONDS = 10
BODY_SECONDS = 600
"""Enough for the largest upload over a slow link."""
MOST_WAITING = 20_000
"""And at most a quarter of the open files, which leaves room for a burst that is accepted before any of it is seen."""


class Connection(OneRequestAtATime):
    """Each process has one set of connections, as it has one of files."""

    _open: dict[Hashable, "Connection"] = {}  # noqa: RUF012
    _waiting: dict["Connection", Hashable] = {}  # noqa: RUF012
    _queues: dict[Hashable, dict["Connection", None]] = {}  # noqa: RUF012
    """The waiting ones, oldest first, by address and by whether they have had a request. The longest gives way."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._peer = tuple((transport.get_extra_info("peername") or ())[:2])
        self._timer: asyncio.TimerHandle | None = None
        self._open[self._peer] = self
        self.wait(FIRST_REQUEST_SECONDS, silent=True)
        if len(self._waiting) > min(MOST_WAITING, most_open_files() // 4):
            longest = max(self._queues.values(), key=len)
            next(iter(longest)).drop()

    def connection_lost(self, exc: Exception | None) -> None:
        self.forget()
        super().connection_lost(exc)

    @classmethod
    def of(cls, scope: Scope) -> "Connection | None":
        return cls._open.get(tuple(scope.get("client") or ()))

    def begun(self) -> None:
        """The application has been given a request."""
        if self._in_body:
            self.wait(BODY_SECONDS)
        else:
            self.stop_waiting()

    def answered(self) -> None:
        self.wait(KEEP_ALIVE_SECONDS + FIRST_REQUEST_SECONDS)
        super().answered()

    def wait(self, seconds: float, *, silent: bool = False) -> None:
        self.stop_waiting()
        if self._open.get(self._peer) is self:
            queue = self._waiting[self] = (self._peer[:1], silent)
            self._queues.setdefault(queue, {})[self] = None
            self._timer = asyncio.get_running_loop().call_later(seconds, self.drop)

    def stop_waiting(self) -> None:
        if queue := self._waiting.pop(self, None):
            del self._queues[queue][self]
            if not self._queues[queue]:
                del self._queues[queue]
        if self._timer:
            self._timer.cancel()

    def forget(self) -> None:
        self.stop_waiting()
        if self._open.get(self._peer) is self:
            del self._open[self._peer]

    def drop(self) -> None:
        self.forget()
        self._socket.abort()


class NoteRequests:
    """Tells each connection when it has a request. It must see the scope before a proxy's headers change its client."""

    def __init__(self, app: Any) -> None:
        self._app: ASGIApp = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = Connection.of(scope)
        if connection and scope["type"] == "websocket":  # uvicorn's pings watch it from here on
            connection.forget()
            connection = None
        elif connection:
            connection.begun()
        try:
            await self._app(scope, receive, send)
        finally:
            if connection:
                connection.answered()
