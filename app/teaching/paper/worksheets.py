"""Numbered sheets of proved puzzles. A level and a number always give the same sheet, so its answers can be found."""

from dataclasses import dataclass

from cachetools import LRUCache

from app.engine import Engine
from app.engine.puzzles import Goal, Puzzle
from app.review.practice import starter_if_orange_acts
from app.rules import Square
from app.web.board.cells import Board, Names, Sign, board_of, round_at

PUZZLES_ON_A_SHEET = 6
SHEET_NUMBERS = range(1, 100)
_CACHED_SHEETS = 128


@dataclass(frozen=True, slots=True, kw_only=True)
class Problem:
    puzzle: Puzzle
    line: tuple[Square, ...]
    """Best play by both, from the answer to the end of the round."""
    replies: dict[Square, Square]
    """Where a safe step is asked for, pink's winning reply to each step that is not."""

    def board(self, names: Names, *, answered: bool) -> Board:
        """The pupil is orange."""
        position = self.puzzle.position
        shown = round_at(position, starter_if_orange_acts(position))
        return board_of(shown, names, {Sign.BEST: self.puzzle.answers if answered else ()})


class Worksheets:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._made: LRUCache[tuple[int, int], list[Problem]] = LRUCache(_CACHED_SHEETS)

    async def sheet(self, level: int, number: int) -> list[Problem]:
        if (problems := self._made.get((level, number))) is None:
            problems = [await self._problem(level, f"{level} {number} {place}") for place in range(PUZZLES_ON_A_SHEET)]
            self._made[level, number] = problems
        return problems

    async def _problem(self, level: int, seed: str) -> Problem:
        puzzle = await self._engine.coach.seeded_exercise(level, seed)
        position = puzzle.position
        unsafe = [each for each in position.legal if each not in puzzle.answers] if puzzle.goal is Goal.SAFE else []
        replies = {each: (await self._engine.line(position.play(each)))[0] for each in unsafe}
        return Problem(puzzle=puzzle, line=await self._engine.line(position), replies=replies)
