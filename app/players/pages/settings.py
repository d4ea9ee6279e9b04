"""Settings: name, language, theme, the players of a shared device, and being forgotten."""

from contextlib import suppress
from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.core.db.errors import Unavailable
from app.core.languages import LANGUAGES
from app.core.refusals import Conflict
from app.players.profiles import FACE_NAMES, Face, face_of
from app.rules import phrase
from app.rules.names import clean_name
from app.web import answers, cookies, forms, limits
from app.web.addresses import own_path
from app.web.client import KEPT, THEMES
from app.web.dependencies import Text
from app.web.routing import open_to_blocked, open_to_outsiders, page_router
from app.web.visit import Visit, Visitor

router = page_router()


@router.get("/settings")
async def settings(visit: Visitor, saved: bool = False) -> Response:
    profile = await visit.profile() if visit.device else None
    usual, pushed = profile and profile.name, await visit.uses.subscriptions.has_one(visit.device)
    name = visit.typed.get("name", usual or "")
    note = phrase("Your name is saved.") if saved else None
    own_face = face_of(visit.own_id, profile.chosen_face) if profile else None
    context = {"name": name, "usual": usual, "profile": profile, "pushed": pushed, "own_face": own_face}
    return answers.page(visit, "players/settings.html", 200, note, faces=FACE_NAMES, **context)


@router.post("/face")
async def choose_face(visit: Visitor, face: Annotated[Face, Form()]) -> Response:
    visit.limit(limits.NEW_MATCHES)
    device = visit.device_to_store()
    await visit.uses.profiles.choose_face(device, face)
    visit.become(device)
    return answers.redirect(visit, "/settings")


@router.post("/settings")
async def rename(visit: Visitor, name: Text = "") -> Response:
    visit.limit_player(limits.CHORES)
    await visit.uses.names.rename(visit.known_player(), name)
    return answers.redirect(visit, "/settings?saved=1")


@router.post("/preferences")
@open_to_outsiders
@open_to_blocked
async def prefer(visit: Visitor, back: Text = "/", language: Text = "", theme: Text = "") -> Response:
    if language in LANGUAGES:
        visit.cookies.set(cookies.LANGUAGE, language)
        if visit.device:
            with suppress(Unavailable):
                await visit.uses.subscriptions.set_language(visit.device, language)
    if theme in THEMES:
        visit.cookies.set(cookies.THEME, theme)
    elif theme:
        visit.cookies.delete(cookies.THEME)
    return answers.redirect(visit, own_path(back))


@router.get("/switch")
@open_to_blocked
async def who_is_playing(visit: Visitor, back: str = "/") -> Response:
    names = visit.uses.this_device.labels(visit, await visit.uses.this_device.names_of_everyone(visit))
    faces = await visit.uses.profiles.faces_of(names)
    return answers.page(visit, "players/switch.html", names=names, faces=faces, back=own_path(back))


@router.post("/switch")
@open_to_blocked
async def switch(visit: Visitor, back: Text = "/", player: Text = "") -> Response:
    """To another of this device's players, or with none, to someone new."""
    if player != visit.player_id:
        device = await visit.uses.this_device.device_of(visit, player, even_if_blocked=True) if player else None
        await visit.uses.this_device.hand_over(visit, device)
    return answers.redirect(visit, await visit.uses.this_device.first_page(visit, back))


async def ask_whose_name(visit: Visit) -> Response:
    """Put a form aside until the visitor has said who the name in it belongs to."""
    return await forms.send_back(visit, Conflict("whose_name", phrase("Someone new, or a new name?")), 409, to="/who")


@router.get("/who")
async def whose_name(visit: Visitor) -> Response:
    kept, visit.kept = visit.kept, None  # it is this page's question, and no error
    name = clean_name(kept.typed.get("name")) if kept and kept.code == "whose_name" else None
    if name is None or not await visit.uses.this_device.in_doubt(visit, name):
        return answers.redirect(visit, "/")
    usual, namesakes = await visit.uses.names.usual(visit.player), await visit.uses.this_device.namesakes(visit, name)
    return answers.page(
        visit,
        "players/who.html",
        form=kept,
        name=name,
        usual=usual,
        namesakes=namesakes,
        once=visit.request.query_params[KEPT],
    )
