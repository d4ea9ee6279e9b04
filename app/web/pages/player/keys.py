"""Making a key. The page that shows it answers the form itself, since the key is not stored to show again."""

from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.web.http import answers, limits
from app.web.http.addresses import own_path
from app.web.http.routing import Router
from app.web.http.visit import Visitor
from app.web.pages.player import this_device
from app.web.pages.player.key_cards import card_of

router = Router(prefix="/key", include_in_schema=False)

Text = Annotated[str, Form()]


@router.get("")
async def about_keys(visit: Visitor) -> Response:
    if visit.device is None:
        return answers.redirect(visit, "/sign-in")
    return answers.page(visit, "player/key.html", profile=await visit.profile())


@router.post("")
async def make_key(visit: Visitor, replaces: Text = "", key: Text = "", shared: Text = "") -> Response:
    """`replaces` names the key that there was when the form was drawn, so a form that is sent again does nothing."""
    visit.limit_player(limits.CHORES)
    profile = await visit.profile()
    async with visit.proving(key) as proof:
        made = await visit.uses.keys.make(proof, replaces, now_shared=bool(shared))
    if shared:
        this_device.mark_shared(visit)
    card = card_of(visit, profile.name, made)
    return answers.page(visit, "player/key_made.html", card=card, shared=profile.shared or bool(shared))


@router.post("/saved")
async def saved(visit: Visitor) -> Response:
    """Sending this form is what makes a browser offer to save the password in it."""
    return answers.redirect(visit, "/")


@router.post("/later")
async def later(visit: Visitor, back: Text = "/") -> Response:
    visit.limit_player(limits.SMALL_ACTIONS)
    await visit.uses.profiles.put_off_key(visit.known_player())
    return answers.redirect(visit, own_path(back))
