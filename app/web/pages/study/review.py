"""Stepping through a match, with the solver's review of the rounds that may have one."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from app.engine import LEVELS, Busy
from app.rules import Position
from app.study import review
from app.web.http import answers, limits
from app.web.http.errors import no_such_page
from app.web.http.limits import TooMany
from app.web.http.visit import Visitor
from app.web.views.review import view_of
from app.web.views.words import ending_of

router = APIRouter(include_in_schema=False)


@router.get("/m/{match_id}/replay")
async def from_the_start(visit: Visitor, match_id: str) -> Response:
    return await position(visit, match_id, 1, 0)


@router.get("/m/{match_id}/replay/{number}/{ply}")
async def position(visit: Visitor, match_id: str, number: int, ply: int) -> Response:
    """The position after `ply` moves of a round. One that a takeback has undone shows the nearest that stands."""
    match = await visit.uses.watching.read(match_id)
    state = match.state
    if not 1 <= number <= state.terms.rounds or ply < 0:
        raise no_such_page()
    index = min(number, len(state.rounds)) - 1
    withheld = await visit.uses.review.still_playing(visit.player, (each.layout for each in state.rounds))
    verdict = None
    if visit.uses.review.ready:  # the replay never waits for the solver
        with suppress(Busy, TooMany):
            visit.limit(limits.ANALYSIS)
            verdict = await visit.uses.review.of_match(state, withheld)
    view = view_of(match, index, min(ply, len(state.rounds[index].moves)), verdict, visit.player_id, visit.renderer.say)
    return answers.page_or_panel(
        visit,
        "review",
        view=view,
        ended=ending_of(view.shown, view.names),
        reviewable=review.reviewable(state, index) and view.whole.layout not in withheld,
        accuracy=verdict.accuracy if verdict else {},
    )


@router.post("/practise")
async def practise(
    visit: Visitor,
    layout: Annotated[str, Form()],
    moves: Annotated[str, Form()] = "",
    level: Annotated[int, Form(ge=min(LEVELS), le=max(LEVELS))] = max(LEVELS),
    waits: Annotated[bool, Form()] = False,
) -> Response:
    """With `waits`, the player takes the side that has just moved."""
    visit.limit(limits.NEW_MATCHES)
    start, device = Position.parse(layout, moves), visit.device_or_newcomer()
    match = await visit.uses.practice.start(device, start, level, visit.today, acts_first=not waits)
    visit.become(device)
    return answers.redirect(visit, f"/m/{match.id}")


@router.get("/practise")
async def back_to_analysis(visit: Visitor) -> Response:
    return answers.redirect(visit, "/analysis" + visit.query)
