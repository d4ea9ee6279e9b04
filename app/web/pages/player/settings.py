"""Settings: name, language, theme, the players of a shared device, and being forgotten."""

from contextlib import suppress
from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.players.faces import Face, face_of
from app.rules import phrase
from app.storage.errors import Unavailable
from app.text.languages import LANGUAGES
from app.text.name_rules import clean_name
from app.text.refusals import Conflict
from app.web.http import answers, cookies, forms, limits
from app.web.http.addresses import own_path
from app.web.http.routing import Router
from app.web.http.visit import KEPT, THEMES, Visit, Visitor
from app.web.pages.player import this_device
from app.web.views.faces import FACE_NAMES

router = Router(include_in_schema=False)

Text = Annotated[str, Form()]


@router.get("/settings")
async def settings(visit: Visitor, saved: bool = False) -> Response:
    profile = await visit.profile() if visit.device else None
    usual, pushed = profile and profile.name, await visit.uses.subscriptions.has_one(visit.device)
    name = visit.typed.get("name", usual or "")
    note = phrase("Your name is saved.") if saved else None
    own_face = face_of(visit.own_id, profile.chosen_face) if profile else None
    context = {"name": name, "usual": usual, "profile": profile, "pushed": pushed, "own_face": own_face}
    return answers.page(visit, "player/settings.html", 200, note, faces=FACE_NAMES, **context)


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
async def who_is_playing(visit: Visitor, back: str = "/") -> Response:
    names = this_device.labels(visit, await this_device.names_of_everyone(visit))
    faces = await visit.uses.profiles.faces_of(names)
    return answers.page(visit, "player/switch.html", names=names, faces=faces, back=own_path(back))


@router.post("/switch")
async def switch(visit: Visitor, back: Text = "/", player: Text = "") -> Response:
    """To another of this device's players, or with none, to someone new."""
    if player != visit.player_id:
        device = await this_device.device_of(visit, player, even_if_blocked=True) if player else None
        await this_device.hand_over(visit, device)
    return answers.redirect(visit, await this_device.first_page(visit, back))


async def ask_whose_name(visit: Visit) -> Response:
    """Put a form aside until the visitor has said who the name in it belongs to."""
    return await forms.send_back(visit, Conflict("whose_name", phrase("Someone new, or a new name?")), 409, to="/who")


@router.get("/who")
async def whose_name(visit: Visitor) -> Response:
    kept, visit.kept = visit.kept, None  # it is this page's question, and no error
    name = clean_name(kept.typed.get("name")) if kept and kept.code == "whose_name" else None
    if name is None or not await this_device.in_doubt(visit, name):
        return answers.redirect(visit, "/")
    usual, namesakes = await visit.uses.names.usual(visit.player), await this_device.namesakes(visit, name)
    return answers.page(
        visit,
        "player/who.html",
        form=kept,
        name=name,
        usual=usual,
        namesakes=namesakes,
        once=visit.request.query_params[KEPT],
    )


@router.get("/forget")
async def ask_to_forget(visit: Visitor) -> Response:
    if visit.player is None:
        return answers.redirect(visit, "/")
    names = await this_device.names_of_everyone(visit)
    named = names[visit.own_id] or len(names) > 1
    name = this_device.labels(visit, names)[visit.own_id] if named else None
    return answers.page(visit, "player/forget.html", name=name, profile=await visit.profile())


@router.post("/forget")
async def forget(visit: Visitor, key: Text = "") -> Response:
    await this_device.hand_over(visit, visit.known_device())  # drops any other token of theirs that this browser holds
    async with visit.proving(key) as proof:
        await visit.uses.forgetting.forget(proof)
    visit.sign_out()
    return answers.redirect(visit, "/forgotten")


@router.get("/forgotten")
async def forgotten(visit: Visitor) -> Response:
    return answers.redirect(visit, "/") if visit.player else answers.page(visit, "player/forgotten.html")
