"""Hands a connection's bytes to uvicorn's fast parser, one request at a time.

Left to itself, that parser keeps a head of any length and any number of pipelined requests. This overrides only
asyncio's own methods and the callbacks that httptools documents.
"""

import asyncio
import re

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.web.limits import HEAD_BYTES

_TOO_LONG = b"HTTP/1.1 400 Request Head Too Long\r\ncontent-length: 0\r\nconnection: close\r\n\r\n"
_LENGTH = re.compile(rb"\r\ncontent-length:[ \t]*0*(\d+)", re.IGNORECASE)
_OTHER_UPGRADE = re.compile(rb"\r\nupgrade:(?![ \t]*websocket[ \t]*\r)[^\r]*", re.IGNORECASE)
"""Java offers HTTP/2 in this way, and the parser would then skip the request's body."""
_COMPRESSION = re.compile(rb"(?<=\r\nsec-websocket-extensions: permessage-deflate)(?=\r|; client_max)", re.IGNORECASE)
_FORGETFUL = b"; server_no_context_takeover; client_no_context_takeover"
"""Added to a browser's offer, so that an open page keeps no compressor, which would double its memory."""


class OneRequestAtATime(HttpToolsProtocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._socket, self._unparsed = transport, bytearray()
        self._answering = self._in_body = False
        self._body_left = 0
        """It is zero in a body that comes in chunks."""
        self._between_chunks = 0

    def data_received(self, data: bytes) -> None:
        self._unparsed += data
        self._parse()

    def answered(self) -> None:
        """The application has finished with a request, so the next may begin."""
        self._answering = False
        if self._unparsed and not self._socket.is_closing():
            self._socket.resume_reading()
            asyncio.get_running_loop().call_soon(self._parse)

    def on_body(self, body: bytes) -> None:
        self._between_chunks = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._in_body = False
        super().on_message_complete()

    def _parse(self) -> None:
        while self._unparsed and not self._socket.is_closing() and (piece := self._next_piece()):
            super().data_received(piece)
        if self._between_chunks > HEAD_BYTES:
            self._socket.abort()
        elif len(self._unparsed) > HEAD_BYTES and not self._socket.is_closing():
            if self._answering:
                self._socket.pause_reading()
            else:
                self._socket.write(_TOO_LONG)
                self._socket.close()

    def _next_piece(self) -> bytes | None:
        """A whole head, or as much as is sure to be of the present body."""
        if self._in_body and self._body_left:
            piece = self._take(self._body_left)
            self._body_left -= len(piece)
            return piece
        if self._in_body:
            line = self._take(self._unparsed.find(b"\n") + 1 or len(self._unparsed))
            self._between_chunks += len(line)
            return line
        if self._answering:
            return None
        while self._unparsed.startswith(b"\r\n"):
            del self._unparsed[:2]
        if (end := self._unparsed.find(b"\r\n\r\n", 0, HEAD_BYTES)) < 0:
            return None
        head = self._take(end + 4)
        length = _LENGTH.search(head)
        self._body_left, self._between_chunks = int(length[1][:20]) if length else 0, 0
        self._answering = self._in_body = True
        return _COMPRESSION.sub(_FORGETFUL, _OTHER_UPGRADE.sub(b"", head)) if b"upgrade" in head.lower() else head

    def _take(self, size: int) -> bytes:
        piece = bytes(self._unparsed[:size])
        del self._unparsed[:size]
        return piece
