"""Graded puzzles: today's, a new one, and each one's own address."""

from contextlib import suppress
from datetime import date
from typing import Annotated

from starlette.responses import Response

from app.engine import Grade, Puzzle
from app.players.player import Player
from app.players.visitor import CurrentVisitor, OptionalPlayer
from app.review.practice import starter_if_orange_acts
from app.rules import Square, parse_square, square_name
from app.training.training import Training
from app.web import answers, limits
from app.web.board.cells import Sign, board_of, round_at
from app.web.board.showcase import pawn_names
from app.web.board.words import ending_of, last_move
from app.web.client import Client
from app.web.dependencies import CurrentClient, Spend, Text, Use, budget, limit
from app.web.routing import page_router

router = page_router("/puzzles")


@router.get("", dependencies=[limit(limits.ANALYSIS)])
async def daily(client: CurrentClient, viewer: OptionalPlayer, training: Use[Training]) -> Response:
    today = client.today
    return await _show(client, viewer, training, await training.daily(viewer, today), day=today)


@router.get("/next", dependencies=[limit(limits.NEW_PUZZLES)])
async def next_puzzle(client: CurrentClient, training: Use[Training], grade: Grade = Grade.EASY) -> Response:
    return answers.redirect(client, f"/puzzles/{(await training.new_graded(grade)).id}")


@router.get("/{puzzle_id}", dependencies=[limit(limits.ANALYSIS)])
async def show(
    client: CurrentClient,
    viewer: OptionalPlayer,
    training: Use[Training],
    puzzle_id: str,
    tried: str = "",
    step: int = 1,
    again: bool = False,
) -> Response:
    """With `tried`, what follows that square under perfect play, `step` moves in. Only a POST counts as a try."""
    puzzle = await training.find_graded(viewer, puzzle_id)
    return await _show(client, viewer, training, puzzle, parse_square(tried) if tried else None, step, again=again)


@router.post("/{puzzle_id}", dependencies=[limit(limits.ANALYSIS)])
async def attempt(
    visitor: CurrentVisitor,
    training: Use[Training],
    spend_new_player: Annotated[Spend, budget(limits.NEW_PLAYERS)],
    puzzle_id: str,
    square: Text,
) -> Response:
    """A newcomer who cannot be stored just now still gets the answer."""
    puzzle = await training.find_graded(visitor.player, puzzle_id)
    tried = puzzle.position.play(parse_square(square)).mover
    if visitor.own_id:  # a streak could never be shown to someone with no cookies
        with suppress(limits.TooMany):
            spend_new_player(1)
            device = visitor.device_or_newcomer()
            await training.count(device, puzzle, tried in puzzle.answers, rated=True)
            if tried in puzzle.answers:
                await training.tick_if_daily(device, puzzle, visitor.client.today)
            visitor.become(device)
    if visitor.client.from_htmx:
        return await _show(visitor.client, visitor.player, training, puzzle, tried)
    return answers.redirect(visitor.client, f"/puzzles/{puzzle.id}?tried={square_name(tried)}")


async def _show(
    client: Client,
    viewer: Player | None,
    training: Training,
    puzzle: Puzzle,
    tried: Square | None = None,
    step: int = 1,
    *,
    day: date | None = None,
    again: bool = False,
) -> Response:
    """A puzzle that the player has solved is shown solved, unless they ask for it `again`."""
    earlier, start = await training.tried(viewer, [puzzle.id]), len(puzzle.position.moves)
    if tried is None and earlier.get(puzzle.id) and not again:
        tried = puzzle.solution
    line = puzzle.position if tried is None else await training.played_out(puzzle, tried)
    step = 0 if tried is None else max(1, min(step, len(line.moves) - start))
    starter, names = starter_if_orange_acts(puzzle.position), pawn_names(client.renderer.say)
    shown, end = round_at(line.rewound(start + step), starter), round_at(line, starter)
    return answers.page_or_panel(
        client,
        "training/puzzles",
        puzzle=puzzle,
        day=day,
        tried=tried,
        step=step,
        starter=starter,
        line=line.moves[start:],
        outcome=end.outcome,
        told=ending_of(shown, names) or [last_move(shown, names)],
        progress=await training.progress(viewer),
        tried_before=puzzle.id in earlier,
        board=board_of(shown, names, {Sign.LEGAL: puzzle.position.legal} if tried is None else None),
    )
