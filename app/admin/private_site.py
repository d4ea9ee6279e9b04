"""Who gets into a private site: any player, a browser that has typed the passphrase, and whoever is on their way in.

A shared server is private too. It needs no passphrase, and lets in its own machine.
Every route is closed unless it is marked `open_to_outsiders`.
"""

import hmac
from contextlib import suppress
from typing import NamedTuple

from sqlmodel import Session
from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.core.db import server_keys
from app.core.db.store import Store
from app.core.refusals import BadKey, Forbidden, NotFound
from app.core.settings import Settings
from app.core.system import new_secret
from app.matches.model.state import Status
from app.matches.watching import Watching
from app.players.device import Device, enrol
from app.players.tokens import Tokens
from app.players.visitor import INSIDE, CurrentVisitor, Visitor, open_to_shared_devices
from app.rules import phrase
from app.rules.names import look_of
from app.web import answers, cookies
from app.web.addresses import with_query
from app.web.client import Client
from app.web.dependencies import Use
from app.web.errors import refuse
from app.web.mangled_links import tidy_path
from app.web.routing import is_marked, open_to_outsiders, open_to_the_invited

_SECRET = "door"
"""The name under which the secret that signs passes is stored."""


class Outsider(Forbidden):
    def __init__(self, *, has_passphrase: bool) -> None:
        if has_passphrase:
            reason = phrase("This site is private. You need its passphrase, an invite, a group's code or your key.")
        else:
            reason = phrase("This site is private. You need an invite, a group's code or your key.")
        super().__init__("private_site", reason)


class Pass(NamedTuple):
    """The cookie that a browser gets for typing the passphrase."""

    site: str
    """Tells this installation's from another's on the same host."""
    proof: str


class SiteAccess:
    def __init__(self, store: Store, settings: Settings, tokens: Tokens) -> None:
        self._store, self._tokens, self._private = store, tokens, settings.private
        self._pass: Pass | None = None
        self._passphrase = _plain(settings.passphrase.get_secret_value()) if settings.passphrase else None

    def check(self, typed: str) -> None:
        """On a site that is not private, anything will do. On a private one with no passphrase, nothing will."""
        if self._passphrase is None:
            if self._private:
                raise Outsider(has_passphrase=False)
        elif not hmac.compare_digest(_plain(typed), self._passphrase):
            reason = phrase("That is not this site’s passphrase. A key and a group’s code have buttons of their own.")
            raise BadKey("bad_passphrase", reason)

    async def let_in(self, client: Client, typed: str) -> None:
        """Give a pass to a browser that has typed the passphrase."""
        self.check(typed)
        if self._passphrase is not None:
            site, proof = await self._current_pass()
            client.cookies.set(cookies.PASS + site, proof)

    async def is_inside(self, visitor: Visitor) -> bool:
        """A blocked player counts, so as to be told that they are."""
        if visitor.device or visitor.tablet or visitor.client.is_host or not self._private:
            return True
        jar, (site, proof) = visitor.client.cookies, await self._current_pass()
        if self._passphrase is not None and hmac.compare_digest(jar.get(cookies.PASS + site) or "", proof):
            return True
        for tokens in jar.numbered(cookies.OTHER_PLAYERS).values():  # a shared device, between two players
            if any(not each.blocked for each in await self._tokens.check_all(tokens.split(".")[:100])):
                return True
        return False

    async def _current_pass(self) -> Pass:
        """It changes with the passphrase. It is mixed with a secret, so that guesses cannot be tried as cookies."""
        if self._pass is None:
            secret = await self._store.read(server_keys.secret, _SECRET) or await self._store.write(_make_secret)
            site, proof = (
                hmac.digest(secret.encode(), each, "sha256").hex() for each in (b"", self._passphrase or b"")
            )
            self._pass = Pass(site[:6], proof)
        return self._pass

    async def new_player(self) -> Device:
        """For a program, which keeps a token and no pass."""
        await self._store.write(enrol, device := Device.newcomer())
        return device


def _plain(passphrase: str) -> bytes:
    """Capitals and spaces do not matter."""
    return "".join(look_of(passphrase).split()).encode(errors="replace")


def _make_secret(session: Session) -> str:
    return server_keys.keep_first(session, _SECRET, new_secret())


async def require_a_way_in(visitor: CurrentVisitor, access: Use[SiteAccess], watching: Use[Watching]) -> None:
    request = visitor.client.request
    await visitor.identify()
    inside = request.scope[INSIDE] = await access.is_inside(visitor)
    switching = visitor.has_other_players and is_marked(request, open_to_shared_devices)
    if not (inside or switching or is_marked(request, open_to_outsiders) or await _holds_an_invite(request, watching)):
        raise Outsider(has_passphrase=visitor.client.site.settings.passphrase is not None)


async def _holds_an_invite(request: HTTPConnection, watching: Watching) -> bool:
    """An invite's link lets an outsider see it and take the seat, for as long as anyone may take that seat."""
    match_id = request.path_params.get("match_id")
    if match_id and is_marked(request, open_to_the_invited):
        with suppress(NotFound):
            match = await watching.read(match_id)
            return match.state.status is Status.WAITING and match.invited is None
    return False


async def turn_away(request: HTTPConnection, _: Exception) -> Response:
    client = Client(request)
    if client.for_api or request.scope["type"] == "websocket":
        return refuse(request, Outsider(has_passphrase=client.site.settings.passphrase is not None))
    if request.scope["method"] != "GET":
        match_id = request.path_params.get("match_id")
        return answers.redirect(client, with_query("/enter", then=f"/m/{match_id}" if match_id else ""))
    if is_marked(request, open_to_the_invited) and (tidy := tidy_path(client.path)) != client.path:
        return answers.redirect(client, tidy + client.query)
    return answers.redirect(client, with_query("/enter", then="" if client.here == "/" else client.here))
