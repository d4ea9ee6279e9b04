"""A player's devices: listing them, signing out, and adding the app to a home screen."""

import secrets
from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.core.refusals import NotFound
from app.players.links import DEVICE_LINK_MINUTES, link_secret
from app.web import answers, limits
from app.web.dependencies import Text
from app.web.routing import open_to_blocked, open_to_outsiders, page_router
from app.web.visit import Visitor

router = page_router()

OTHERS = "others"


@router.get("/devices")
async def list_devices(visit: Visitor, done: int = 0) -> Response:
    if visit.device is None:
        return answers.redirect(visit, "/sign-in")
    return answers.page(
        visit,
        "players/devices.html",
        done=done,
        devices=await visit.uses.devices.of(visit.device),
        profile=await visit.profile(),
    )


@router.post("/devices")
async def sign_out_another(visit: Visitor, device: Text, key: Text = "") -> Response:
    """The list keeps a row in its place, so that a second tap does not fall on the next device."""
    visit.limit_player(limits.SMALL_ACTIONS)
    ids = [each.id for each in await visit.uses.devices.of(visit.known_device())]
    async with visit.proving(key) as proof:
        await visit.uses.devices.sign_out(proof, None if device == OTHERS else device)
    return answers.redirect(visit, f"/devices?done={ids.index(device) if device in ids else 1}")


@router.get("/sign-out")
@open_to_blocked
async def ask_to_sign_out(visit: Visitor) -> Response:
    if visit.device is None:
        return answers.redirect(visit, "/")
    profile = await visit.profile()
    only_device = len(await visit.uses.devices.of(visit.device)) == 1
    return answers.page(visit, "players/sign_out.html", profile=profile, only_device=only_device)


@router.post("/sign-out")
@open_to_blocked
async def sign_out(visit: Visitor) -> Response:
    await visit.uses.this_device.leave(visit)
    return answers.redirect(visit, "/")


@router.get("/install")
async def about_installing(visit: Visitor) -> Response:
    if visit.device is None:
        return answers.redirect(visit, "/")
    return answers.page(visit, "players/install.html", profile=await visit.profile())


@router.post("/install")
async def get_ready(visit: Visitor, key: Annotated[str, Form()] = "") -> Response:
    visit.limit_player(limits.CHORES)
    nonce = secrets.token_hex(8)
    secret = link_secret(visit.known_device(), nonce)
    async with visit.proving(key) as proof:
        await visit.uses.private_links.make_device_link(proof, secret)
    return answers.redirect(visit, f"/home-screen?n={nonce}#{secret}")


@router.get("/home-screen")
@open_to_outsiders
async def open_app(visit: Visitor, n: str = "") -> Response:
    """In the browser, the steps. In the app, the link the first time, and the home page ever after."""
    if visit.device is None:
        return answers.page(visit, "matches/links/open.html", back="/sign-in")
    try:
        await visit.uses.private_links.look_up(link_secret(visit.device, n))
    except NotFound:
        return answers.redirect(visit, "/#")
    return answers.page(visit, "players/install_steps.html", minutes=DEVICE_LINK_MINUTES)
