"""Stepping through a match, with the coach's review of the rounds that may have one."""

from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from fastapi import Depends
from starlette.responses import Response

from app.engine import Busy
from app.matches.model import turns
from app.matches.model.seats import SeatedMatch
from app.matches.watching import Watching
from app.players.player import Player
from app.players.visitor import OptionalPlayer
from app.review.laying import Layings
from app.review.review import MatchReview, Review
from app.review.views.replay import Aside, ReviewView, after_best_swap, along_line, view_of, with_lines
from app.review.views.story import story_of, turning_point
from app.rules import Position
from app.web import answers, limits
from app.web.board.words import ending_of
from app.web.client import Client
from app.web.dependencies import CurrentClient, Spend, Use, budget
from app.web.errors import no_such_page
from app.web.limits import TooMany
from app.web.routing import page_router

router = page_router()

Line = Literal["", "after", "better", "swap"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Replay:
    """A match as this viewer may go over it."""

    client: Client
    viewer: Player | None
    match: SeatedMatch
    reviewed: MatchReview | None
    """`None` while the solver is loading or busy. The moves can still be stepped through."""
    withheld: set[Position]
    review: Review
    layings: Layings
    spend_board: Spend

    async def page(self, index: int, ply: int, line: Line, step: int) -> Response:
        return answers.page_or_panel(self.client, "review/replay", **await self._context(index, ply, line, step))

    async def story(self, of_round: int | None = None) -> Response:
        """What a review opens with. Until there is a story to tell, that is the moves."""
        index, ply = turning_point(self.match, self.reviewed, of_round) if self.reviewed else (of_round or 0, 0)
        context = await self._context(index, ply, opening="" if of_round is None else f"/{index + 1}")
        view = context["view"]
        story = self.reviewed and story_of(self.match, self.reviewed, index, ply, view.names, view.own)
        return answers.page_or_panel(self.client, "review/replay", story=story, **context)

    async def ahead(self, index: int, ply: int, line: Line) -> AsyncIterator[tuple[str, dict[str, Any]]]:
        """Every step of a line, or else of the round, but for any that may yet change."""
        state = self.match.state
        path, plies = f"/m/{self.match.id}/replay/{index + 1}/", len(state.rounds[index].moves) + 1
        if not line:
            for each in range(plies - (state.open and index + 2 >= len(state.rounds))):
                if (shown := await self._context(index, each))["view"].graph or not shown["reviewable"]:
                    yield f"{path}{each}", shown
        elif (first := await self._context(index, ply, line))["aside"]:
            yield f"{path}{ply}?line={line}", first
            for step in range(len(first["aside"].line) + 1):
                yield f"{path}{ply}?line={line}&step={step}", await self._context(index, ply, line, step)

    async def _context(
        self, index: int, ply: int, line: Line = "", step: int = 0, opening: str | None = None
    ) -> dict[str, Any]:
        """While it waits for the solver, a page that was to open on a moment asks again at that `opening`."""
        viewer_id = self.viewer.id if self.viewer else None
        view = view_of(self.match, index, ply, self.reviewed, viewer_id, self.client.renderer.say)
        if view.step and view.step.has_lines and view.shown.position:
            with suppress(Busy):
                view = with_lines(view, await self.review.lines_of(view.shown.position))
        aside = await self._aside(view, line, step)
        return {
            "view": view,
            "aside": aside,
            "line": line if aside else "",
            "opening": opening,
            "ended": ending_of(view.shown, view.names),
            "reviewable": turns.reviewable(self.match.state, index) and view.whole.position not in self.withheld,
            "accuracy": self.reviewed.accuracy if self.reviewed else {},
        }

    async def _aside(self, view: ReviewView, line: Line, step: int) -> Aside | None:
        if line == "swap" and view.graph and not view.ply:
            self.spend_board(1)
            laying = await self.layings.of_round(self.viewer, self.match, view.number - 1)
            return after_best_swap(view.whole, laying, view.names)
        if line == "after" and view.lines and view.lines.following:
            return along_line(view.shown, view.lines.following, step, view.names)
        if line == "better" and view.lines:
            return along_line(view.whole.rewound(view.ply - 1), view.lines.better, step, view.names)
        return None


async def _replay(
    client: CurrentClient,
    viewer: OptionalPlayer,
    watching: Use[Watching],
    review: Use[Review],
    layings: Use[Layings],
    spend_analysis: Annotated[Spend, budget(limits.ANALYSIS)],
    spend_board: Annotated[Spend, budget(limits.BOARDS)],
    match_id: str,
) -> Replay:
    match, reviewed = await watching.read(match_id), None
    withheld = await review.withheld(viewer, (each.position for each in match.state.rounds))
    if review.ready:
        with suppress(Busy, TooMany):
            spend_analysis(1)
            reviewed = await review.of_match(match, withheld)
    return Replay(
        client=client,
        viewer=viewer,
        match=match,
        reviewed=reviewed,
        withheld=withheld,
        review=review,
        layings=layings,
        spend_board=spend_board,
    )


CurrentReplay = Annotated[Replay, Depends(_replay)]


@router.get("/m/{match_id}/replay")
async def at_the_turning_point(replay: CurrentReplay) -> Response:
    return await replay.story()


@router.get("/m/{match_id}/replay/{number}")
async def at_a_rounds_turning_point(replay: CurrentReplay, number: int) -> Response:
    return await replay.story(index_of(replay.match, number))


@router.get("/m/{match_id}/replay/{number}/{ply}")
async def position(
    replay: CurrentReplay, number: int, ply: int, line: Line = "", step: int = 0, ahead: bool = False
) -> Response:
    """The position after `ply` moves of a round, or `step` moves into a `line` that branches off there."""
    index = index_of(replay.match, number, ply)
    ply = min(ply, len(replay.match.state.rounds[index].moves))
    if ahead:
        return await answers.panels(replay.client, "review/replay", replay.ahead(index, ply, line))
    return await replay.page(index, ply, line, step)


def index_of(match: SeatedMatch, number: int, ply: int = 0) -> int:
    """A round that a takeback has undone gives the nearest that stands."""
    if not 1 <= number <= match.terms.rounds or ply < 0:
        raise no_such_page()
    return min(number, len(match.state.rounds)) - 1
