"""The coach's questions as a server asks them. Long work is cut into short jobs, so that others get in between."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from cachetools import LRUCache

from app.engine import solver
from app.engine.boards import Laying, Swap, swaps_from
from app.engine.coach import themes
from app.engine.coach.patterns import Lines, lines_of
from app.engine.coach.themes import Theme
from app.engine.coach.tries import Try, try_out
from app.engine.puzzles import Goal, Puzzle, pose
from app.engine.review import SolvedRound, solve_round
from app.engine.worker import Answer, Jobs, Lane
from app.rules import SQUARES, Layout, Position, Square

_CACHED_BOARDS = 512


class Coach:
    def __init__(self, jobs: Jobs, chance: Random) -> None:
        self._jobs, self._chance = jobs, chance
        self._layings: LRUCache[Layout, Laying] = LRUCache(_CACHED_BOARDS)

    async def solve(self, position: Position, *, awaited: bool = True) -> SolvedRound:
        """One that is not `awaited` runs only when no visitor is waiting for the solver."""
        return await self._jobs.run(Lane.ORDINARY if awaited else Lane.BEHIND, partial(solve_round, position))

    async def behind(self, job: Callable[[], Answer]) -> Answer:
        """Other work that nobody is waiting for, kept off the event loop."""
        return await self._jobs.run(Lane.BEHIND, job)

    async def lines(self, played: Position) -> Lines:
        return await self._jobs.cached(lines_of, played)

    async def laying(self, layout: Layout) -> Laying:
        if (known := self._layings.get(layout)) is None:
            swaps: dict[Swap, int] = {}
            for square in SQUARES:
                swaps |= await self._jobs.run(Lane.ORDINARY, partial(swaps_from, layout, square))
            known = self._layings[layout] = Laying.of(await self._jobs.cached(solver.analyse, Position(layout)), swaps)
        return known

    async def pose(self, goal: Goal, position: Position) -> Puzzle | None:
        """Prove one from a link."""
        if goal is not Goal.SWAP:
            return await self._jobs.cached(pose, (goal, position))
        laying = None if position.moves else await self.laying(position.layout)
        if laying and laying.value_after < 0 < laying.value:
            return Puzzle(goal, position, laying.easiest_swap, 0)
        return None

    async def try_out(self, puzzle: Puzzle, played: Sequence[Square]) -> Try:
        return await self._jobs.cached(try_out, (puzzle, tuple(played)))

    async def new_exercise(self, theme: Theme, level: int) -> Puzzle:
        theme, found = themes.varied(theme, level, self._chance), None
        while found is None:
            if theme == "swap":
                found = await self._new_swap()
            else:
                found = await self._jobs.run(Lane.ORDINARY, partial(themes.search, theme, level, self._chance))
        return found

    async def seeded_exercise(self, level: int, seed: str) -> Puzzle:
        """The same seed always gives the same one. Both pawns are placed."""
        chance, found = Random(seed), None
        while found is None:
            found = await self._jobs.run(Lane.ORDINARY, partial(themes.search, "any", level, chance))
        return found

    async def _new_swap(self) -> Puzzle | None:
        layout = await self._jobs.run(Lane.ORDINARY, partial(themes.board_to_mend, self._chance))
        if layout and themes.is_fair_to_swap(len((await self.laying(layout)).winning_swaps)):
            return await self.pose(Goal.SWAP, Position(layout))
        return None
