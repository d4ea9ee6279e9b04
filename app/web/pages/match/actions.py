"""What a player sends from a match's page. Each answer is the panel redrawn, whether or not it was allowed."""

from collections.abc import Awaitable
from typing import Annotated

from fastapi import Form
from pydantic import BaseModel
from starlette.responses import Response

from app.matches.model.decisions import Action, ActionType
from app.matches.model.seats import SeatedMatch, not_a_player
from app.players.player import Player
from app.rules import Refusal, Seat, parse_square, square_name
from app.storage.errors import Unavailable
from app.text.refusals import NotFound
from app.web.http import answers, limits
from app.web.http.errors import status_of
from app.web.http.routing import Router
from app.web.http.visit import Visit, Visitor
from app.web.pages.match import dead_ends, together
from app.web.pages.match.redraw import panel_answer

router = Router(prefix="/m/{match_id}", include_in_schema=False)


class ActionForm(BaseModel):
    """It carries what was on the screen: the version, the round, and the board that is being confirmed."""

    version: int | None = None
    round: int | None = None
    type: ActionType = ActionType.PLAY
    square: str | None = None
    layout: str | None = None
    seat: Seat | None = None


class DraftForm(BaseModel):
    round: int | None = None
    square: str | None = None
    picked: str | None = None


@router.post("/act")
async def act(visit: Visitor, match_id: str, form: Annotated[ActionForm, Form()]) -> Response:
    player = _player(visit)
    await visit.limit_action(form.type)
    layout = form.layout
    if form.type is ActionType.LAYOUT and layout is None:  # a page drawn by 1.0.0 does not name its board
        layout = str((await visit.uses.watching.read(match_id)).draft)
    action = Action(form.type, form.version, form.square, layout, form.seat, form.round)
    follow = form.type in (ActionType.OFFER_REMATCH, ActionType.ACCEPT_REMATCH)
    shared = await together.find_partner(visit, match_id)
    doing = together.act(visit, shared, action) if shared else visit.uses.actions.act(match_id, player, action)
    return await _redraw(visit, match_id, doing, follow)


@router.post("/draft")
async def draft(visit: Visitor, match_id: str, form: Annotated[DraftForm, Form()]) -> Response:
    """Two squares swap, and none shuffles. One alone is picked up, which only a page without scripts sends."""
    player = _player(visit)
    visit.limit_player(limits.SMALL_ACTIONS)
    if form.square and not form.picked:
        return answers.redirect(visit, f"/m/{match_id}?picked={square_name(parse_square(form.square))}")
    if shared := await together.find_partner(visit, match_id):
        player = together.player_at(visit, shared)
    swap = (parse_square(form.picked), parse_square(form.square)) if form.picked and form.square else None
    return await _redraw(visit, match_id, visit.uses.actions.redraft(match_id, player, swap, form.round))


@router.post("/advice")
async def advice(visit: Visitor, match_id: str, form: Annotated[DraftForm, Form()]) -> Response:
    visit.limit(limits.BOARDS)
    return await _redraw(visit, match_id, visit.uses.layings.advise(match_id, _player(visit), form.round))


@router.post("/go-on")
async def go_on(visit: Visitor, match_id: str, seen: Annotated[int, Form()]) -> Response:
    if await together.find_partner(visit, match_id) and visit.partner:
        await visit.uses.actions.go_on(match_id, visit.partner.player, seen)
    return await _redraw(visit, match_id, visit.uses.actions.go_on(match_id, _player(visit), seen))


@router.post("/react")
async def react(visit: Visitor, match_id: str, reaction: Annotated[str, Form()]) -> Response:
    player = _player(visit)
    visit.limit_player(limits.REACTIONS)
    return await _redraw(visit, match_id, visit.uses.remarks.react(match_id, player, reaction))


def _player(visit: Visit) -> Player:
    if visit.player is None:
        raise not_a_player()
    return visit.player


async def _redraw(visit: Visit, match_id: str, doing: Awaitable[SeatedMatch], follow_rematch: bool = False) -> Response:
    try:
        match = await doing
    except Refusal as refusal:
        if isinstance(refusal, NotFound | Unavailable) or not visit.from_htmx:
            raise
        match = await visit.uses.watching.read(match_id)
        await dead_ends.find(visit, match)
        return panel_answer(visit, match, status_of(refusal), refusal.reason)
    if follow_rematch and match.state.rematch:
        return answers.redirect(visit, f"/m/{match.state.rematch}")
    await dead_ends.find(visit, match)
    return panel_answer(visit, match) if visit.from_htmx else answers.redirect(visit, f"/m/{match_id}")
