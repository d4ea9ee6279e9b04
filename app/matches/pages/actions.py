"""What a player sends from a match's page. Each answer is the panel redrawn, whether or not it was allowed."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import Form
from pydantic import BaseModel
from starlette.requests import Request
from starlette.responses import Response

from app.matches.action_limits import limit_unless_a_move
from app.matches.actions import Actions
from app.matches.model.decisions import Action, ActionType
from app.matches.model.seats import SeatedMatch, not_a_player
from app.matches.pages.redraw import Panels
from app.matches.pages.together import remember_together
from app.matches.remarks import Remarks
from app.players.player import Player
from app.players.visitor import CurrentVisitor, Visitor
from app.rules import Seat, parse_square, square_name
from app.web import answers, limits
from app.web.client import Client
from app.web.dependencies import Text, Use, limit
from app.web.routing import MoveRoute, page_router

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


@dataclass
class _MoveServices:
    """Every dependency slows a move, so its route names these as one, and takes the visitor from the request."""

    actions: Actions
    panels: Panels


@moves.post("/act")
async def act(
    request: Request, services: Use[_MoveServices], match_id: str, form: Annotated[ActionForm, Form()]
) -> Response:
    visitor, actions, panels = Visitor.of(Client.of(request)), services.actions, services.panels
    player = _player(visitor)
    await limit_unless_a_move(visitor.client, form.type)
    action = Action(form.type, form.version, form.square, form.layout, form.seat, form.round)
    pair = await panels.find_pair(visitor, match_id)

    async def carry_out() -> SeatedMatch:
        if pair is None:
            return await actions.act(match_id, player, action)
        match = await actions.act_together(pair, action)
        if match.state.rematch:
            remember_together(visitor.client, match.state.rematch)
        return match

    about_a_rematch = form.type in (ActionType.OFFER_REMATCH, ActionType.ACCEPT_REMATCH)
    return await panels.after(visitor, match_id, carry_out(), follow_rematch=about_a_rematch)


@moves.post("/draft", dependencies=[limit(limits.SMALL_ACTIONS)])
async def draft(
    visitor: CurrentVisitor,
    actions: Use[Actions],
    panels: Use[Panels],
    match_id: str,
    form: Annotated[DraftForm, Form()],
) -> Response:
    """Two squares swap, and none shuffles. One alone is picked up, which only a page without scripts sends."""
    player = _player(visitor)
    if form.square and not form.picked:
        return answers.redirect(visitor.client, f"/m/{match_id}?picked={square_name(parse_square(form.square))}")
    if pair := await panels.find_pair(visitor, match_id):
        player = pair.player_at()
    swap = (parse_square(form.picked), parse_square(form.square)) if form.picked and form.square else None
    return await panels.after(visitor, match_id, actions.redraft(match_id, player, swap, form.round))


@moves.post("/go-on")
async def go_on(
    visitor: CurrentVisitor, actions: Use[Actions], panels: Use[Panels], match_id: str, seen: Annotated[int, Form()]
) -> Response:
    pair = await panels.find_pair(visitor, match_id)
    doing = actions.go_on_together(pair, seen) if pair else actions.go_on(match_id, _player(visitor), seen)
    return await panels.after(visitor, match_id, doing)


@router.post("/try-again", dependencies=[limit(limits.SMALL_ACTIONS)])
async def try_again(
    visitor: CurrentVisitor,
    actions: Use[Actions],
    panels: Use[Panels],
    match_id: str,
    form: Annotated[ActionForm, Form()],
) -> Response:
    doing = actions.try_again(match_id, _player(visitor), form.version, form.round)
    return await panels.after(visitor, match_id, doing)


@router.post("/react", dependencies=[limit(limits.REACTIONS)])
async def react(
    visitor: CurrentVisitor, remarks: Use[Remarks], panels: Use[Panels], match_id: str, reaction: Text
) -> Response:
    return await panels.after(visitor, match_id, remarks.react(match_id, _player(visitor), reaction))


def _player(visitor: Visitor) -> Player:
    """Someone with no cookie is told what any spectator is, and is not asked to sign in."""
    if visitor.player is None:
        raise not_a_player()
    return visitor.player
