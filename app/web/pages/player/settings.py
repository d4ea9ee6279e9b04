"""Settings: name, language, theme, the players of a shared device, and being forgotten."""

import re
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from app.matches import lobby, players
from app.matches.identity import Player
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
    name = await lobby.usual_name(visit.service, visit.player)
    return _settings(visit, name or "", note=phrase("Your name is saved.") if saved else None)


def _settings(visit: Visit, name: str, status: int = 200, note: Phrase | None = None) -> Response:
    return answers.page(visit, "player/settings.html", status, note, name=name)


@router.post("/settings")
async def rename(visit: Visitor, name: Annotated[str, Form()] = "") -> Response:
    visit.limit_player(limits.CHORES)
    try:
        await players.rename(visit.service, visit.known_player(), name)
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
    known = [*([visit.player] if visit.player else []), *await _others(visit)]
    names = {player.id: await lobby.usual_name(visit.service, player) for player in known}
    return answers.page(visit, "player/switch.html", names=names, back=way_back(back))


@router.post("/switch")
async def switch(visit: Visitor, back: Back = "/", player: Annotated[str, Form()] = "") -> Response:
    """To another of this device's players, or with none, to someone new."""
    if player != visit.player_id:
        await hand_over(visit, next((other for other in await _others(visit) if other.id == player), None))
    return answers.redirect(visit, way_back(back))


async def hand_over(visit: Visit, player: Player | None) -> None:
    """Change the browser's player. The one who was here stays on the device, so their matches are not lost."""
    known = [*([visit.player] if visit.player else []), *await _others(visit)]
    others = [each.token for each in known if player is None or each.id != player.id]
    if others:
        visit.cookies.set(cookies.OTHER_PLAYERS, ".".join(others[:MOST_OTHER_PLAYERS]))
    else:
        visit.cookies.delete(cookies.OTHER_PLAYERS)
    if player:
        visit.become(player)
    else:
        _sign_out(visit)


async def _others(visit: Visit) -> list[Player]:
    tokens = (visit.cookies.get(cookies.OTHER_PLAYERS) or "").split(".")[:MOST_OTHER_PLAYERS]
    found = [await visit.service.identities.find(token) for token in tokens]
    return [player for player in found if player and player.id != visit.player_id]


def _sign_out(visit: Visit) -> None:
    visit.player = None
    visit.cookies.delete(cookies.PLAYER)
    visit.cookies.delete(cookies.NEXT_PLAYER)


@router.get("/forget")
async def ask_to_forget(visit: Visitor) -> Response:
    return answers.page(visit, "player/forget.html") if visit.player else answers.redirect(visit, "/")


@router.post("/forget")
async def forget(visit: Visitor) -> Response:
    await players.forget(visit.service, visit.known_player())
    _sign_out(visit)
    return answers.page(visit, "player/forgotten.html")
