"""Puzzles: today's, an endless run, and each one's own address."""

from contextlib import suppress
from datetime import date
from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.engine import Grade, Puzzle
from app.rules import Square, parse_square, phrase, square_name
from app.study.practice import starter_if_orange_acts
from app.web.http import answers, limits
from app.web.http.routing import Router
from app.web.http.visit import Visit, Visitor
from app.web.views.board import Sign, board_of, round_at
from app.web.views.showcase import pawn_names
from app.web.views.words import ending_of, last_move

router = Router(prefix="/puzzles", include_in_schema=False)

GRADES = {Grade.EASY: phrase("Easy"), Grade.MEDIUM: phrase("Medium"), Grade.HARD: phrase("Hard")}


@router.get("")
async def daily(visit: Visitor) -> Response:
    visit.limit(limits.ANALYSIS)
    today = visit.today
    return await _show(visit, await visit.uses.puzzles.daily(visit.player, today), day=today)


@router.get("/next")
async def next_puzzle(visit: Visitor, grade: Grade = Grade.EASY) -> Response:
    visit.limit(limits.NEW_PUZZLES)
    return answers.redirect(visit, f"/puzzles/{(await visit.uses.puzzles.new(grade)).id}")


@router.get("/{puzzle_id}")
async def show(visit: Visitor, puzzle_id: str, tried: str = "", step: int = 1, again: bool = False) -> Response:
    """With `tried`, what follows that square under perfect play, `step` moves in. Only a POST counts as a try."""
    visit.limit(limits.ANALYSIS)
    puzzle = await visit.uses.puzzles.find(visit.player, puzzle_id)
    return await _show(visit, puzzle, parse_square(tried) if tried else None, step, again=again)


@router.post("/{puzzle_id}")
async def attempt(visit: Visitor, puzzle_id: str, square: Annotated[str, Form()]) -> Response:
    visit.limit(limits.ANALYSIS)
    puzzle = await visit.uses.puzzles.find(visit.player, puzzle_id)
    tried = puzzle.position.play(parse_square(square)).mover
    if visit.own_id:  # a streak could never be shown to someone with no cookies
        with suppress(limits.TooMany):
            device = visit.device_to_store()
            await visit.uses.puzzles.attempt(device, puzzle, tried)
            visit.become(device)
    if visit.from_htmx:
        return await _show(visit, puzzle, tried)
    return answers.redirect(visit, f"/puzzles/{puzzle.id}?tried={square_name(tried)}")


async def _show(
    visit: Visit,
    puzzle: Puzzle,
    tried: Square | None = None,
    step: int = 1,
    *,
    day: date | None = None,
    again: bool = False,
) -> Response:
    """A puzzle that the player has solved is shown solved, unless they ask for it `again`."""
    streak, start = await visit.uses.puzzles.streak(visit.player, puzzle), len(puzzle.position.moves)
    if tried is None and streak.solved and not again:
        tried = puzzle.solution
    line = puzzle.position if tried is None else await visit.uses.puzzles.played_out(puzzle, tried)
    step = 0 if tried is None else max(1, min(step, len(line.moves) - start))
    starter, names = starter_if_orange_acts(puzzle.position), pawn_names(visit.renderer.say)
    shown, end = round_at(line.rewound(start + step), starter), round_at(line, starter)
    return answers.page_or_panel(
        visit,
        "puzzles",
        puzzle=puzzle,
        day=day,
        grades=GRADES,
        tried=tried,
        step=step,
        starter=starter,
        line=line.moves[start:],
        outcome=end.outcome,
        told=ending_of(shown, names) or [last_move(shown, names)],
        streak=streak,
        board=board_of(shown, names, {Sign.LEGAL: puzzle.position.legal} if tried is None else None),
    )
