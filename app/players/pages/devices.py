"""A player's devices: listing them, signing out, and adding the app to a home screen."""

import secrets
from dataclasses import replace

from fastapi import Depends
from starlette.responses import Response

from app.core.refusals import NotFound
from app.players.devices import Devices
from app.players.links import DEVICE_LINK_MINUTES, PrivateLinks, link_secret
from app.players.recent_key import owner_only
from app.players.this_device import ThisDevice
from app.players.visitor import CurrentVisitor, OwnProfile, not_a_pupil
from app.web import answers
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.limits import CHORES, SMALL_ACTIONS, WRONG_GUESSES
from app.web.routing import open_to_blocked, open_to_outsiders, page_router

router = page_router()

OTHERS = "others"


@router.get("/devices", dependencies=[Depends(owner_only)])
async def list_devices(visitor: CurrentVisitor, profile: OwnProfile, devices: Use[Devices], done: int = 0) -> Response:
    if visitor.device is None:
        return answers.redirect(visitor.client, "/sign-in")
    listed = await devices.of(visitor.device)
    return answers.page(visitor.client, "players/devices.html", done=done, devices=listed, profile=profile)


@router.post("/devices", dependencies=[limit(SMALL_ACTIONS), limit(WRONG_GUESSES)])
async def sign_out_another(visitor: CurrentVisitor, devices: Use[Devices], device: Text, key: Text = "") -> Response:
    """The list keeps a row in its place, so that a second tap does not fall on the next device."""
    ids = [each.id for each in await devices.of(visitor.known_device())]
    await devices.sign_out(await visitor.proof(key), None if device == OTHERS else device)
    return answers.redirect(visitor.client, f"/devices?done={ids.index(device) if device in ids else 1}")


@router.post("/devices/keep", dependencies=[limit(SMALL_ACTIONS), limit(WRONG_GUESSES)])
async def keep_signed_in(visitor: CurrentVisitor, devices: Use[Devices], key: Text = "") -> Response:
    await devices.keep_signed_in(await visitor.proof(key))
    visitor.become(replace(visitor.known_device(), expires=False))
    return answers.redirect(visitor.client, "/devices")


@router.get("/sign-out")
@open_to_blocked
async def ask_to_sign_out(visitor: CurrentVisitor, profile: OwnProfile, devices: Use[Devices]) -> Response:
    if visitor.device is None:
        return answers.redirect(visitor.client, "/")
    only_device = not visitor.device.pupil and len(await devices.of(visitor.device)) == 1
    return answers.page(visitor.client, "players/sign_out.html", profile=profile, only_device=only_device)


@router.post("/sign-out")
@open_to_blocked
async def sign_out(visitor: CurrentVisitor, this_device: Use[ThisDevice]) -> Response:
    await this_device.leave(visitor)
    return answers.redirect(visitor.client, "/")


@router.get("/install", dependencies=[Depends(not_a_pupil)])
async def about_installing(client: CurrentClient, profile: OwnProfile) -> Response:
    return answers.page(client, "players/install.html", profile=profile) if profile else answers.redirect(client, "/")


@router.post("/install", dependencies=[limit(CHORES), limit(WRONG_GUESSES)])
async def make_link_for_app(visitor: CurrentVisitor, links: Use[PrivateLinks], key: Text = "") -> Response:
    nonce = secrets.token_hex(8)
    secret = link_secret(visitor.known_device(), nonce)
    await links.make_device_link(await visitor.proof(key), secret)
    return answers.redirect(visitor.client, f"/home-screen?n={nonce}#{secret}")


@router.get("/home-screen")
@open_to_outsiders
async def open_app(visitor: CurrentVisitor, links: Use[PrivateLinks], n: str = "") -> Response:
    """A browser is shown how to install the app. The app signs in by the link once, and then goes to the home page."""
    if visitor.device is None:
        return answers.page(visitor.client, "matches/links/open.html", back="/sign-in")
    try:
        await links.look_up(link_secret(visitor.device, n))
    except NotFound:
        return answers.redirect(visitor.client, "/#")
    return answers.page(visitor.client, "players/install_steps.html", minutes=DEVICE_LINK_MINUTES)
