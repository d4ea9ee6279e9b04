"""Stepping through a match, with the coach's review of the rounds that may have one."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import Form
from starlette.responses import Response

from app.engine import LEVELS, Busy
from app.engine.rivals import Rival
from app.matches.model.seats import SeatedMatch
from app.rules import Position
from app.study import review
from app.study.coaching.moments import moment_of, moments_of
from app.study.review import MatchReview
from app.web.http import answers, limits
from app.web.http.errors import no_such_page
from app.web.http.limits import TooMany
from app.web.http.routing import Router
from app.web.http.visit import Visit, Visitor
from app.web.views.asides import Aside, after_best_swap, along_line
from app.web.views.review import ReviewView, view_of, with_lines
from app.web.views.words import ending_of

router = Router(include_in_schema=False)

Line = Literal["", "after", "better", "swap"]


@router.get("/m/{match_id}/replay")
async def at_the_turning_point(visit: Visitor, match_id: str) -> Response:
    match = await visit.uses.watching.read(match_id)
    verdict, withheld = await _review_of(visit, match)
    moment = next(iter(moments_of(match.state, verdict) if verdict else ()), None)
    index, ply = (moment.index, moment.ply + 1) if moment else (0, 0)
    return answers.page_or_panel(
        visit, "review", **await _context(visit, match, index, ply, verdict, withheld, opening="")
    )


@router.get("/m/{match_id}/replay/{number}")
async def at_a_rounds_turning_point(visit: Visitor, match_id: str, number: int) -> Response:
    match = await visit.uses.watching.read(match_id)
    index, (verdict, withheld) = index_of(match, number), await _review_of(visit, match)
    moment = moment_of(match.state, verdict, index) if verdict else None
    context = await _context(
        visit, match, index, moment.ply + 1 if moment else 0, verdict, withheld, opening=f"/{number}"
    )
    return answers.page_or_panel(visit, "review", **context)


@router.get("/m/{match_id}/replay/{number}/{ply}")
async def position(
    visit: Visitor, match_id: str, number: int, ply: int, line: Line = "", step: int = 0, ahead: bool = False
) -> Response:
    """The position after `ply` moves of a round, or `step` moves into a `line` that branches off there."""
    match = await visit.uses.watching.read(match_id)
    index = index_of(match, number, ply)
    ply = min(ply, len(match.state.rounds[index].moves))
    verdict, withheld = await _review_of(visit, match)
    context = partial(_context, visit, match, index, verdict=verdict, withheld=withheld)
    if ahead:
        return await answers.panels(visit, "review", _ahead(match, index, ply, line, context))
    return answers.page_or_panel(visit, "review", **await context(ply, line=line, step=step))


async def _ahead(
    match: SeatedMatch, index: int, ply: int, line: Line, context: Callable[..., Awaitable[dict[str, Any]]]
) -> AsyncIterator[tuple[str, dict[str, Any]]]:
    """Every step of a line, or else of the round, but for any that may yet change."""
    path, plies = f"/m/{match.id}/replay/{index + 1}/", len(match.state.rounds[index].moves) + 1
    if not line:
        for each in range(plies - (match.state.open and index + 2 >= len(match.state.rounds))):
            if (shown := await context(each))["view"].graph or not shown["reviewable"]:
                yield f"{path}{each}", shown
    elif (first := await context(ply, line=line))["aside"]:
        yield f"{path}{ply}?line={line}", first
        for step in range(len(first["aside"].line) + 1):
            yield f"{path}{ply}?line={line}&step={step}", await context(ply, line=line, step=step)


def index_of(match: SeatedMatch, number: int, ply: int = 0) -> int:
    """A round that a takeback has undone gives the nearest that stands."""
    if not 1 <= number <= match.terms.rounds or ply < 0:
        raise no_such_page()
    return min(number, len(match.state.rounds)) - 1


async def _review_of(visit: Visit, match: SeatedMatch) -> tuple[MatchReview | None, set[Position]]:
    withheld = await visit.uses.review.withheld(visit.player, (each.position for each in match.state.rounds))
    if visit.uses.review.ready:  # the replay never waits for the solver to load
        with suppress(Busy, TooMany):
            visit.limit(limits.ANALYSIS)
            return await visit.uses.review.of_match(match, withheld), withheld
    return None, withheld


async def _context(
    visit: Visit,
    match: SeatedMatch,
    index: int,
    ply: int,
    verdict: MatchReview | None,
    withheld: set[Position],
    line: Line = "",
    step: int = 0,
    opening: str | None = None,
) -> dict[str, Any]:
    """While it waits for the solver, a page that was to open on a moment asks again at that `opening`."""
    view = view_of(match, index, ply, verdict, visit.player_id, visit.renderer.say)
    if view.step and view.step.has_lines and view.shown.position:
        with suppress(Busy):
            view = with_lines(view, await visit.uses.review.lines_of(view.shown.position))
    aside = await _aside(visit, view, line, step)
    return {
        "view": view,
        "aside": aside,
        "line": line if aside else "",
        "opening": opening,
        "ended": ending_of(view.shown, view.names),
        "reviewable": review.reviewable(match.state, index) and view.whole.position not in withheld,
        "accuracy": verdict.accuracy if verdict else {},
    }


async def _aside(visit: Visit, view: ReviewView, line: Line, step: int) -> Aside | None:
    if line == "swap" and view.graph and not view.ply:
        visit.limit(limits.BOARDS)
        laying = await visit.uses.layings.of_round(visit.player, view.match, view.number - 1)
        return after_best_swap(view.whole, laying, view.names)
    if line == "after" and view.lines and view.lines.following:
        return along_line(view.shown, view.lines.following, step, view.names)
    if line == "better" and view.lines:
        return along_line(view.whole.rewound(view.ply - 1), view.lines.better, step, view.names)
    return None


@router.post("/practise")
async def practise(
    visit: Visitor,
    layout: Annotated[str, Form()],
    moves: Annotated[str, Form()] = "",
    level: Annotated[int, Form(ge=min(LEVELS), le=max(LEVELS))] = max(LEVELS),
    rival: Annotated[Rival | None, Form()] = None,
    waits: Annotated[bool, Form()] = False,
) -> Response:
    """With `waits`, the player takes the side that has just moved."""
    visit.limit(limits.NEW_MATCHES)
    start, device, rival = Position.parse(layout, moves), visit.device_or_newcomer(), rival or Rival.at_level(level)
    match = await visit.uses.practice.start(device, start, rival, visit.today, acts_first=not waits)
    visit.become(device)
    return answers.redirect(visit, f"/m/{match.id}")


@router.get("/practise")
async def back_to_analysis(visit: Visitor) -> Response:
    return answers.redirect(visit, "/analysis" + visit.query)
