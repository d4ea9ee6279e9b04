"""The ways in which a round is won within a few turns. A pattern is read from a line of best play."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from app.engine import solver
from app.engine.review import IN_SIGHT, review_move
from app.rules import SQUARES, Ending, Position, Square
from app.rules.position import PLACEMENTS
from app.rules.squares import touching


class Pattern(StrEnum):
    """These names are stored, and are in addresses."""

    REACH = "reach"
    """The winner steps at once to a neighbouring tile of the other pawn's colour."""
    CLOSE = "close"
    """The winner captures at once from the next square."""
    GAP = "gap"
    """The winner wins at once by jumping a gap."""
    TRAP = "trap"
    """The loser is left with two steps or more, and each loses at once."""
    STRANDED = "stranded"
    """The loser is left with one step, which loses at once, or with none."""
    LAST_TILE = "last-tile"
    """The winner springs a trap from the last tile of a colour, where no colour can be matched against them."""


def pattern_of(position: Position, line: Sequence[Square]) -> Pattern | None:
    """`line` is best play from `position` to the end of the round, and the player to act wins it."""
    if len(line) > IN_SIGHT + 1:
        return None
    end = position.after(line)
    if end.ending is Ending.BLOCKED:
        return Pattern.STRANDED
    if len(line) == 1:
        if not touching(position.waiter, end.mover):
            return Pattern.GAP
        return Pattern.CLOSE if end.ending is Ending.CAPTURE else Pattern.REACH
    if len(end.moves) - 2 < PLACEMENTS:
        return None
    cornered = end.rewound(len(end.moves) - 2)
    if len(cornered.legal) == 1:
        return Pattern.STRANDED
    return Pattern.LAST_TILE if is_last_of_its_colour(cornered, cornered.mover) else Pattern.TRAP


def is_last_of_its_colour(position: Position, square: Square) -> bool:
    colour = position.layout[square]
    return not any(
        position.has_tile(other) and position.layout[other] is colour for other in SQUARES if other != square
    )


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
