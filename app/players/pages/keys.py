"""Making a key and its card, and signing in with it."""

from dataclasses import dataclass

from fastapi import Depends
from markupsafe import Markup
from starlette.responses import Response

from app.players.keys import Keys
from app.players.names import Names
from app.players.profiles import Profiles
from app.players.this_device import ThisDevice
from app.players.visitor import CurrentPlayer, CurrentVisitor, OwnProfile, not_a_pupil
from app.web import answers
from app.web.addresses import link_to, own_path, qr_code, with_query
from app.web.client import Client
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.limits import CHORES, SMALL_ACTIONS, WRONG_GUESSES
from app.web.routing import open_to_blocked, open_to_outsiders, page_router


@dataclass(frozen=True, slots=True, kw_only=True)
class KeyCard:
    name: str | None
    key: str
    address: str | None = None
    qr: Markup | None = None
    """There is no address or QR code if only this computer can reach the site."""


def card_of(client: Client, name: str | None, key: str) -> KeyCard:
    """The QR code has no key in it, since a browser keeps every address that it opens."""
    link = link_to(client, "/sign-in")
    if not link.reachable:
        return KeyCard(name=name, key=key)
    return KeyCard(name=name, key=key, address=link.url.partition("://")[2], qr=qr_code(link.url))


router = page_router()


@router.get("/key", dependencies=[Depends(not_a_pupil)])
async def about_keys(client: CurrentClient, profile: OwnProfile, then: str = "/") -> Response:
    if profile is None:
        return answers.redirect(client, "/sign-in")
    return answers.page(client, "players/key.html", profile=profile, then=own_path(then))


@router.post("/key", dependencies=[limit(CHORES), limit(WRONG_GUESSES)])
async def make_key(
    visitor: CurrentVisitor, names: Use[Names], keys: Use[Keys], replaces: Text = "", key: Text = "", then: Text = "/"
) -> Response:
    """It answers with a page and not a redirect, since the key is not stored.

    `replaces` names the key that there was when the form was drawn, so a form that is sent again does nothing.
    """
    name = await names.usual(visitor.player)
    card = card_of(visitor.client, name, await keys.make(await visitor.proof(key), replaces))
    return answers.page(visitor.client, "players/key_made.html", card=card, then=own_path(then))


@router.get("/key/check")
@open_to_blocked
async def ask_for_key_again(client: CurrentClient, _: CurrentPlayer, then: str = "/") -> Response:
    return answers.page(client, "players/key_check.html", then=own_path(then))


@router.post("/key/check", dependencies=[limit(WRONG_GUESSES)])
@open_to_blocked
async def check_key(visitor: CurrentVisitor, keys: Use[Keys], key: Text = "", then: Text = "/") -> Response:
    await keys.check(visitor.known_device(), key)
    return answers.redirect(visitor.client, own_path(then))


@router.post("/key/later", dependencies=[limit(SMALL_ACTIONS)])
async def later(client: CurrentClient, player: CurrentPlayer, profiles: Use[Profiles], back: Text = "/") -> Response:
    await profiles.put_off_key(player)
    return answers.redirect(client, own_path(back))


@router.get("/sign-in")
@open_to_outsiders
@open_to_blocked
async def ask_for_key(client: CurrentClient, back: str = "/") -> Response:
    return answers.page(client, "players/sign_in.html", then=own_path(back))


@router.post("/sign-in", dependencies=[limit(WRONG_GUESSES)])
@open_to_outsiders
@open_to_blocked
async def sign_in(visitor: CurrentVisitor, this_device: Use[ThisDevice], key: Text = "", then: Text = "/") -> Response:
    ask_to_merge = await this_device.sign_in(visitor, key)
    then = await this_device.first_page(visitor, then)
    return answers.redirect(visitor.client, with_query("/merge", then=then) if ask_to_merge else then)
