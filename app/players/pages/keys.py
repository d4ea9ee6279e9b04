"""Making a key and its card. The page that shows a key answers the form itself, since the key is not stored."""

from dataclasses import dataclass

from markupsafe import Markup
from starlette.responses import Response

from app.web import answers, limits
from app.web.addresses import link_to, own_path, qr_code
from app.web.dependencies import Text
from app.web.routing import page_router
from app.web.visit import Visit, Visitor


@dataclass(frozen=True, slots=True, kw_only=True)
class KeyCard:
    name: str | None
    key: str
    address: str | None = None
    qr: Markup | None = None
    """It has neither where only this computer can reach the site."""


def card_of(visit: Visit, name: str | None, key: str) -> KeyCard:
    """In the QR code the key follows a `#`, which browsers send to no server."""
    link = link_to(visit, "/sign-in")
    if not link.reachable:
        return KeyCard(name=name, key=key)
    return KeyCard(name=name, key=key, address=link.url.partition("://")[2], qr=qr_code(f"{link.url}#{key}"))


router = page_router("/key")


@router.get("")
async def about_keys(visit: Visitor) -> Response:
    if visit.device is None:
        return answers.redirect(visit, "/sign-in")
    return answers.page(visit, "players/key.html", profile=await visit.profile())


@router.post("")
async def make_key(visit: Visitor, replaces: Text = "", key: Text = "", shared: Text = "") -> Response:
    """`replaces` names the key that there was when the form was drawn, so a form that is sent again does nothing."""
    visit.limit_player(limits.CHORES)
    profile = await visit.profile()
    async with visit.proving(key) as proof:
        made = await visit.uses.keys.make(proof, replaces, now_shared=bool(shared))
    if shared:
        visit.uses.this_device.mark_shared(visit)
    card = card_of(visit, profile.name, made)
    return answers.page(visit, "players/key_made.html", card=card, shared=profile.shared or bool(shared))


@router.post("/saved")
async def saved(visit: Visitor) -> Response:
    """Sending this form is what makes a browser offer to save the password in it."""
    return answers.redirect(visit, "/")


@router.post("/later")
async def later(visit: Visitor, back: Text = "/") -> Response:
    visit.limit_player(limits.SMALL_ACTIONS)
    await visit.uses.profiles.put_off_key(visit.known_player())
    return answers.redirect(visit, own_path(back))
