"""The first thing that a request meets: the sub-path, other sites' pages, long bodies, and protective headers."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.core.refusals import Forbidden
from app.rules import phrase
from app.web.errors import refuse, too_large
from app.web.limits import BODY_BYTES
from app.web.mangled_links import tidy_query
from app.web.site import Site

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
_NO_SNIFFING = [(b"x-content-type-options", b"nosniff")]
_HEADERS = [(b"content-security-policy", _POLICY.encode()), *_NO_SNIFFING, (b"referrer-policy", b"same-origin")]
_PARTS = (".js", ".css", ".woff2")
"""These are under the policy of the page that loads them."""
_NOT_STORED = [*_HEADERS, (b"cache-control", b"no-store")]
LINGER_BYTES = 8 << 20
_LINGER_SECONDS = 2


class Guards:
    """Pure ASGI: `BaseHTTPMiddleware` would cost more than the move does."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site
        self._public_host = urlsplit(site.settings.public_url or "").netloc.lower()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        path = self._place(scope)
        added = _NOT_STORED
        if path.startswith("/static/"):
            added = _NO_SNIFFING if path.endswith(_PARTS) else _HEADERS

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *added]
            await send(message)

        app, method, headers = self._app, scope.get("method"), Headers(scope=scope)
        if method not in ("GET", "HEAD") and self._from_another_site(headers):
            foreign = Forbidden("cross_site", phrase("That was sent from another site's page, so it was refused."))
            app = refuse(HTTPConnection(scope), foreign)
        elif method == "HEAD":
            scope = {**scope, "method": "GET", "watch.head": True}  # the server leaves the body out
        if method in ("GET", "HEAD") and scope["query_string"] and not path.startswith("/api/"):
            scope["query_string"] = tidy_query(scope["query_string"].decode(errors="replace")).encode()
        if method and ("transfer-encoding" in headers or int(headers.get("content-length") or 0) > BODY_BYTES):
            body = _LongBody(scope, receive, send_with_headers)
            await app(scope, body.receive, body.send)
        else:
            await app(scope, receive, send_with_headers)

    def _place(self, scope: Scope) -> str:
        """Accept the path with or without the site's sub-path, since a proxy may or may not strip it."""
        root, path = self._site.root, str(scope["path"])
        scope["watch.site"] = self._site
        if root:
            if path == root or path.startswith(root + "/"):
                path = path.removeprefix(root) or "/"
            scope["root_path"], scope["path"] = root, root + path
        return path

    def _from_another_site(self, headers: Headers) -> bool:
        """Browsers say where a request comes from. Programs say nothing, and carry no one else's cookie."""
        if fetch_site := headers.get("sec-fetch-site"):
            return fetch_site not in ("same-origin", "none")
        origin = headers.get("origin")
        if origin is None:
            return False
        host = origin.lower().partition("://")[2]
        return not host or host not in (headers.get("host", "").lower(), self._public_host)


class _LongBody:
    """Adds what `max_body_size` lacks: our own words for the refusal, and hanging up on a body that is left unread."""

    def __init__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._scope, self._receive, self._send = scope, receive, send
        self._size, self._unread = 0, True
        self._refusal: bytes | memoryview | None = None

    async def receive(self) -> Message:
        message = await self._receive()
        self._size += len(message.get("body", b""))
        self._unread = message.get("more_body", False)
        return message

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            if message["status"] == 413 and Headers(raw=message["headers"])["content-type"].startswith("text/plain"):
                ours = too_large(HTTPConnection(self._scope))
                message["headers"], self._refusal = ours.raw_headers, ours.body
            if self._unread:  # or the server would read on to the end
                message["headers"] = [*message["headers"], (b"connection", b"close")]
        elif not message.get("more_body"):
            message["body"] = self._refusal or message.get("body", b"")
            if self._unread:
                await self._send({**message, "more_body": True})
                await self._linger()
                message = {"type": "http.response.body"}
        await self._send(message)

    async def _linger(self) -> None:
        """Throw a little more away. Hanging up on a browser in mid-upload shows a reset in place of the answer."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_LINGER_SECONDS):
                while self._unread and self._size < LINGER_BYTES:
                    await self.receive()
