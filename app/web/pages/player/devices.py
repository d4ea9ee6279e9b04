"""A player's devices, and signing out."""

from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.web.http import answers, limits
from app.web.http.routing import Router
from app.web.http.visit import Visitor
from app.web.pages.player import this_device

router = Router(include_in_schema=False)

Text = Annotated[str, Form()]
OTHERS = "others"


@router.get("/devices")
async def list_devices(visit: Visitor, done: int = 0) -> Response:
    if visit.device is None:
        return answers.redirect(visit, "/sign-in")
    return answers.page(
        visit,
        "player/devices.html",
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
async def ask_to_sign_out(visit: Visitor) -> Response:
    if visit.device is None:
        return answers.redirect(visit, "/")
    profile = await visit.profile()
    only_device = len(await visit.uses.devices.of(visit.device)) == 1
    return answers.page(visit, "player/sign_out.html", profile=profile, only_device=only_device)


@router.post("/sign-out")
async def sign_out(visit: Visitor) -> Response:
    await this_device.leave(visit)
    return answers.redirect(visit, "/")
