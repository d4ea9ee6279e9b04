"""What follows a move, and what would have followed the best one."""

from dataclasses import dataclass

from app.engine import solver
from app.engine.coach.patterns import Pattern, pattern_of
from app.engine.review import review_move
from app.rules import Position, Square


@dataclass(frozen=True, slots=True)
class Lines:
    following: tuple[Square, ...]
    """Best play after the move."""
    better: tuple[Square, ...]
    """Best play in its place."""
    pattern: Pattern | None
    """What a fault overlooked, or a move that was found sets up, if that is in sight."""


def lines_of(played: Position) -> Lines:
    """For the last move of `played`."""
    before = played.rewound(len(played.moves) - 1)
    analysis, following, better = solver.analyse(before), solver.line(played), solver.line(before)
    move, pattern = review_move(before, analysis, played.mover), None
    if move.could_be_seen:
        pattern = pattern_of(before, better) if move.missed_win else pattern_of(played, following)
    elif played.mover in analysis.best and analysis.squares[played.mover] > 0:
        pattern = pattern_of(before, (played.mover, *following))
    return Lines(following, better, pattern)
