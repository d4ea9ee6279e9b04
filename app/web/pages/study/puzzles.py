"""Puzzles: today's, an endless run, and each one's own address."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from app.engine import Grade, Puzzle
from app.rules import Illegal, Phrase, Square, parse_square, phrase
from app.study.practice import starter_if_orange_acts
from app.web.http import answers, limits
from app.web.http.visit import Visit, Visitor
from app.web.views.board import Sign, board_of, round_at
from app.web.views.showcase import pawn_names
from app.web.views.words import ending_of, last_move

router = APIRouter(prefix="/puzzles", include_in_schema=False)

GRADES = {Grade.EASY: phrase("Easy"), Grade.MEDIUM: phrase("Medium"), Grade.HARD: phrase("Hard")}


@router.get("")
async def daily(visit: Visitor) -> Response:
    visit.limit(limits.ANALYSIS)
    return await _show(visit, await visit.uses.puzzles.daily(visit.today), daily=True)


@router.get("/next")
async def next_puzzle(visit: Visitor, grade: Grade = Grade.EASY) -> Response:
    visit.limit(limits.NEW_PUZZLES)
    return answers.redirect(visit, f"/puzzles/{(await visit.uses.puzzles.new(grade)).id}")


@router.get("/{puzzle_id}")
async def show(visit: Visitor, puzzle_id: str, tried: str = "", step: int = 1) -> Response:
    """With `tried`, what follows that square under perfect play, `step` moves in."""
    visit.limit(limits.ANALYSIS)
    puzzle = await visit.uses.puzzles.find(puzzle_id)
    if not tried:
        return await _show(visit, puzzle)
    return await _try(visit, puzzle, parse_square(tried), step)


@router.post("/{puzzle_id}")
async def attempt(visit: Visitor, puzzle_id: str, square: Annotated[str, Form()]) -> Response:
    visit.limit(limits.ANALYSIS)
    return await _try(visit, await visit.uses.puzzles.find(puzzle_id), parse_square(square), 1)


async def _try(visit: Visit, puzzle: Puzzle, square: Square, step: int) -> Response:
    """Only a POST counts, so that following a friend's link cannot break a streak."""
    try:
        puzzle.position.play(square)
    except Illegal as refusal:
        return await _show(visit, puzzle, note=refusal.reason)
    if visit.request.scope["method"] == "POST":
        device = visit.device_or_newcomer()
        await visit.uses.puzzles.attempt(device, puzzle, square)
        visit.become(device)
    return await _show(visit, puzzle, tried=square, step=step)


async def _show(
    visit: Visit,
    puzzle: Puzzle,
    tried: Square | None = None,
    step: int = 0,
    daily: bool = False,
    note: Phrase | None = None,
) -> Response:
    start = len(puzzle.position.moves)
    line = puzzle.position if tried is None else await visit.uses.puzzles.played_out(puzzle, tried)
    step = 0 if tried is None else max(1, min(step, len(line.moves) - start))
    starter, names = starter_if_orange_acts(puzzle.position), pawn_names(visit.renderer.say)
    shown, end = round_at(line.rewound(start + step), starter), round_at(line, starter)
    told = ending_of(shown, names) or [last_move(shown, names)]
    return answers.page_or_panel(
        visit,
        "puzzles",
        422 if note else 200,
        note,
        puzzle=puzzle,
        daily=daily,
        grades=GRADES,
        tried=tried,
        step=step,
        line=line.moves[start:],
        outcome=end.outcome,
        told=told,
        streak=await visit.uses.puzzles.streak(visit.player, puzzle),
        board=board_of(shown, names, {Sign.LEGAL: puzzle.position.legal} if tried is None else None),
    )
