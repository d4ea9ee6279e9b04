"""uvicorn's HTTP protocol, which by itself keeps a request's address and headers however long they grow."""

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from app.web.http.limits import HEAD_BYTES

_REFUSAL = b"HTTP/1.1 431 Request Header Fields Too Large\r\ncontent-length: 0\r\nconnection: close\r\n\r\n"


class BoundedHttp(HttpToolsProtocol):
    _head_bytes = 0
    """How much has come since the parser last gave anything but headers."""

    def data_received(self, data: bytes) -> None:
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > HEAD_BYTES and not self.transport.is_closing():
            self.transport.write(_REFUSAL)
            self.transport.close()

    def on_headers_complete(self) -> None:
        self._head_bytes = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._head_bytes = 0
        super().on_body(body)
