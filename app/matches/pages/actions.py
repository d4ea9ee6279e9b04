"""What a player sends from a match's page. Each answer is the panel redrawn, whether or not it was allowed."""

from typing import Annotated

from fastapi import Form
from pydantic import BaseModel
from starlette.responses import Response

from app.matches.model.decisions import Action, ActionType
from app.matches.model.seats import not_a_player
from app.matches.pages import together
from app.matches.pages.redraw import Panels
from app.players.player import Player
from app.rules import Seat, parse_square, square_name
from app.web import answers, limits
from app.web.routing import MoveRoute, page_router
from app.web.visit import Visit, Visitor

router = page_router("/m/{match_id}")
moves = page_router("/m/{match_id}", MoveRoute)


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


@moves.post("/act")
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
    return await visit.site.services[Panels].after(visit.visitor, match_id, doing, follow_rematch=follow)


@moves.post("/draft")
async def draft(visit: Visitor, match_id: str, form: Annotated[DraftForm, Form()]) -> Response:
    """Two squares swap, and none shuffles. One alone is picked up, which only a page without scripts sends."""
    player = _player(visit)
    visit.limit_player(limits.SMALL_ACTIONS)
    if form.square and not form.picked:
        return answers.redirect(visit, f"/m/{match_id}?picked={square_name(parse_square(form.square))}")
    if shared := await together.find_partner(visit, match_id):
        player = together.player_at(visit, shared)
    swap = (parse_square(form.picked), parse_square(form.square)) if form.picked and form.square else None
    return await visit.site.services[Panels].after(
        visit.visitor, match_id, visit.uses.actions.redraft(match_id, player, swap, form.round)
    )


@moves.post("/go-on")
async def go_on(visit: Visitor, match_id: str, seen: Annotated[int, Form()]) -> Response:
    if await together.find_partner(visit, match_id) and visit.partner:
        await visit.uses.actions.go_on(match_id, visit.partner.player, seen)
    return await visit.site.services[Panels].after(
        visit.visitor, match_id, visit.uses.actions.go_on(match_id, _player(visit), seen)
    )


@router.post("/react")
async def react(visit: Visitor, match_id: str, reaction: Annotated[str, Form()]) -> Response:
    player = _player(visit)
    visit.limit_player(limits.REACTIONS)
    return await visit.site.services[Panels].after(
        visit.visitor, match_id, visit.uses.remarks.react(match_id, player, reaction)
    )


def _player(visit: Visit) -> Player:
    if visit.player is None:
        raise not_a_player()
    return visit.player
