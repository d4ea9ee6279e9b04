"""A request body that is too long, or of unstated length."""

import asyncio
from contextlib import suppress

from starlette.types import Message, Receive, Send

from app.web.limits import TooLarge

LINGER_BYTES = 8 << 20
LINGER_SECONDS = 2


class CutShort(TooLarge):
    """The body was left unread, so nothing of it can be kept."""


class UnboundedBody:
    """Stops reading at the limit, and hangs up after the answer: the server would otherwise read on to the end.

    Starlette's own limit answers in plain text, which the API may not.
    """

    def __init__(self, receive: Receive, send: Send, most_bytes: int, path: str) -> None:
        self._path = path
        self._receive, self._send, self._most_bytes = receive, send, most_bytes
        self._size, self._more = 0, True

    async def receive(self) -> Message:
        message = await self._next()
        if self._size > self._most_bytes:
            raise CutShort(self._most_bytes, self._path)
        return message

    async def send(self, message: Message) -> None:
        if self._more and message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], (b"connection", b"close")]
        elif self._more and not message.get("more_body"):
            await self._send({**message, "more_body": True})
            await self._linger()
            message = {"type": "http.response.body"}
        await self._send(message)

    async def _linger(self) -> None:
        """Throw a little more away. Hanging up on a browser in mid-upload shows a reset in place of the answer."""
        with suppress(TimeoutError):
            async with asyncio.timeout(LINGER_SECONDS):
                while self._more and self._size < LINGER_BYTES:
                    await self._next()

    async def _next(self) -> Message:
        message = await self._receive()
        self._size += len(message.get("body", b""))
        self._more = message.get("more_body", False)
        return message
