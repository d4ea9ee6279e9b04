"""uvicorn's protocols, with limits on what a client can make them keep or wait for.

uvicorn has no public way to do this. So its version is held in pyproject.toml, and tests/hosting/test_protocol.py
names all that is used of it here.
"""

import asyncio
import time
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol, RequestResponseCycle
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request

from app.cli.hosting.door import Door
from app.cli.hosting.proxies import restore_host
from app.web.limits import HEAD_BYTES

KEEP_ALIVE_SECONDS = 130
"""Longer than a proxy keeps an idle connection, so that no move is sent into a closing one."""
REQUEST_SECONDS = 10
"""To begin a first request, to finish a head, and to begin a body."""
MOST_PIPELINED = 32
_BODY_BYTES_A_SECOND = 1000
_LONGEST_PAUSE_SECONDS = 30
_LINGER_SECONDS = 2
_TOO_LONG = b"HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-length: 0\r\nconnection: close\r\n\r\n"
_DEFLATE = ServerPerMessageDeflateFactory(
    server_no_context_takeover=True,
    client_no_context_takeover=True,
    server_max_window_bits=13,
    compress_settings={"level": 3, "memLevel": 5},
)


class _Enough(Exception):
    """Stops the parser in the middle of its data."""


class BoundedHttp(HttpToolsProtocol):
    def __init__(self, door: Door, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._door = door
        self._head_bytes = 0
        """How much has come since the parser last gave anything but headers."""
        self._mid_request = False
        self._deaf = False
        """Whatever else comes is thrown away."""
        self._answering: RequestResponseCycle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._guest = self._door.admit(transport, self.client[0] if self.client else "")
        self._door.wait_for(self._guest, REQUEST_SECONDS)

    def connection_lost(self, exc: Exception | None) -> None:
        self._door.leave(self.transport)
        if self._answering and not self._answering.response_complete:  # uvicorn tells only the last of a pipeline
            self._answering.disconnected = True
            self._answering.message_event.set()
        self.pipeline.clear()
        self._unset_keepalive_if_required()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._head_bytes += len(data)
        while data and not self._deaf:
            data = self._parse(data)
        if self._head_bytes > HEAD_BYTES and not self._deaf:
            self._refuse_head()

    def _parse(self, data: bytes) -> bytes:
        """Returns what is still to be parsed."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            if self._should_upgrade():
                self._become_websocket()
            elif self.parser.get_method() == b"CONNECT":
                self._refuse_nonsense()
            else:
                return self._without_upgrade() + data[upgrade.args[0] :]
        except httptools.HttpParserError:
            if not self._deaf:
                self._refuse_nonsense()
        return b""

    def _become_websocket(self) -> None:
        self._deaf = True
        if self._busy:  # two answers would share the connection
            self._hear_no_more()
        else:
            self._door.stop_waiting_for(self._guest)
            self.handle_websocket_upgrade()

    def _without_upgrade(self) -> bytes:
        """The parser skips the body of a request that offers HTTP/2. So a new one reads it again without the offer."""
        line = b"%b %b HTTP/%b\r\n" % (self.parser.get_method(), self.url, self.parser.get_http_version().encode())
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)
        return line + b"".join(b"%b: %b\r\n" % each for each in self.headers if each[0] != b"upgrade") + b"\r\n"

    def _refuse_nonsense(self) -> None:
        self._deaf = True
        if self._answering is not self.cycle or (self._busy and not self.cycle.more_body):
            self._hear_no_more()
        else:
            self.send_400_response("Invalid HTTP request received.")

    def _refuse_head(self) -> None:
        self._hear_no_more()
        if not self._busy:  # closing on unread data would send a reset in place of the answer
            self.transport.write(_TOO_LONG)
            self._door.wait_for(self._guest, _LINGER_SECONDS)

    def _hear_no_more(self) -> None:
        """Answer the requests that have come whole, and then hang up."""
        self._deaf = True
        if self._busy:
            self.cycle.keep_alive = False
            if self.cycle.more_body:
                self.transport.close()
            self._door.stop_waiting_for(self._guest)

    @property
    def _busy(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def on_message_begin(self) -> None:
        if len(self.pipeline) >= MOST_PIPELINED:
            self._hear_no_more()
            raise _Enough
        self._mid_request = True
        self._door.wait_for(self._guest, REQUEST_SECONDS)
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        if len(self.url) + sum(len(name) + len(value) + 4 for name, value in self.headers) > HEAD_BYTES:
            self._refuse_head()
            raise _Enough
        if self._guest.is_proxy:
            restore_host(self.headers)
        if not self.parser.should_upgrade() or self._should_upgrade():
            self._guest.due = time.monotonic() + REQUEST_SECONDS
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        earned = self._guest.due + len(body) / _BODY_BYTES_A_SECOND
        self._guest.due = min(earned, time.monotonic() + _LONGEST_PAUSE_SECONDS)
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._mid_request = False
            super().on_message_complete()
            self._between_requests()

    def on_response_complete(self) -> None:
        if self._mid_request and not self._deaf:  # it may have been kept waiting by this answer
            self._guest.due = max(self._guest.due, time.monotonic() + REQUEST_SECONDS)
        super().on_response_complete()
        if not self._mid_request:
            self._between_requests()

    def _between_requests(self) -> None:
        if self._busy:
            self._door.stop_waiting_for(self._guest)
        else:  # uvicorn's own timer is stopped for good by a single byte
            self._door.wait_for(self._guest, KEEP_ALIVE_SECONDS)

    def _start_asgi_task(self, cycle: RequestResponseCycle, app: Any) -> None:
        self._answering = cycle
        super()._start_asgi_task(cycle, app)


class _Mailbox:
    """A queue for one reader. An `asyncio.Queue` takes over 3 KB when it is empty."""

    __slots__ = ("_messages", "_waiter")

    def __init__(self) -> None:
        self._messages: list[object] = []
        self._waiter: asyncio.Future[None] | None = None

    def empty(self) -> bool:
        return not self._messages

    def put_nowait(self, message: object) -> None:
        self._messages.append(message)
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    async def get(self) -> object:
        while not self._messages:
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        return self._messages.pop(0)


class LeanWebSocket(WebSocketsSansIOProtocol):
    """By itself it keeps the handshake's headers, a compressor and a large queue for as long as the page is open."""

    def __init__(self, door: Door, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._door = door
        self.queue = _Mailbox()  # type: ignore[assignment]

    async def send(self, message: Any) -> None:
        await super().send(message)
        if message["type"] == "websocket.accept":
            self.response.headers.clear()

    def connection_lost(self, exc: Exception | None) -> None:
        self._door.leave(self.transport)
        super().connection_lost(exc)

    def handle_connect(self, event: Request) -> None:
        self.conn.available_extensions = [_DEFLATE]
        super().handle_connect(event)
        event.headers.clear()
