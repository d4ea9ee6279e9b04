"""Positions from play in which exactly one move wins, and not at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from random import Random

from app.engine import solver
from app.engine.analysis import moves_to_win
from app.engine.levels import LEVELS
from app.engine.puzzle_ids import puzzle_id
from app.rules import Layout, Position, Square

DEEPEST = 5
"""The longest win that a new puzzle asks a person to find."""
FEWEST_SQUARES = 3
"""The fewest legal squares in a new puzzle, so that a guess is usually wrong."""
OPENING = 4
"""The plies played before a new puzzle: both pawns are placed, and both have moved."""
PLAYER = LEVELS[2]


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


GRADE_BY_DEPTH = {2: Grade.EASY, 3: Grade.MEDIUM}
GRADE_BY_WEEKDAY = (Grade.EASY, Grade.EASY, Grade.MEDIUM, Grade.MEDIUM, Grade.MEDIUM, Grade.HARD, Grade.HARD)


@dataclass(frozen=True, slots=True)
class Puzzle:
    position: Position
    solution: Square
    grade: Grade
    depth: int
    """How many of your own moves the win takes, the solution included."""

    @property
    def id(self) -> str:
        return puzzle_id(self.position)


def prove(position: Position) -> Puzzle | None:
    """The puzzle that this position poses, if it poses one."""
    if position.placing:
        return None
    values = solver.analyse(position).squares
    winners = [square for square, value in values.items() if value > 0]
    if len(winners) != 1 or len(values) == 1:
        return None
    depth = moves_to_win(position, values[winners[0]])
    grade = GRADE_BY_DEPTH.get(depth, Grade.HARD)
    if depth == 1 or (grade is not Grade.EASY and not _has_decoy(position)):
        return None
    return Puzzle(position, winners[0], grade, depth)


def generate(grade: Grade, chance: Random) -> Puzzle:
    while True:
        for position in _play_round(chance):
            puzzle = prove(position)
            if puzzle and puzzle.grade == grade and _is_worth_setting(puzzle):
                return puzzle


def daily(day: date) -> Puzzle:
    """Depends on the date alone. The week starts easy and ends hard."""
    return generate(GRADE_BY_WEEKDAY[day.weekday()], Random(day.toordinal()))


def _is_worth_setting(puzzle: Puzzle) -> bool:
    return puzzle.depth <= DEEPEST and len(puzzle.position.legal) >= FEWEST_SQUARES and _has_decoy(puzzle.position)


def _has_decoy(position: Position) -> bool:
    """Whether a second square also survives the reply, so that one look does not give the answer away."""
    return len(position.legal) - len(position.risky) > 1


def _play_round(chance: Random) -> Iterator[Position]:
    """The positions of a round between two careful beginners, after the opening."""
    position = Position(Layout.shuffled(chance))
    while not position.ending:
        if len(position.moves) >= OPENING:
            yield position
        position = position.play(PLAYER.choose(position, chance))
