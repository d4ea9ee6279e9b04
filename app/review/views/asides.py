"""What a review shows in place of the match: a line that was not played, or the board after its best swap."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.engine.analysis import moves_to_win
from app.engine.coach.laying import Laying
from app.review.views import coaching
from app.rules import Phrase, Position, Round, Square, counted
from app.web.board import words
from app.web.board.arrows import arrows_of
from app.web.board.cells import Board, Names, Sign, board_of, round_at


@dataclass(frozen=True, slots=True, kw_only=True)
class Aside:
    board: Board
    told: Sequence[Phrase]
    start: Round
    line: Sequence[Square] = ()
    step: int = 0


def along_line(start: Round, line: Sequence[Square], step: int, names: Names) -> Aside:
    """`step` of its moves are on the board, and the next few are arrows."""
    assert start.position
    step = max(0, min(step, len(line)))
    shown, end = (round_at(start.position.after(moves), start.starter) for moves in (line[:step], line))
    told = words.ending_of(shown, names) or tuple(filter(None, [words.last_move(shown, names)]))
    if step == 0 and end.outcome:
        said = counted(
            "If both play their best, %(name)s wins in %(num)s move. Step forward to see how.",
            "If both play their best, %(name)s wins in %(num)s moves. Step forward to see how.",
            moves_to_win(start.position, end.outcome.points),
            name=names[end.outcome.winner],
        )
        told = (said,)
    board = replace(board_of(shown, names), arrows=arrows_of(shown, line[step:], step + 1))
    return Aside(board=board, told=told, start=start, line=line, step=step)


def after_best_swap(round_: Round, laying: Laying, names: Names) -> Aside:
    assert round_.layout
    start = round_at(Position(round_.layout.swapped(*laying.swap) if laying.swap else round_.layout), round_.starter)
    told = coaching.best_swap(laying.value_after, laying.swap, names[round_.starter], names[round_.setter])
    return Aside(board=board_of(start, names, {Sign.SWAPPED: laying.swap or ()}), told=[told], start=start)
