"""Settings: name, language, face, theme, and the players of a shared device."""

from contextlib import suppress
from typing import Annotated

from fastapi import Depends, Form
from starlette.responses import Response

from app.core.db.errors import Unavailable
from app.core.languages import LANGUAGES
from app.core.refusals import Conflict
from app.players.devices import Pushes
from app.players.names import Names
from app.players.profiles import FACE_NAMES, Face, Profiles, face_of
from app.players.recent_key import key_if_there_is_one
from app.players.this_device import ThisDevice
from app.players.visitor import CurrentPlayer, CurrentVisitor, OwnProfile, open_to_shared_devices
from app.rules import phrase
from app.rules.names import clean_name
from app.web import answers, cookies, forms
from app.web.addresses import own_path
from app.web.client import KEPT, THEMES, Client
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.limits import CHORES, NEW_MATCHES, NEW_PLAYERS
from app.web.routing import open_to_blocked, open_to_outsiders, page_router

router = page_router()


@router.get("/settings")
async def settings(visitor: CurrentVisitor, profile: OwnProfile, pushes: Use[Pushes], saved: bool = False) -> Response:
    usual = profile.name if profile else None
    return answers.page(
        visitor.client,
        "players/settings.html",
        note=phrase("Your name is saved.") if saved else None,
        name=visitor.client.typed.get("name", usual or ""),
        usual=usual,
        profile=profile,
        pushed=await pushes.has_one(visitor.device),
        faces=FACE_NAMES,
        own_face=face_of(visitor.own_id, profile.chosen_face) if profile else None,
    )


@router.post("/face", dependencies=[limit(NEW_MATCHES), limit(NEW_PLAYERS)])
async def choose_face(visitor: CurrentVisitor, profiles: Use[Profiles], face: Annotated[Face, Form()]) -> Response:
    device = visitor.device_or_newcomer()
    await profiles.choose_face(device, face)
    visitor.become(device)
    return answers.redirect(visitor.client, "/settings")


@router.post("/settings", dependencies=[Depends(key_if_there_is_one), limit(CHORES)])
async def rename(client: CurrentClient, player: CurrentPlayer, names: Use[Names], name: Text = "") -> Response:
    await names.rename(player, name)
    return answers.redirect(client, "/settings?saved=1")


@router.post("/preferences")
@open_to_outsiders
@open_to_blocked
async def prefer(
    visitor: CurrentVisitor, pushes: Use[Pushes], back: Text = "/", language: Text = "", theme: Text = ""
) -> Response:
    client = visitor.client
    if language in LANGUAGES:
        client.cookies.set(cookies.LANGUAGE, language)
        if visitor.device:
            with suppress(Unavailable):
                await pushes.set_language(visitor.device, language)
    if theme in THEMES:
        client.cookies.set(cookies.THEME, theme)
    elif theme:
        client.cookies.delete(cookies.THEME)
    return answers.redirect(client, own_path(back))


@router.get("/switch")
@open_to_blocked
@open_to_shared_devices
async def who_is_playing(
    visitor: CurrentVisitor, this_device: Use[ThisDevice], profiles: Use[Profiles], back: str = "/"
) -> Response:
    names = await this_device.labels(visitor, await this_device.names_of_everyone(visitor))
    faces = await profiles.faces_of(names)
    return answers.page(visitor.client, "players/switch.html", names=names, faces=faces, back=own_path(back))


@router.post("/switch")
@open_to_blocked
@open_to_shared_devices
async def switch(
    visitor: CurrentVisitor, this_device: Use[ThisDevice], back: Text = "/", player: Text = ""
) -> Response:
    """To another of this device's players, or with none, to someone new."""
    if player != visitor.player_id:
        device = await this_device.device_of(visitor, player, even_if_blocked=True) if player else None
        await this_device.hand_over(visitor, device)
    return answers.redirect(visitor.client, await this_device.first_page(visitor, back))


async def ask_whose_name(client: Client) -> Response:
    """Put a form aside until the visitor has said who the name in it belongs to."""
    return await forms.send_back(client, Conflict("whose_name", phrase("Someone new, or a new name?")), 409, to="/who")


@router.get("/who")
async def whose_name(visitor: CurrentVisitor, this_device: Use[ThisDevice], names: Use[Names]) -> Response:
    client = visitor.client
    kept, client.kept = client.kept, None  # it is this page's question, and no error
    name = clean_name(kept.typed.get("name")) if kept and kept.code == "whose_name" else None
    if name is None or not await this_device.in_doubt(visitor, name):
        return answers.redirect(client, "/")
    return answers.page(
        client,
        "players/who.html",
        form=kept,
        name=name,
        usual=await names.usual(visitor.player),
        namesakes=await this_device.namesakes(visitor, name),
        once=client.request.query_params[KEPT],
    )
