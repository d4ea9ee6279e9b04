"""Finding new puzzles, by theme and level, in rounds that beginners play."""

from collections.abc import Iterator
from random import Random
from typing import Literal, TypeAlias, get_args

from app.engine import solver
from app.engine.analysis import turns_to_end
from app.engine.coach.patterns import Pattern
from app.engine.levels import LEVELS
from app.engine.puzzles import FEWEST_SQUARES, LONGEST_WIN, Goal, Puzzle, pose
from app.rules import Layout, Position

Theme: TypeAlias = Literal["any", "reach", "close", "gap", "trap", "stranded", "last-tile", "first", "second", "swap"]
THEMES: tuple[Theme, ...] = get_args(Theme)
LEVELS_OF_EXERCISES = range(1, LONGEST_WIN + 1)
"""A level is the turns to look ahead. The odd ones are wins to find, and the even ones losses to avoid."""

_AT_ONCE = range(1, 3)
_LATER = range(3, LONGEST_WIN + 1)
_LEVELS_BY_THEME: dict[str, range | tuple[int, ...]] = {
    **dict.fromkeys((Pattern.REACH, Pattern.CLOSE, Pattern.GAP), _AT_ONCE),
    **dict.fromkeys((Pattern.TRAP, Pattern.STRANDED, Pattern.LAST_TILE), _LATER),
    "first": (6, 7),
    "second": (3, 5, 6, 7),
}
_PLIES = {"first": 0, "second": 1}
_PLACINGS = 0.15
"""How often a puzzle of any theme is about placing second, at the levels that have one."""
_BOARDS_IN_A_JOB = 6
_FEWEST_RIGHT_SWAPS = 10


def level_in(theme: Theme, level: int) -> int:
    """The nearest that the theme has, and the easier of two."""
    return min(_LEVELS_BY_THEME.get(theme, LEVELS_OF_EXERCISES), key=lambda each: abs(each - level))


def varied(theme: Theme, level: int, chance: Random) -> Theme:
    placing = theme == "any" and level in _LEVELS_BY_THEME["second"] and chance.random() < _PLACINGS
    return "second" if placing else theme


def search(theme: Theme, level: int, chance: Random) -> Puzzle | None:
    """A short job, to repeat until it finds one."""
    turns = level_in(theme, level)
    goal = Goal.WIN if turns % 2 else Goal.SAFE
    for _ in range(_BOARDS_IN_A_JOB):
        for position in _candidates(theme, chance):
            puzzle = pose((goal, position)) if _may_pose(position, turns) else None
            if puzzle and puzzle.turns == turns and _fits(puzzle, theme):
                return puzzle
    return None


def board_to_mend(chance: Random) -> Layout | None:
    """One that the starter wins from a single square. A short job, likewise."""
    for _ in range(_BOARDS_IN_A_JOB):
        layout = Layout.shuffled(chance)
        if sum(value > 0 for value in solver.analyse(Position(layout)).squares.values()) == 1:
            return layout
    return None


def is_fair_to_swap(right_swaps: int) -> bool:
    """Most boards have two or three right swaps in 270, which nobody could find."""
    return right_swaps >= _FEWEST_RIGHT_SWAPS


def _candidates(theme: Theme, chance: Random) -> Iterator[Position]:
    position, ply = Position(Layout.shuffled(chance)), _PLIES.get(theme)
    while not position.ending:
        if len(position.moves) == ply:
            yield position
            return
        if ply is None and not position.placing:
            yield position
        position = position.play(LEVELS[chance.choice((1, 2, 2, 2))].choose(position, chance))


def _may_pose(position: Position, turns: int) -> bool:
    """Whether some square ends the round just then, and no quicker win is there to distract from it."""
    if len(position.legal) < FEWEST_SQUARES:
        return False
    ends = {turns_to_end(position, value) for value in solver.analyse(position).squares.values()}
    return turns in ends and not any(each % 2 and each < turns for each in ends)


def _fits(puzzle: Puzzle, theme: Theme) -> bool:
    """A guess must usually be wrong, and where a win is asked for, no slower one may confuse it."""
    position = puzzle.position
    if theme == "first":
        return True
    if len(puzzle.answers) * 2 >= len(position.legal) or (theme in tuple(Pattern) and puzzle.pattern != theme):
        return False
    wins = sum(value > 0 for value in solver.analyse(position).squares.values())
    return puzzle.goal is Goal.SAFE or position.placing or puzzle.turns == 1 or wins == len(puzzle.answers)
