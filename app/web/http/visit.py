"""Who is asking, in what language, and from where."""

import re
from collections.abc import AsyncIterator, Mapping
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from datetime import UTC, date, datetime, tzinfo
from functools import cached_property
from ipaddress import IPv6Address
from typing import Annotated
from urllib.parse import quote
from zoneinfo import ZoneInfo

from fastapi import Depends
from limits import RateLimitItem
from starlette.requests import HTTPConnection, Request

from app.matches.model.decisions import ActionType
from app.players.device import Device, digest
from app.players.kept_forms import SOMEONE_ELSE, KeptForm
from app.players.keys import Proof, proof_of
from app.players.player import Player
from app.players.profiles import Profile
from app.rules import Refusal, phrase
from app.running import UseCases
from app.text.languages import LANGUAGES, negotiate
from app.text.refusals import Forbidden, Unidentified
from app.web.http import blocking, cookies
from app.web.http.limits import CHALLENGES, LOBBY, NEW_MATCHES, NEW_PLAYERS, SMALL_ACTIONS, for_an_address, network_of
from app.web.render.templates import Renderer
from app.web.site import Site

THEMES = ("light", "dark")
DRAWN_FOR = "for"
KEPT = "kept"
PLAYER_ID = "watch.player"
TURN = "watch.turn"
INSIDE = "watch.inside"
"""Keys of the request's scope."""
_NEWCOMER = "new-"
_PLAYER_ID = re.compile(rf"(?:{_NEWCOMER})?[0-9a-f]{{20}}")
_HOST = re.compile(r"(?:[A-Za-z0-9._-]{1,253}|\[([0-9A-Fa-f:.]+)\])(?::[0-9]{1,5})?")
_ZONE = re.compile(r"[A-Za-z0-9_+-]{1,30}(/[A-Za-z0-9_+-]{1,30}){0,2}")


class SomeoneElse(Refusal):
    def __init__(self, drawn_for: str) -> None:
        self.typist = drawn_for.removeprefix(_NEWCOMER) if _PLAYER_ID.fullmatch(drawn_for) else "nobody"
        reason = phrase("That page was for another player, and not for whoever is playing here now. Nothing was done.")
        super().__init__(SOMEONE_ELSE, reason)


class Visit:
    def __init__(self, request: HTTPConnection) -> None:
        self.request = request
        self.site: Site = request.scope["watch.site"]
        self.device: Device | None = None
        self.partner: Device | None = None
        """The opponent, when the two play a group's match on this one device."""
        self.dead_ends: frozenset[str] = frozenset()
        """Where a match that is over can no longer lead this visitor."""
        self.cookies = cookies.Jar(request, self.site)
        self.kept: KeptForm | None = None
        """The refused form that this page is showing again."""
        self.holds_secret = False
        self.identified = False
        """An error page is drawn without asking who is there."""

    @property
    def uses(self) -> UseCases:
        return self.site.use_cases

    async def identify(self) -> None:
        """An unknown cookie counts as none. An unknown bearer token is refused."""
        check, self.identified = self.uses.tokens.check, True
        scheme, _, bearer = self.request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer" and self.for_api:
            self.device = await check(bearer.strip())
            if self.device is None:
                raise Unidentified
        else:
            self.device = await check(*self.cookies.numbered(cookies.PLAYER).values())
            if self.device is None and (token := self._next_token):
                self.device = await check(token)
        if self.device:
            self.request.scope[PLAYER_ID] = self.device.player.id
            if not self.uses.devices.just_noted(self.device):
                self.note_use(self.device)
        if self.request.scope["type"] == "websocket":
            self.require_unblocked()

    def require_unblocked(self) -> None:
        if self.blocked:
            blocking.refuse_unless_left_open(self.request.scope.get("method"), self.path)

    @property
    def outsider(self) -> bool:
        """Whether a private site is closed to them. An error page, drawn without checking, goes by their cookies."""
        if self.site.settings.passphrase is None:
            return False
        ways_in = (cookies.PLAYER, cookies.OTHER_PLAYERS, cookies.PASS)
        return not self.request.scope.get(INSIDE, any(name.startswith(ways_in) for name in self.request.cookies))

    @property
    def blocked(self) -> bool:
        return self.device is not None and self.device.blocked

    @property
    def credential(self) -> str:
        """What the visitor shows to say who they are, true or not."""
        bearer = self.request.headers.get("authorization") if self.for_api else None
        held = bearer or ".".join(self.cookies.numbered(cookies.PLAYER).values())
        return held or self.cookies.get(cookies.NEXT_PLAYER) or ""

    def note_use(self, device: Device) -> None:
        user_agent = self.request.headers.get("user-agent", "")
        touch, shared = bool(self.cookies.get(cookies.TOUCH)), bool(self.cookies.get(cookies.SHARED))
        self.uses.devices.note_use(device, user_agent, touch=touch, shared=shared)

    @property
    def shared(self) -> bool:
        """Whether this browser shows that several people use it."""
        return self.has_other_players or bool(self.cookies.get(cookies.SHARED))

    @asynccontextmanager
    async def proving(self, key: str | None, device: Device | None = None) -> AsyncIterator[Proof]:
        """Around something that a shared device must type the key for. A wrong one counts as a guess."""
        device = device or self.known_device()
        async with self.guessing() if key else nullcontext():
            yield await proof_of(device, self.shared, key)

    async def profile(self) -> Profile:
        return await self.uses.profiles.at(self.known_device(), self.shared)

    def guessing(self) -> AbstractAsyncContextManager[None]:
        return self.site.guesses.guess(self.address, self.own_id)

    async def sign_in(self, key: str, was_here: Player | None = None) -> Device:
        async with self.guessing():
            device = await self.uses.keys.sign_in(key, was_here)
        self.note_use(device)
        return device

    async def sent(self) -> dict[str, str]:
        """The text fields of the form that was posted."""
        form = await self.request.form() if isinstance(self.request, Request) else {}
        return {name: value for name, value in form.items() if isinstance(value, str)}

    async def check_form(self) -> None:
        """A form acts on the player that it was drawn for, and on nobody who could not be remembered."""
        drawn_for = (await self.sent()).get(DRAWN_FOR)
        if drawn_for is None or drawn_for.removeprefix(_NEWCOMER) == self.player_id:
            return
        if not self.request.cookies:
            raise Forbidden(
                "no_cookies", phrase("Cookies are needed to play here. Allow them for this site, and try again.")
            )
        if self.device or not drawn_for.startswith(_NEWCOMER):
            raise SomeoneElse(drawn_for)

    async def find_kept_form(self) -> None:
        if form_id := self.request.query_params.get(KEPT):
            self.kept = await self.uses.kept_forms.find(self.own_id, form_id)

    @property
    def typed(self) -> Mapping[str, str]:
        return self.kept.typed if self.kept else {}

    @property
    def player(self) -> Player | None:
        return self.device.player if self.device else None

    @property
    def own_id(self) -> str:
        """The player's id, or the one that a newcomer is going to get. Empty with no cookies."""
        return self.device_or_newcomer().player.id if self.device or self._next_token else ""

    @property
    def drawn_for(self) -> str:
        """What each form on the page carries in its `DRAWN_FOR` field."""
        return self.own_id if self.device else _NEWCOMER + self.own_id

    def known_device(self) -> Device:
        if self.device is None:
            raise Unidentified
        return self.device

    def known_player(self) -> Player:
        return self.known_device().player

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
        passing = device.leads and device.has_key and self.shared
        seconds = cookies.LEADER_SECONDS if passing else cookies.LIFETIME_SECONDS
        self.cookies.set(self._own_cookie or self.cookies.vacant(cookies.PLAYER), device.token, seconds)
        self.cookies.delete(cookies.NEXT_PLAYER)
        self.device = device

    def sign_out(self) -> None:
        if cookie := self._own_cookie:
            self.cookies.delete(cookie)
        self.cookies.delete(cookies.NEXT_PLAYER)
        self.device = None

    @property
    def _own_cookie(self) -> str | None:
        held = self.cookies.numbered(cookies.PLAYER)
        return next((name for name, token in held.items() if self.device and token == self.device.token), None)

    @property
    def player_id(self) -> str | None:
        return self.device.player.id if self.device else None

    def limit(self, rate: RateLimitItem, cost: int = 1) -> None:
        """The player's own count comes first, so that what they are refused is not counted against their class."""
        self.site.limits.spend(rate, self.own_id or self.address, cost)
        self.site.limits.spend(for_an_address(rate), self.address, cost)

    def device_to_store(self) -> Device:
        """For something that makes a player of a newcomer, and has no tighter limit of its own."""
        if self.device is None:
            self.site.limits.spend(NEW_PLAYERS, self.address)
        return self.device_or_newcomer()

    def limit_player(self, rate: RateLimitItem) -> None:
        self.site.limits.spend(rate, self.known_player().id)

    def acting_in_a_group(self) -> Player:
        self.limit_player(SMALL_ACTIONS)
        return self.known_player()

    def limit_lobby(self, device: Device) -> None:
        """A visitor to the public group becomes a player by pressing, so those are counted as new matches."""
        if not device.enrolled:
            self.limit(NEW_MATCHES)
        self.site.limits.spend(LOBBY, device.player.id)

    def limit_challenge(self, device: Device) -> None:
        self.site.limits.spend(CHALLENGES, device.player.id)

    async def limit_action(self, action: ActionType) -> None:
        """Laying, placing and moving are never limited, and wait for nothing."""
        if action not in (ActionType.PLAY, ActionType.LAYOUT):
            self.limit_player(SMALL_ACTIONS)
            if action is ActionType.OFFER_REMATCH:
                self.limit(NEW_MATCHES)
            await self.request.scope[TURN].take()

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
    def has_other_players(self) -> bool:
        return bool(self.cookies.numbered(cookies.OTHER_PLAYERS))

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
    visit.require_unblocked()
    if not visit.for_api:
        await (visit.check_form() if request.scope["method"] == "POST" else visit.find_kept_form())
    return visit


Visitor = Annotated[Visit, Depends(identified)]
