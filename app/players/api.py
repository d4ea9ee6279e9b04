"""The API's routes about the caller: who they are, their key, devices and link, and the people they have played."""

from typing import Literal

from pydantic import Field
from starlette.responses import Response

from app.players import shapes
from app.players.profiles import Face, Someone
from app.players.shapes import player_of
from app.rules import Malformed, phrase
from app.web import json_api, limits
from app.web.json_api import TOKEN, Body, Name, api_router, json_answer, timestamp
from app.web.visit import Visitor


class MeBody(Body):
    name: Name = None
    face: Face | None = None
    bot: Literal[True] | None = Field(default=None, description="Declares the player a program, for good.")


class KeyBody(Body):
    key: str


class ProofBody(Body):
    key: str | None = Field(default=None, description="The player's key, which a shared device must send.")


router = api_router()


@router.get("/me", response_model=shapes.Me, openapi_extra=TOKEN)
async def get_me(visit: Visitor) -> Response:
    device = visit.known_device()
    profile = await visit.uses.profiles.at(device)
    return json_answer(
        player_of(Someone(id=device.player.id, name=profile.name, bot=profile.bot, chosen_face=profile.chosen_face))
    )


@router.patch("/me", response_model=shapes.Named, openapi_extra=TOKEN)
async def change_me(visit: Visitor, body: MeBody) -> Response:
    """A name changes in all of the caller's matches."""
    visit.limit_player(limits.CHORES)
    if "name" in body.model_fields_set:
        await visit.uses.names.rename(visit.known_player(), body.name)
    elif not (body.bot or body.face):
        raise Malformed("invalid_input", phrase("“%(field)s” is missing.", field="name"))
    if body.face:
        await visit.uses.profiles.choose_face(visit.known_device(), body.face)
    if body.bot:
        await visit.uses.profiles.declare_bot(visit.known_player())
    profile = await visit.uses.profiles.at(visit.known_device())
    return json_answer(shapes.Named(name=profile.name, bot=True) if profile.bot else shapes.Named(name=profile.name))


@router.post("/me/key", status_code=201, response_model=json_api.Key, openapi_extra=TOKEN)
async def make_key(visit: Visitor, body: ProofBody | None = None) -> Response:
    """The earlier key stops working."""
    visit.limit_player(limits.CHORES)
    async with visit.proving(body.key if body else None) as proof:
        return json_answer({"key": await visit.uses.keys.make(proof)}, 201)


@router.post("/sign-in", response_model=json_api.Token)
async def sign_in(visit: Visitor, body: KeyBody) -> Response:
    """Makes a new device of the key's player."""
    return json_answer({"token": (await visit.sign_in(body.key)).token})


@router.get("/me/devices", response_model=shapes.Devices, openapi_extra=TOKEN)
async def list_devices(visit: Visitor) -> Response:
    listed: list[shapes.Device] = [
        {
            "id": each.id,
            "label": each.label or visit.renderer.say(phrase("A device")),
            "last_seen": timestamp(each.last_seen) if each.last_seen else None,
            "current": each.current,
        }
        for each in await visit.uses.devices.of(visit.known_device())
    ]
    return json_answer({"devices": listed})


@router.delete("/me/devices/{id}", status_code=204, openapi_extra=TOKEN)
async def sign_out(visit: Visitor, id: str, body: ProofBody | None = None) -> None:
    visit.limit_player(limits.SMALL_ACTIONS)
    async with visit.proving(body.key if body else None) as proof:
        await visit.uses.devices.sign_out(proof, id)


@router.put("/me/link", response_model=shapes.Link, openapi_extra=TOKEN)
async def open_link(visit: Visitor) -> Response:
    """The caller's own link, which is made if they have none."""
    visit.limit_player(limits.CHORES)
    code = await visit.uses.profiles.open_link(visit.known_player())
    return json_answer({"code": code, "url": f"{visit.base_url}/p/{code}"})


@router.delete("/me/link", status_code=204, openapi_extra=TOKEN)
async def revoke_link(visit: Visitor) -> None:
    visit.limit_player(limits.CHORES)
    await visit.uses.profiles.revoke_link(visit.known_player())
