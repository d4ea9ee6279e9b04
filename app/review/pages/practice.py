"""Help from the computer in play: going on from a position, and advice on a board that is being laid."""

from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.engine import LEVELS
from app.engine.levels import Level
from app.matches.model.seats import not_a_player
from app.matches.pages.redraw import Panels
from app.players.visitor import CurrentVisitor
from app.review.laying import Layings
from app.review.practice import Practice
from app.rules import Position
from app.web import answers, limits
from app.web.dependencies import CurrentClient, Use, limit
from app.web.routing import page_router

router = page_router()


@router.post("/practise", dependencies=[limit(limits.NEW_MATCHES)])
async def practise(
    visitor: CurrentVisitor,
    practice: Use[Practice],
    layout: Annotated[str, Form()],
    moves: Annotated[str, Form()] = "",
    level: Annotated[int, Form(ge=min(LEVELS), le=max(LEVELS))] = max(LEVELS),
    rival: Annotated[Level | None, Form()] = None,
    waits: Annotated[bool, Form()] = False,
) -> Response:
    """With `waits`, the player takes the side that has just moved."""
    start, device, rival = Position.parse(layout, moves), visitor.device_or_newcomer(), rival or LEVELS[level]
    match = await practice.start(device, start, rival, visitor.client.today, acts_first=not waits)
    visitor.become(device)
    return answers.redirect(visitor.client, f"/m/{match.id}")


@router.get("/practise")
async def back_to_analysis(client: CurrentClient) -> Response:
    return answers.redirect(client, "/analysis" + client.query)


@router.post("/m/{match_id}/advice", dependencies=[limit(limits.BOARDS)])
async def advice(
    visitor: CurrentVisitor,
    layings: Use[Layings],
    panels: Use[Panels],
    match_id: str,
    on_screen: Annotated[int | None, Form(alias="round")] = None,
) -> Response:
    if visitor.player is None:
        raise not_a_player()
    return await panels.after(visitor, match_id, layings.advise(match_id, visitor.player, on_screen))
