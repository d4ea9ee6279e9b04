"""A device asks to become a class's tablet or projector, and is given back by a leader."""

from fastapi import Depends
from starlette.responses import Response

from app.core.refusals import Conflict
from app.core.system import digest, new_secret
from app.players.devices import Devices
from app.players.keys import Keys
from app.players.visitor import CurrentVisitor, OwnProfile, Visitor
from app.rules import phrase
from app.tablets.pages.tablet import OwnTablet, forget_players
from app.tablets.sitting import Sitting
from app.tablets.tablets import Tablets
from app.tablets.visitors import open_on_tablets, tablet_of
from app.web import answers, cookies
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.limits import SMALL_ACTIONS, WRONG_GUESSES
from app.web.routing import open_to_outsiders, page_router

router = page_router()


async def require_a_way_back(visitor: CurrentVisitor, profile: OwnProfile) -> None:
    if visitor.device and visitor.device.leads and profile and not profile.has_key:
        raise Conflict("leader_needs_key", phrase("This would sign you out. Get your key first, on your group's page."))


async def give_to_the_class(visitor: Visitor, devices: Devices, token: str) -> Response:
    """Nobody stays signed in on a class's device."""
    if visitor.device:
        await devices.leave(visitor.device)
    visitor.sign_out()
    forget_players(visitor.client)
    visitor.client.cookies.set(cookies.TABLET, token)
    return answers.redirect(visitor.client, "/tablet")


@router.get("/projector")
@open_to_outsiders
async def ask_as_projector(visitor: CurrentVisitor) -> Response:
    if tablet_of(visitor):
        return answers.redirect(visitor.client, "/tablet")
    return answers.page(visitor.client, "tablets/ask.html", projector=True)


@router.post("/tablet", dependencies=[limit(WRONG_GUESSES), limit(SMALL_ACTIONS), Depends(require_a_way_back)])
@open_to_outsiders
async def ask(
    visitor: CurrentVisitor,
    tablets: Use[Tablets],
    sitting: Use[Sitting],
    devices: Use[Devices],
    code: Text = "",
    projector: Text = "",
) -> Response:
    """The token follows from a cookie that the browser has already, so that a double tap makes one tablet."""
    if await sitting.find(visitor.client.cookies.get(cookies.TABLET)):
        return answers.redirect(visitor.client, "/tablet")
    seed = visitor.device.token if visitor.device else visitor.client.cookies.get(cookies.NEXT_PLAYER)
    token = digest(f"tablet:{seed or new_secret()}")
    await tablets.ask(code, token, projector=bool(projector))
    return await give_to_the_class(visitor, devices, token)


@router.post("/tablet/cancel")
@open_to_outsiders
async def stop_asking(client: CurrentClient) -> Response:
    client.cookies.delete(cookies.TABLET)
    return answers.redirect(client, "/")


@router.get("/tablet/give-back")
@open_on_tablets
async def ask_for_key(client: CurrentClient, _: OwnTablet) -> Response:
    return answers.page(client, "tablets/give_back.html")


@router.post("/tablet/give-back", dependencies=[limit(WRONG_GUESSES)])
@open_on_tablets
async def give_back(
    client: CurrentClient,
    tablet: OwnTablet,
    tablets: Use[Tablets],
    keys: Use[Keys],
    devices: Use[Devices],
    key: Text = "",
) -> Response:
    """The key only proves that a leader is here. They are not left signed in."""
    leader = await keys.sign_in(key)
    await devices.leave(leader)
    await tablets.remove(tablet.group_id, leader.player, tablet.id)
    client.cookies.delete(cookies.TABLET)
    return answers.redirect(client, "/")
