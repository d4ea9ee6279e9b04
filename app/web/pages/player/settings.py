"""Settings: name, language, theme, the players of a shared device, and being forgotten."""

import re
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from app.players.device import Device
from app.rules import Malformed, Phrase, phrase
from app.web.http import answers, cookies, limits
from app.web.http.visit import THEMES, Visit, Visitor
from app.web.render.languages import LANGUAGES

router = APIRouter(include_in_schema=False)

MOST_OTHER_PLAYERS = 40  # their tokens must fit in one cookie
_OWN_PATH = re.compile(r"/(?![/\\])[!-\[\]-~]*")
Back = Annotated[str, Form()]


def way_back(path: str) -> str:
    """A path that a form asks to return to, if it is within this site."""
    return path if _OWN_PATH.fullmatch(path) else "/"


@router.get("/settings")
async def settings(visit: Visitor, saved: bool = False) -> Response:
    name = await visit.uses.names.usual(visit.player)
    return _settings(visit, name or "", note=phrase("Your name is saved.") if saved else None)


def _settings(visit: Visit, name: str, status: int = 200, note: Phrase | None = None) -> Response:
    return answers.page(visit, "player/settings.html", status, note, name=name)


@router.post("/settings")
async def rename(visit: Visitor, name: Annotated[str, Form()] = "") -> Response:
    visit.limit_player(limits.CHORES)
    try:
        await visit.uses.names.rename(visit.known_player(), name)
    except Malformed as refusal:
        return _settings(visit, name, 422, refusal.reason)
    return answers.redirect(visit, "/settings?saved=1")


@router.post("/preferences")
async def prefer(
    visit: Visitor, back: Back = "/", language: Annotated[str, Form()] = "", theme: Annotated[str, Form()] = ""
) -> Response:
    if language in LANGUAGES:
        visit.cookies.set(cookies.LANGUAGE, language)
    if theme in THEMES:
        visit.cookies.set(cookies.THEME, theme)
    elif theme:
        visit.cookies.delete(cookies.THEME)
    return answers.redirect(visit, way_back(back))


@router.get("/switch")
async def who_is_playing(visit: Visitor, back: str = "/") -> Response:
    names = {each.player.id: await visit.uses.names.usual(each.player) for each in await _everyone(visit)}
    return answers.page(visit, "player/switch.html", names=names, back=way_back(back))


@router.post("/switch")
async def switch(visit: Visitor, back: Back = "/", player: Annotated[str, Form()] = "") -> Response:
    """To another of this device's players, or with none, to someone new."""
    if player != visit.player_id:
        await hand_over(visit, next((other for other in await _others(visit) if other.player.id == player), None))
    return answers.redirect(visit, way_back(back))


async def hand_over(visit: Visit, device: Device | None) -> None:
    """Change the browser's player. The one who was here stays on the device, so their matches are not lost."""
    others = [each.token for each in await _everyone(visit) if device is None or each.player != device.player]
    if others:
        visit.cookies.set(cookies.OTHER_PLAYERS, ".".join(others[:MOST_OTHER_PLAYERS]))
    else:
        visit.cookies.delete(cookies.OTHER_PLAYERS)
    if device:
        visit.become(device)
    else:
        _sign_out(visit)


async def _everyone(visit: Visit) -> list[Device]:
    return [*([visit.device] if visit.device else []), *await _others(visit)]


async def _others(visit: Visit) -> list[Device]:
    tokens = (visit.cookies.get(cookies.OTHER_PLAYERS) or "").split(".")[:MOST_OTHER_PLAYERS]
    found = [await visit.uses.tokens.check(token) for token in tokens]
    return [device for device in found if device and device.player != visit.player]


def _sign_out(visit: Visit) -> None:
    visit.device = None
    visit.cookies.delete(cookies.PLAYER)
    visit.cookies.delete(cookies.NEXT_PLAYER)


@router.get("/forget")
async def ask_to_forget(visit: Visitor) -> Response:
    return answers.page(visit, "player/forget.html") if visit.player else answers.redirect(visit, "/")


@router.post("/forget")
async def forget(visit: Visitor) -> Response:
    await visit.uses.forgetting.forget(visit.known_player())
    _sign_out(visit)
    return answers.page(visit, "player/forgotten.html")
