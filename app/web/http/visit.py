"""Who is asking, in what language, and from where."""

import re
from datetime import UTC, date, datetime, tzinfo
from functools import cached_property
from ipaddress import IPv6Address
from typing import Annotated
from urllib.parse import quote
from zoneinfo import ZoneInfo

from fastapi import Depends
from limits import RateLimitItem
from starlette.requests import HTTPConnection

from app.matches.model.decisions import ActionType
from app.players.device import Device, digest
from app.players.player import Player
from app.running import UseCases
from app.text.refusals import Unidentified
from app.web.http import cookies
from app.web.http.limits import NEW_MATCHES, SMALL_ACTIONS, network_of
from app.web.render.languages import LANGUAGES, negotiate
from app.web.render.templates import Renderer
from app.web.site import Site

THEMES = ("light", "dark")
_HOST = re.compile(r"(?:[A-Za-z0-9._-]{1,253}|\[([0-9A-Fa-f:.]+)\])(?::[0-9]{1,5})?")
_ZONE = re.compile(r"[A-Za-z0-9_+-]{1,30}(/[A-Za-z0-9_+-]{1,30}){0,2}")


class Visit:
    def __init__(self, request: HTTPConnection) -> None:
        self.request = request
        self.site: Site = request.scope["watch.site"]
        self.device: Device | None = None
        self.cookies = cookies.Jar(request, self.site)

    @property
    def uses(self) -> UseCases:
        return self.site.use_cases

    async def identify(self) -> None:
        """An unknown cookie counts as none. An unknown bearer token is refused."""
        check = self.uses.tokens.check
        scheme, _, bearer = self.request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and self.for_api:
            self.device = await check(bearer.strip())
            if self.device is None:
                raise Unidentified
        else:
            self.device = await check(self.cookies.get(cookies.PLAYER)) or await check(self._next_token)

    @property
    def player(self) -> Player | None:
        return self.device.player if self.device else None

    def known_player(self) -> Player:
        if self.device is None:
            raise Unidentified
        return self.device.player

    def device_or_newcomer(self) -> Device:
        return self.device or Device.newcomer(self._next_token)

    @property
    def _next_token(self) -> str | None:
        """A browser's next token follows from a cookie that it already has.

        So a form that is sent twice makes one player, and an answer that gets lost does not lose the seat.
        """
        seed = None if self.for_api else self.cookies.get(cookies.NEXT_PLAYER)
        return digest("token:" + seed) if seed else None

    def become(self, device: Device) -> None:
        """Keep this player in the browser."""
        self.device = device
        self.cookies.set(cookies.PLAYER, device.token)
        self.cookies.delete(cookies.NEXT_PLAYER)

    @property
    def player_id(self) -> str | None:
        return self.device.player.id if self.device else None

    def limit(self, rate: RateLimitItem) -> None:
        self.site.limits.spend(rate, self.address)

    def limit_player(self, rate: RateLimitItem) -> None:
        self.site.limits.spend(rate, self.known_player().id)

    def limit_action(self, action: ActionType) -> None:
        """Laying, placing and moving are never limited."""
        if action is ActionType.OFFER_REMATCH:
            self.limit(NEW_MATCHES)
        if action not in (ActionType.PLAY, ActionType.LAYOUT):
            self.limit_player(SMALL_ACTIONS)

    @property
    def address(self) -> str:
        return network_of(self.request.client.host) if self.request.client else ""

    @property
    def path(self) -> str:
        """The path asked for, without the site's sub-path."""
        path: str = self.request.scope["path"]
        return path.removeprefix(self.site.root)

    @property
    def here(self) -> str:
        """An address to come back to."""
        query = self.request.scope["query_string"].decode("latin-1")
        return quote(self.path, errors="replace") + (f"?{query}" if query else "")

    @property
    def has_other_players(self) -> bool:
        return self.cookies.get(cookies.OTHER_PLAYERS) is not None

    @property
    def for_api(self) -> bool:
        return self.path.startswith("/api/") or self.path == "/healthz"

    @property
    def from_htmx(self) -> bool:
        return "hx-request" in self.request.headers

    @cached_property
    def renderer(self) -> Renderer:
        chosen = self.cookies.get(cookies.LANGUAGE)
        wanted = chosen if chosen in LANGUAGES else negotiate(self.request.headers.get("accept-language", "")[:200])
        return self.site.renderers[wanted]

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

    @cached_property
    def base_url(self) -> str:
        """The base of every absolute link."""
        if self.site.settings.public_url:
            return self.site.settings.public_url
        host = self.request.headers.get("host", "")
        scheme = "https" if self.request.scope["scheme"] in ("https", "wss") else "http"
        return f"{scheme}://{host if _is_host(host) else 'localhost'}"


def _is_host(text: str) -> bool:
    host = _HOST.fullmatch(text)
    try:
        return host is not None and (host[1] is None or bool(IPv6Address(host[1])))
    except ValueError:
        return False


async def identified(request: HTTPConnection) -> Visit:
    visit = Visit(request)
    await visit.identify()
    return visit


Visitor = Annotated[Visit, Depends(identified)]
