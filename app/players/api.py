"""The API's routes about the caller: who they are, their key, devices and link, and the people they have played."""

from typing import Literal

from fastapi import Depends
from pydantic import Field
from starlette.responses import Response

from app.core.refusals import Unidentified
from app.players import shapes
from app.players.devices import Devices
from app.players.keys import Keys, PictureSignIn
from app.players.names import Names
from app.players.profiles import Face, Profiles, PublicProfile
from app.players.recent_key import owner_only
from app.players.shapes import player_of
from app.players.visitor import CurrentDevice, CurrentPlayer, CurrentVisitor, takes_tablet_token
from app.rules import Malformed, phrase
from app.web import json_api
from app.web.dependencies import CurrentClient, Use, limit
from app.web.json_api import TOKEN, Body, Name, api_router, json_answer, timestamp
from app.web.limits import CHORES, SMALL_ACTIONS, WRONG_GUESSES
from app.web.routing import open_to_outsiders


class MeBody(Body):
    name: Name = None
    face: Face | None = None
    bot: Literal[True] | None = Field(default=None, description="Declares the player a program, for good.")


class SignInBody(Body):
    key: str | None = None
    player: str | None = Field(default=None, description="In place of a key: a pupil's id, with a tablet's token.")
    pictures: list[str] | None = None


class ProofBody(Body):
    key: str | None = Field(default=None, description="The player's key, which a shared device must send.")


router = api_router()


@router.get("/me", response_model=shapes.Me, openapi_extra=TOKEN)
async def get_me(device: CurrentDevice, profiles: Use[Profiles]) -> Response:
    profile = await profiles.at(device)
    me = player_of(
        PublicProfile(id=device.player.id, name=profile.name, bot=profile.bot, chosen_face=profile.chosen_face)
    )
    if profile.managed:
        me["pupil"] = True
    return json_answer(me)


@router.patch("/me", response_model=shapes.Named, openapi_extra=TOKEN, dependencies=[limit(CHORES)])
async def change_me(device: CurrentDevice, names: Use[Names], profiles: Use[Profiles], body: MeBody) -> Response:
    """A name changes in all of the caller's matches."""
    if "name" in body.model_fields_set:
        await names.rename(device.player, body.name)
    elif not (body.bot or body.face):
        raise Malformed("invalid_input", phrase("“%(field)s” is missing.", field="name"))
    if body.bot:
        await profiles.declare_bot(device.player)
    if body.face:
        await profiles.choose_face(device, body.face)
    profile = await profiles.at(device)
    return json_answer(shapes.Named(name=profile.name, bot=True) if profile.bot else shapes.Named(name=profile.name))


@router.post(
    "/me/key",
    status_code=201,
    response_model=json_api.Key,
    openapi_extra=TOKEN,
    dependencies=[limit(CHORES), limit(WRONG_GUESSES)],
)
async def make_key(visitor: CurrentVisitor, keys: Use[Keys], body: ProofBody | None = None) -> Response:
    """The earlier key stops working."""
    return json_answer({"key": await keys.make(await visitor.proof(body.key if body else None))}, 201)


@router.post("/sign-in", response_model=json_api.Token, dependencies=[limit(WRONG_GUESSES)])
@open_to_outsiders
@takes_tablet_token
async def sign_in(visitor: CurrentVisitor, keys: Use[Keys], body: SignInBody) -> Response:
    """Makes a new device of the key's player, or of a pupil at a class tablet."""
    if body.key is not None:
        if visitor.bearer is not None and visitor.device is None:
            raise Unidentified
        device = await keys.sign_in(body.key)
    elif body.player is not None and body.pictures is not None:
        device = await visitor.client.site.services[PictureSignIn].sign_in(visitor.bearer, body.player, body.pictures)
    else:
        missing = "pictures" if body.player is not None else "player" if body.pictures is not None else "key"
        raise Malformed("invalid_input", phrase("“%(field)s” is missing.", field=missing))
    visitor.note_use(device)
    return json_answer({"token": device.token})


@router.get("/me/devices", response_model=shapes.Devices, openapi_extra=TOKEN, dependencies=[Depends(owner_only)])
async def list_devices(client: CurrentClient, device: CurrentDevice, devices: Use[Devices]) -> Response:
    listed: list[shapes.Device] = [
        {
            "id": each.id,
            "label": each.label or client.renderer.say(phrase("A device")),
            "last_seen": timestamp(each.last_seen) if each.last_seen else None,
            "current": each.current,
        }
        for each in await devices.of(device)
    ]
    return json_answer({"devices": listed})


@router.delete(
    "/me/devices/{id}", status_code=204, openapi_extra=TOKEN, dependencies=[limit(SMALL_ACTIONS), limit(WRONG_GUESSES)]
)
async def sign_out(visitor: CurrentVisitor, devices: Use[Devices], id: str, body: ProofBody | None = None) -> None:
    await devices.sign_out(await visitor.proof(body.key if body else None), id)


@router.put("/me/link", response_model=shapes.Link, openapi_extra=TOKEN, dependencies=[limit(CHORES)])
async def open_link(client: CurrentClient, player: CurrentPlayer, profiles: Use[Profiles]) -> Response:
    """The caller's own link, which is made if they have none."""
    code = await profiles.open_link(player)
    return json_answer({"code": code, "url": f"{client.base_url}/p/{code}"})


@router.delete("/me/link", status_code=204, openapi_extra=TOKEN, dependencies=[limit(CHORES)])
async def revoke_link(player: CurrentPlayer, profiles: Use[Profiles]) -> None:
    await profiles.revoke_link(player)
