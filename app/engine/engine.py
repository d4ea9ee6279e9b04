"""The solver as a server uses it: off the event loop, behind a bounded queue and a bounded cache."""

from collections import deque
from contextlib import suppress
from datetime import date
from functools import partial
from random import Random

from app.engine import boards, puzzles, solver
from app.engine.analysis import Analysis
from app.engine.coach.coach import Coach
from app.engine.levels import LEVELS, Level
from app.engine.puzzles import Grade, Puzzle
from app.engine.review import RoundReview, review_round
from app.engine.worker import Busy, Fairness, Jobs, Lane
from app.rules import Illegal, Layout, Position, Square, phrase

BALANCED_STOCK = 4


class Engine:
    """Any call that needs the solver waits for it to load, and raises `Busy` if its lane of the queue is full."""

    def __init__(
        self, *, queue_size: int = 32, urgent_size: int = 4096, cache_size: int = 2048, chance: Random | None = None
    ) -> None:
        limits = {Lane.URGENT: urgent_size, Lane.ORDINARY: queue_size, Lane.BEHIND: queue_size, Lane.SPARE: 1}
        self._jobs = Jobs(limits, cache_size)
        self._chance = chance or Random()
        self.coach = Coach(self._jobs, self._chance)
        """For the server's own use: it is not part of the public surface."""
        self._balanced: deque[Layout] = deque(maxlen=BALANCED_STOCK)

    def share(self, fairness: Fairness) -> None:
        """Put first whoever has had least of the server. Until this is called, all calls count as one player's."""
        self._jobs.worker.fairness = fairness

    def start(self) -> None:
        """Begin to load the solver in the background. Calls made before this wait in the queue."""
        self._jobs.start()

    def stop(self) -> None:
        """Calls that are waiting, and later ones that need the solver, raise `Busy`."""
        self._jobs.worker.stop()

    @property
    def ready(self) -> bool:
        return self._jobs.worker.ready and not self._jobs.worker.stopped

    @property
    def queued(self) -> int:
        return self._jobs.worker.queued

    async def analyse(self, position: Position, *, urgent: bool = False) -> Analysis:
        return await self._jobs.cached(solver.analyse, position, Lane.URGENT if urgent else Lane.ORDINARY)

    async def line(self, position: Position) -> tuple[Square, ...]:
        """Best play by both, from here to the end of the round."""
        return await self._jobs.cached(solver.line, position)

    async def review(self, position: Position) -> RoundReview:
        return await self._jobs.cached(review_round, position)

    async def choose(self, position: Position, level: int | Level) -> Square:
        """The computer's placement or move."""
        if position.ending:
            raise Illegal("round_over", phrase("The round is already over."))
        level = _level(level)
        if not level.needs_solver:
            return level.choose(position, self._chance)
        return await self._jobs.run(Lane.URGENT, partial(level.choose, position, self._chance))

    async def lay(self, level: int | Level) -> Layout:
        """The computer's board when it is the setter."""
        shuffles = _level(level).shuffles
        if shuffles == 1:
            return Layout.shuffled(self._chance)
        values = {}
        for _ in range(shuffles):  # one to a job, so that another match's turn gets in between
            layout = Layout.shuffled(self._chance)
            values[layout] = await self._jobs.run(Lane.URGENT, partial(boards.starters_value, layout))
        return min(values, key=values.__getitem__)

    async def balanced_layout(self) -> Layout:
        """Comes from a stock, which is first filled when a server is first asked for one."""
        layout = None
        while layout is None:
            try:
                layout = self._balanced.popleft()
            except IndexError:
                layout = await self._jobs.run(Lane.ORDINARY, partial(boards.try_balanced, self._chance), for_play=True)
        self._restock()
        return layout

    async def new_puzzle(self, grade: Grade) -> Puzzle:
        wanted = Grade(grade)
        return await self._jobs.run(Lane.ORDINARY, lambda: puzzles.generate(wanted, self._chance))

    async def daily_puzzle(self, day: date) -> Puzzle:
        return await self._jobs.cached(puzzles.daily, day)

    async def puzzle(self, position: Position) -> Puzzle | None:
        """Prove and grade a position from a link."""
        return await self._jobs.cached(puzzles.prove, position)

    def _restock(self) -> None:
        """One shuffle to a job, so that anyone who is waiting gets in between."""
        if len(self._balanced) < BALANCED_STOCK:
            with suppress(Busy):  # A shuffle is already queued, or the engine has stopped.
                self._jobs.worker.submit(Lane.SPARE, self._shuffle_for_stock)

    def _shuffle_for_stock(self) -> None:
        if layout := boards.try_balanced(self._chance):
            self._balanced.append(layout)
        self._restock()


def _level(level: int | Level) -> Level:
    return level if isinstance(level, Level) else LEVELS[level]
