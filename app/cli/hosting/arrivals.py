"""Where a request came from: a proxy, the tunnel, or the host's own browser."""

from ipaddress import ip_address
from typing import Any

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from app.core.settings import Settings
from app.web.addresses import is_local
from app.web.client import FROM_THE_HOST

_SIGNS_OF_A_PROXY = ("cf-", "cdn-loop", "forwarded", "via", "x-forwarded-", "x-real-ip")


class ProxyHeaders(ProxyHeadersMiddleware):
    """uvicorn reads a trusted proxy's `X-Forwarded-For` and `-Proto`. This adds `-Host`."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if (peer := scope.get("client")) and peer[0] in self.trusted_hosts:
            hosts = next((value for name, value in scope["headers"] if name == b"x-forwarded-host"), b"")
            if host := hosts.partition(b",")[0].strip():  # of a chain of proxies, the first met the browser
                scope["headers"] = [(b"host", host), *(each for each in scope["headers"] if each[0] != b"host")]
        await super().__call__(scope, receive, send)


class SharedArrivals:
    """The tunnel has a port to itself, so no header can make its visitors look like the host."""

    def __init__(self, app: ASGIApp, not_tunnelled: ASGIApp, settings: Settings) -> None:
        self._app, self._not_tunnelled, self._tunnel = app, not_tunnelled, ("127.0.0.1", settings.tunnel_port)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        app = self._app
        if scope["type"] == "lifespan":
            pass
        elif tuple(scope["server"]) != self._tunnel:
            scope[FROM_THE_HOST], app = _from_this_machine(scope), self._not_tunnelled
        elif scope["type"] == "http" and scope["path"] == "/metrics":
            app = PlainTextResponse("Not Found", 404)
        else:
            _take_cloudflares_word(scope)
        await app(scope, receive, send)


def _take_cloudflares_word(scope: Scope) -> None:
    """Cloudflare sets these two headers itself. It passes on what a visitor puts in `X-Forwarded-For` or `-Host`."""
    headers = Headers(scope=scope)
    try:
        address = str(ip_address(headers.get("cf-connecting-ip", "")))
    except ValueError:
        address = "0.0.0.0"
    scope["client"] = (address, 0)
    if headers.get("x-forwarded-proto") != "http":
        scope["scheme"] = "https" if scope["type"] == "http" else "wss"


def _from_this_machine(scope: Scope) -> bool:
    """The name that was asked for counts too, because another site can point its own name at this machine."""
    headers, own_address = Headers(scope=scope), scope["server"][0]
    if not scope.get("client") or any(name.startswith(_SIGNS_OF_A_PROXY) for name in headers):
        return False
    host = headers.get("host", "").lower()
    name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
    return all(each == own_address or is_local(each) for each in (scope["client"][0], name))
