"""The first thing that a request meets: the sub-path, other sites' pages, body size, and protective headers."""

from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.core.refusals import Forbidden
from app.rules import phrase
from app.web.bodies import UnboundedBody
from app.web.errors import refuse
from app.web.limits import BODY_BYTES, TooLarge, body_bytes_at
from app.web.mangled_links import tidy_query
from app.web.site import Site

_POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"
_NO_SNIFFING = [(b"x-content-type-options", b"nosniff")]
_HEADERS = [(b"content-security-policy", _POLICY.encode()), *_NO_SNIFFING, (b"referrer-policy", b"same-origin")]
_PARTS = (".js", ".css", ".woff2")
"""These are under the policy of the page that loads them."""
_NOT_STORED = [*_HEADERS, (b"cache-control", b"no-store")]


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
        size, chunked = int(headers.get("content-length") or 0), "transfer-encoding" in headers
        most = body_bytes_at(path) if chunked or size > BODY_BYTES else BODY_BYTES
        too_large = bool(method) and size > most
        if method not in ("GET", "HEAD") and self._from_another_site(headers):
            foreign = Forbidden("cross_site", phrase("That was sent from another site's page, so it was refused."))
            app = refuse(HTTPConnection(scope), foreign)
        elif too_large:
            app = refuse(HTTPConnection(scope), TooLarge(most, path))
        elif method == "HEAD" and not path.endswith("/events"):
            scope = {**scope, "method": "GET"}  # the server leaves the body out
        if method in ("GET", "HEAD") and scope["query_string"] and not path.startswith("/api/"):
            scope["query_string"] = tidy_query(scope["query_string"].decode(errors="replace")).encode()
        if too_large or (method and chunked):
            body = UnboundedBody(receive, send_with_headers, most, path)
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
