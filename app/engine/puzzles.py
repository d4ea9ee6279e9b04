"""A position with a goal: proving one from a link, and making the daily and the graded ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from random import Random

from app.engine import solver
from app.engine.analysis import turns_to_end
from app.engine.coach.patterns import Pattern, pattern_of
from app.engine.levels import LEVELS
from app.engine.puzzle_ids import lower_case_id, parse_lower_case_id, puzzle_id
from app.engine.review import IN_SIGHT
from app.rules import Layout, Position, Square

LONGEST_WIN = IN_SIGHT + 1
"""The most turns in a puzzle whose win must be played out."""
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


GRADE_BY_WEEKDAY = (Grade.EASY, Grade.EASY, Grade.MEDIUM, Grade.MEDIUM, Grade.MEDIUM, Grade.HARD, Grade.HARD)


class Goal(StrEnum):
    """These names are stored, and are in addresses."""

    WIN = "win"
    """Win as soon as possible."""
    SAFE = "safe"
    """Allow no win that is in sight."""
    SWAP = "swap"
    """Swap two tiles so that the starter loses."""


@dataclass(frozen=True, slots=True)
class Puzzle:
    goal: Goal
    position: Position
    answers: tuple[Square, ...]
    """The right first moves. For a swap, the two tiles of a right one."""
    turns: int
    """How far ahead one must look, which is also its level."""
    pattern: Pattern | None = None
    graded: bool = False
    """As at `/puzzles/ID`: only one move wins, and finding it is enough, however long the win then takes."""

    @property
    def id(self) -> str:
        return puzzle_id(self.position) if self.graded else exercise_id(self.goal, self.position)

    @property
    def solution(self) -> Square:
        return self.answers[0]

    @property
    def depth(self) -> int:
        """How many of your own turns it takes, the solution included."""
        return (self.turns + 1) // 2

    @property
    def grade(self) -> Grade:
        return Grade.EASY if self.depth <= 2 else Grade.MEDIUM if self.depth == 3 else Grade.HARD


def exercise_id(goal: Goal, position: Position) -> str:
    """The id of a puzzle that is not graded, as in `/train/THEME/ID`."""
    return f"{goal}-{lower_case_id(position)}"


def parse_exercise_id(text: str) -> tuple[Goal, Position] | None:
    goal, _, word = text.partition("-")
    position = parse_lower_case_id(word)
    return (Goal(goal), position) if position and goal in tuple(Goal) else None


def pose(question: tuple[Goal, Position]) -> Puzzle | None:
    """The `WIN` or `SAFE` puzzle in a position, if it has that goal and there is a way to miss it."""
    goal, position = question
    values = solver.analyse(position).squares
    if goal is Goal.WIN:
        best = max(values.values(), default=0)
        answers, turns = tuple(s for s in values if values[s] == best), turns_to_end(position, best)
        if best <= 0 or turns > LONGEST_WIN or len(answers) == len(values):
            return None
        return Puzzle(goal, position, answers, turns, pattern_of(position, solver.line(position)))
    traps = {s: value for s, value in values.items() if value < 0 and turns_to_end(position, value) <= IN_SIGHT}
    if not 0 < len(traps) < len(values):
        return None
    subtlest = position.play(max(traps, key=traps.__getitem__))
    answers, turns = tuple(s for s in values if s not in traps), turns_to_end(position, traps[subtlest.mover])
    return Puzzle(goal, position, answers, turns, pattern_of(subtlest, solver.line(subtlest)))


def prove(position: Position) -> Puzzle | None:
    """The graded puzzle in a position: exactly one move wins, and not at once."""
    if position.placing:
        return None
    values = solver.analyse(position).squares
    winners = [square for square, value in values.items() if value > 0]
    if len(winners) != 1 or len(values) == 1:
        return None
    puzzle = Puzzle(Goal.WIN, position, tuple(winners), turns_to_end(position, values[winners[0]]), graded=True)
    if puzzle.depth == 1 or (puzzle.grade is not Grade.EASY and not _has_decoy(position)):
        return None
    return puzzle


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
