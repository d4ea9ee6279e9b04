"""The browser or program that a request comes from: its address, language, cookies and what it has typed."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, tzinfo
from functools import cached_property
from ipaddress import IPv6Address
from typing import Any, Protocol
from urllib.parse import quote
from zoneinfo import ZoneInfo

from starlette.requests import HTTPConnection, Request

from app.core.languages import LANGUAGES, negotiate
from app.rules import Refusal, phrase
from app.web import cookies
from app.web.kept_forms import SOMEONE_ELSE, KeptForm
from app.web.limits import network_of
from app.web.rendering import Renderer
from app.web.shared_address import SharedAddress
from app.web.site import Site

THEMES = ("light", "dark")
DRAWN_FOR = "for"
"""The field in which each form names the player that its page was drawn for."""
KEPT = "kept"
"""The query field that names a refused form to show again."""
FROM_THE_HOST = "watch.from_the_host"
"""The key under which a shared server notes, in a request's scope, that it was made on the server's own machine."""
_HOST = re.compile(r"(?:[A-Za-z0-9._-]{1,253}|\[([0-9A-Fa-f:.]+)\])(?::[0-9]{1,5})?")
_ZONE = re.compile(r"[A-Za-z0-9_+-]{1,30}(/[A-Za-z0-9_+-]{1,30}){0,2}")


class SomeoneElse(Refusal):
    def __init__(self, typist: str) -> None:
        self.typist = typist
        reason = phrase("That page was for another player, and not for whoever is playing here now. Nothing was done.")
        super().__init__(SOMEONE_ELSE, reason)


class Identity(Protocol):
    """The little that this layer needs to know of who is asking. `players.visitor.Visitor` is the whole of it."""

    @property
    def player_id(self) -> str | None: ...

    @property
    def own_id(self) -> str: ...

    @property
    def credential(self) -> str: ...

    async def identify(self) -> None: ...

    def renew_cookies(self) -> None: ...


class Client:
    def __init__(self, request: HTTPConnection) -> None:
        self.request = request
        self.site: Site = request.scope["watch.site"]
        self.cookies = cookies.Jar(request, self.site)
        self.kept: KeptForm | None = None
        """The refused form that this page is showing again."""
        self.holds_secret = False

    @classmethod
    def of(cls, request: HTTPConnection) -> "Client":
        """The one that a request's route and dependencies share. An error's answer starts afresh with a new one."""
        client: Client | None = request.scope.get("watch.client")
        if client is None:
            client = request.scope["watch.client"] = cls(request)
        client.request = request  # FastAPI's own, which holds the form that it has read
        return client

    @cached_property
    def visitor(self) -> Identity:
        return self.site.new_visitor(self)

    @property
    def address(self) -> str:
        return network_of(self.request.client.host) if self.request.client else ""

    @property
    def path(self) -> str:
        """The path asked for, without the site's sub-path."""
        path: str = self.request.scope["path"]
        return path.removeprefix(self.site.root)

    @property
    def query(self) -> str:
        """With its question mark, if there is one."""
        query = self.request.scope["query_string"].decode("latin-1")
        return f"?{query}" if query else ""

    @property
    def here(self) -> str:
        """An address to come back to."""
        return quote(self.path, errors="replace") + self.query

    @property
    def is_host(self) -> bool:
        """Whether this is a shared server's own machine."""
        return bool(self.request.scope.get(FROM_THE_HOST))

    @property
    def shared_url(self) -> str | None:
        """Not kept, because it can change while a stream is open."""
        return self.site.services[SharedAddress].url if self.site.settings.shared else None

    @property
    def base_url(self) -> str:
        """The base of every absolute link."""
        return self.site.settings.public_url or self.shared_url or self._asked_url

    @cached_property
    def _asked_url(self) -> str:
        host = self.request.headers.get("host", "")
        scheme = "https" if self.request.scope["scheme"] in ("https", "wss") else "http"
        return f"{scheme}://{host if _is_host(host) else 'localhost'}"

    @property
    def for_api(self) -> bool:
        return self.path.startswith("/api/") or self.path == "/healthz"

    @property
    def from_htmx(self) -> bool:
        return "hx-request" in self.request.headers

    async def sent(self) -> dict[str, str]:
        """The text fields of the form that was posted."""
        form = await self.request.form() if isinstance(self.request, Request) else {}
        return {name: value for name, value in form.items() if isinstance(value, str)}

    @property
    def typed(self) -> Mapping[str, str]:
        """The fields of the refused form that this page is showing again."""
        return self.kept.typed if self.kept else {}

    @cached_property
    def renderer(self) -> Renderer:
        chosen = self.cookies.get(cookies.LANGUAGE)
        wanted = chosen if chosen in LANGUAGES else negotiate(self.request.headers.get("accept-language", "")[:200])
        return self.site.renderers[wanted]

    def render(self, template: str, /, **context: Any) -> str:
        return self.renderer.render(template, client=self, visitor=self.visitor, **context)

    @property
    def theme(self) -> str | None:
        chosen = self.cookies.get(cookies.THEME)
        return chosen if chosen in THEMES else None

    @cached_property
    def zone(self) -> tzinfo:
        name = self.cookies.get(cookies.ZONE) or ""
        try:
            return ZoneInfo(name) if _ZONE.fullmatch(name) else UTC
        except (KeyError, ValueError, OSError):
            return UTC

    @property
    def today(self) -> date:
        return datetime.now(self.zone).date()


def _is_host(text: str) -> bool:
    host = _HOST.fullmatch(text)
    try:
        return host is not None and (host[1] is None or bool(IPv6Address(host[1])))
    except ValueError:
        return False
