"""What a player sends from the table. Each answer is the table redrawn, whether or not it was allowed."""

from collections.abc import Awaitable
from typing import Annotated

from fastapi import APIRouter, Form
from pydantic import BaseModel
from starlette.responses import Response

from app.matches import play, table_talk
from app.matches.errors import NotFound, not_a_player
from app.matches.identity import Player
from app.matches.play import Action, ActionType
from app.matches.table import Table
from app.rules import Refusal, Seat, parse_square
from app.storage.errors import Unavailable
from app.web.http import answers, limits
from app.web.http.errors import status_of
from app.web.http.visit import Visit, Visitor
from app.web.moves import MoveRoute
from app.web.pages.match.panel import table_answer

router = APIRouter(prefix="/m/{match_id}", include_in_schema=False)


class ActionForm(BaseModel):
    version: int
    type: ActionType = ActionType.PLAY
    square: str | None = None
    seat: Seat | None = None


class DraftForm(BaseModel):
    square: str | None = None
    picked: str | None = None


async def act(visit: Visitor, match_id: str, form: Annotated[ActionForm, Form()]) -> Response:
    player, layout = _player(visit), None
    visit.limit_action(form.type)
    if form.type is ActionType.LAYOUT:
        layout = str(table_talk.draft_of(await visit.service.table(match_id)))
    action = Action(form.type, form.version, form.square, layout, form.seat)
    follow = form.type in (ActionType.OFFER_REMATCH, ActionType.ACCEPT_REMATCH)
    return await _redraw(visit, match_id, play.act(visit.service, match_id, player, action), follow)


router.add_api_route("/act", act, methods=["POST"], route_class_override=MoveRoute)


@router.post("/draft")
async def draft(visit: Visitor, match_id: str, form: Annotated[DraftForm, Form()]) -> Response:
    """Two squares swap, and none shuffles. One alone is picked up, which only a page without scripts sends."""
    player = _player(visit)
    visit.limit_player(limits.TABLE_TALK)
    if form.square and not form.picked:
        return table_answer(visit, await visit.service.table(match_id), picked=parse_square(form.square))
    swap = (parse_square(form.picked), parse_square(form.square)) if form.picked and form.square else None
    return await _redraw(visit, match_id, table_talk.redraft(visit.service, match_id, player, swap))


@router.post("/go-on")
async def go_on(visit: Visitor, match_id: str, seen: Annotated[int, Form()]) -> Response:
    return await _redraw(visit, match_id, table_talk.go_on(visit.service, match_id, _player(visit), seen))


@router.post("/react")
async def react(visit: Visitor, match_id: str, reaction: Annotated[str, Form()]) -> Response:
    player = _player(visit)
    visit.limit_player(limits.REACTIONS)
    return await _redraw(visit, match_id, table_talk.react(visit.service, match_id, player, reaction))


def _player(visit: Visit) -> Player:
    if visit.player is None:
        raise not_a_player()
    return visit.player


async def _redraw(visit: Visit, match_id: str, doing: Awaitable[Table], follow_rematch: bool = False) -> Response:
    try:
        table = await doing
    except (NotFound, Unavailable):
        raise
    except Refusal as refusal:
        return table_answer(visit, await visit.service.table(match_id), status_of(refusal), refusal.reason)
    if follow_rematch and table.game.rematch:
        return answers.redirect(visit, f"/m/{table.game.rematch}")
    return table_answer(visit, table) if visit.from_htmx else answers.redirect(visit, f"/m/{match_id}")
