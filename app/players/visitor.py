"""Who is asking: the dependency that finds out, and the cookies that keep a player in a browser."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Annotated, Any, TypeVar, cast

from fastapi import Depends
from starlette.requests import HTTPConnection

from app.core.refusals import Forbidden, Unidentified
from app.core.system import digest, new_secret
from app.players.device import Blocked, Device
from app.players.devices import Devices
from app.players.key_text import key_hash
from app.players.keys import Proof
from app.players.managed import Managed
from app.players.player import Player, is_player_id
from app.players.profiles import Profile, Profiles
from app.players.tokens import Tokens
from app.rules import phrase
from app.web import cookies, forms
from app.web.client import DRAWN_FOR, KEPT, Client, SomeoneElse
from app.web.routing import is_marked, open_to_blocked

INSIDE = "watch.inside"
"""The key under which a private site notes, in a request's scope, whether the visitor may come in."""
_NEWCOMER = "new-"

Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])


def open_to_shared_devices(endpoint: Endpoint) -> Endpoint:
    """Marks a route that a private site leaves open to a browser that remembers other players, even blocked ones."""
    setattr(endpoint, open_to_shared_devices.__name__, True)
    return endpoint


def takes_tablet_token(endpoint: Endpoint) -> Endpoint:
    """Marks a route of the API whose bearer token may be a class tablet's, which is no player's."""
    setattr(endpoint, takes_tablet_token.__name__, True)
    return endpoint


class VisitorBlocked(Blocked):
    """The visitor's own player is blocked, and not one whom they asked to become."""


class TabletVisitors(ABC):
    """Who a request with a class tablet's token is from. The tablets provide it."""

    @abstractmethod
    async def recognise(self, visitor: "Visitor", token: str) -> None:
        """Sets the visitor's `tablet`, and may change their `device` and `partner`."""


class Visitor:
    def __init__(self, client: Client) -> None:
        self.client, self._cookies = client, client.cookies
        self.device: Device | None = None
        self.partner: Device | None = None
        """The opponent, when the two play a group's match on this one device."""
        self.tablet: object | None = None
        """The class's tablet or projector that this is, as the tablets know it."""
        self.identified = False
        """False on an error page, which is drawn without looking up who is there."""

    @classmethod
    def of(cls, client: Client) -> "Visitor":
        return cast(Visitor, client.visitor)

    async def identify(self) -> None:
        """An unknown cookie counts as none. An unknown bearer token is refused."""
        request, services, self.identified = self.client.request, self.client.site.services, True
        if (bearer := self.bearer) is not None:
            self.device = await services[Tokens].check(bearer)
            if self.device is None or self.device.expires:
                await services[TabletVisitors].recognise(self, bearer)
            if self.device is None and not is_marked(request, takes_tablet_token):
                raise Unidentified
        else:
            self.device = await services[Tokens].check(*self._cookies.numbered(cookies.PLAYER).values())
            if self.device is None and (token := self._next_token):
                self.device = await services[Tokens].check(token)
            if tablet_token := self._cookies.get(cookies.TABLET):
                await services[TabletVisitors].recognise(self, tablet_token)
        if self.device and self.device.token and not services[Devices].just_noted(self.device):
            self.note_use(self.device)
        if self.blocked and request.scope["type"] == "websocket":
            raise Unidentified  # which makes the page load again, and so say why

    @property
    def bearer(self) -> str | None:
        """The token that a program has sent. Pages take none."""
        scheme, _, token = self.client.request.headers.get("authorization", "").partition(" ")
        return token.strip() if scheme.lower() == "bearer" and self.client.for_api else None

    @property
    def in_a_browser(self) -> bool:
        """A token that expires was given to a browser or a class tablet, however it is sent."""
        return self.bearer is None or (self.device is not None and self.device.expires)

    def note_use(self, device: Device) -> None:
        user_agent = self.client.request.headers.get("user-agent", "")
        touch = bool(self._cookies.get(cookies.TOUCH))
        self.client.site.services[Devices].note_use(device, user_agent, touch=touch)

    @property
    def outsider(self) -> bool:
        """Whether a private site is closed to them. An error page, drawn without checking, goes by their cookies."""
        if not self.client.site.settings.private or self.client.is_host:
            return False
        request, ways_in = self.client.request, (cookies.PLAYER, cookies.OTHER_PLAYERS, cookies.PASS)
        return not request.scope.get(INSIDE, any(name.startswith(ways_in) for name in request.cookies))

    @property
    def blocked(self) -> bool:
        return self.device is not None and self.device.blocked

    @property
    def credential(self) -> str:
        """What the visitor shows to say who they are, true or not."""
        bearer = self.client.request.headers.get("authorization") if self.client.for_api else None
        held = bearer or ".".join(self._cookies.numbered(cookies.PLAYER).values())
        return held or self._cookies.get(cookies.TABLET) or self._cookies.get(cookies.NEXT_PLAYER) or ""

    @property
    def player(self) -> Player | None:
        return self.device.player if self.device else None

    @property
    def player_id(self) -> str | None:
        return self.device.player.id if self.device else None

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

    def device_or_newcomer(self) -> Device:
        return self.device or Device.newcomer(self._next_token)

    @property
    def has_other_players(self) -> bool:
        """Whether this browser is shared."""
        return bool(self._cookies.numbered(cookies.OTHER_PLAYERS))

    async def proof(self, key: str | None, device: Device | None = None) -> Proof:
        """For something that may need the key typed. Its route limits `WRONG_GUESSES`."""
        typed_hash = await asyncio.to_thread(key_hash, key) if key else None
        return Proof(device or self.known_device(), self.has_other_players, typed_hash, self.in_a_browser)

    def become(self, device: Device) -> None:
        """Keep this player in the browser."""
        briefly = device.expires or (device.leads and device.has_key and self.has_other_players)
        seconds = cookies.CLASSROOM_SECONDS if briefly else cookies.LIFETIME_SECONDS
        self._cookies.set(self._own_cookie or self._cookies.vacant(cookies.PLAYER), device.token, seconds)
        self._cookies.delete(cookies.NEXT_PLAYER)
        self.device = device

    def sign_out(self) -> None:
        if cookie := self._own_cookie:
            self._cookies.delete(cookie)
        self._cookies.delete(cookies.NEXT_PLAYER)
        self.device = None

    def renew_cookies(self) -> None:
        """Each whole page does this, so that someone who keeps coming is never forgotten by their browser."""
        if self.device:
            self.become(self.device)
        elif not self._cookies.get(cookies.NEXT_PLAYER):
            self._cookies.set(cookies.NEXT_PLAYER, new_secret())
        for name in (*cookies.RENEWED, *self._cookies.numbered(cookies.OTHER_PLAYERS)):
            if value := self._cookies.get(name):
                self._cookies.set(name, value)

    @property
    def _own_cookie(self) -> str | None:
        held = self._cookies.numbered(cookies.PLAYER)
        return next((name for name, token in held.items() if self.device and token == self.device.token), None)

    @property
    def _next_token(self) -> str | None:
        """A browser's next token follows from a cookie that it already has.

        So a form that is sent twice makes one player, and an answer that gets lost does not lose the seat.
        """
        seed = None if self.client.for_api else self._cookies.get(cookies.NEXT_PLAYER)
        return digest("token:" + seed) if seed else None


async def identify(request: HTTPConnection) -> None:
    """Runs before every feature's routes. A socket is identified once it is open, so that it can be told why not."""
    if request.scope["type"] == "websocket":
        return
    client = Client.of(request)
    visitor = Visitor.of(client)
    if not visitor.identified:
        await visitor.identify()
    if visitor.blocked and not is_marked(request, open_to_blocked):
        raise VisitorBlocked
    if client.for_api:
        return
    if request.scope["method"] == "POST":
        _require_own_form(visitor, (await client.sent()).get(DRAWN_FOR))
    elif KEPT in request.query_params:
        client.kept = await forms.recall(client)


def _require_own_form(visitor: Visitor, drawn_for: str | None) -> None:
    """Refuse a form that was drawn for another player, or whose browser could not keep a new player's cookie."""
    if drawn_for is None or (player_id := drawn_for.removeprefix(_NEWCOMER)) == visitor.player_id:
        return
    if not visitor.client.request.cookies:
        reason = phrase("Cookies are needed to play here. Allow them for this site, and try again.")
        raise Forbidden("no_cookies", reason)
    if visitor.device or not drawn_for.startswith(_NEWCOMER):
        raise SomeoneElse(player_id if is_player_id(player_id) else "nobody")


async def _visitor(request: HTTPConnection) -> Visitor:
    return Visitor.of(Client.of(request))


async def _viewer(request: HTTPConnection) -> Player | None:
    return (await _visitor(request)).player


async def _device(request: HTTPConnection) -> Device:
    return (await _visitor(request)).known_device()


async def _player(request: HTTPConnection) -> Player:
    return (await _device(request)).player


async def _profile(request: HTTPConnection) -> Profile | None:
    visitor = await _visitor(request)
    return (
        await visitor.client.site.services[Profiles].at(visitor.device, visitor.has_other_players)
        if visitor.device
        else None
    )


async def not_a_pupil(request: HTTPConnection) -> None:
    """For a page that offers only what `require_unmanaged` would refuse."""
    if (device := (await _visitor(request)).device) and device.pupil:
        raise Managed


OwnProfile = Annotated[Profile | None, Depends(_profile)]
CurrentVisitor = Annotated[Visitor, Depends(_visitor)]
OptionalPlayer = Annotated[Player | None, Depends(_viewer)]
CurrentDevice = Annotated[Device, Depends(_device)]
CurrentPlayer = Annotated[Player, Depends(_player)]
