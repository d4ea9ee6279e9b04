"""The solver as a server uses it: off the event loop, behind a bounded queue and a bounded cache."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import suppress
from datetime import date
from random import Random
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from app.engine import boards, puzzles, solver
from app.engine.analysis import Analysis
from app.engine.levels import LEVELS
from app.engine.puzzles import Grade, Puzzle
from app.engine.review import RoundReview, review_round
from app.engine.worker import Busy, Lane, Worker
from app.rules import Illegal, Layout, Position, Square, phrase

Question = TypeVar("Question", bound=Hashable)
Answer = TypeVar("Answer")

BALANCED_STOCK = 4


class Engine:
    """Any call that needs the solver waits for it to load, and raises `Busy` if its lane of the queue is full."""

    def __init__(
        self, *, queue_size: int = 32, urgent_size: int = 4096, cache_size: int = 2048, chance: Random | None = None
    ) -> None:
        self._limits = {Lane.URGENT: urgent_size, Lane.ORDINARY: queue_size, Lane.SPARE: 1}
        self._worker = Worker(self._limits)
        self._chance = chance or Random()
        self._cache: LRUCache[Hashable, Any] = LRUCache(max(0, cache_size))
        self._cache_lock = threading.Lock()
        self._balanced: deque[Layout] = deque(maxlen=BALANCED_STOCK)

    def start(self) -> None:
        """Begin to load the solver in the background. Calls made before this wait in the queue."""
        if self._worker.stopped:
            self._worker = Worker(self._limits)
        self._worker.start()

    def stop(self) -> None:
        """Calls that are waiting, and later ones that need the solver, raise `Busy`."""
        self._worker.stop()

    @property
    def ready(self) -> bool:
        return self._worker.ready and not self._worker.stopped

    @property
    def queued(self) -> int:
        return self._worker.queued

    async def analyse(self, position: Position, *, urgent: bool = False) -> Analysis:
        return await self._cached(solver.analyse, position, Lane.URGENT if urgent else Lane.ORDINARY)

    async def line(self, position: Position) -> tuple[Square, ...]:
        """Best play by both, from here to the end of the round."""
        return await self._cached(solver.line, position)

    async def review(self, position: Position) -> RoundReview:
        return await self._cached(review_round, position)

    async def choose(self, position: Position, level: int) -> Square:
        """The computer's placement or move."""
        if position.ending:
            raise Illegal("round_over", phrase("The round is already over."))
        player = LEVELS[level]
        if not player.needs_solver:
            return player.choose(position, self._chance)
        return await self._run(Lane.URGENT, lambda: player.choose(position, self._chance))

    async def lay(self, level: int) -> Layout:
        """The computer's board when it is the setter."""
        shuffles = LEVELS[level].shuffles
        if shuffles == 1:
            return Layout.shuffled(self._chance)
        return await self._run(Lane.URGENT, lambda: boards.best_for_setter(shuffles, self._chance))

    async def balanced_layout(self) -> Layout:
        """Comes from a stock, which is first filled when a server is first asked for one."""
        try:
            layout = self._balanced.popleft()
        except IndexError:
            layout = await self._run(Lane.URGENT, lambda: boards.balanced(self._chance))
        self._restock()
        return layout

    async def new_puzzle(self, grade: Grade) -> Puzzle:
        wanted = Grade(grade)
        return await self._run(Lane.ORDINARY, lambda: puzzles.generate(wanted, self._chance))

    async def daily_puzzle(self, day: date) -> Puzzle:
        return await self._cached(puzzles.daily, day)

    async def puzzle(self, position: Position) -> Puzzle | None:
        """Prove and grade a position from a link."""
        return await self._cached(puzzles.prove, position)

    async def _run(self, lane: Lane, job: Callable[[], Answer]) -> Answer:
        return await asyncio.wrap_future(self._worker.submit(lane, job))

    async def _cached(
        self, work: Callable[[Question], Answer], question: Question, lane: Lane = Lane.ORDINARY
    ) -> Answer:
        key = (work, question)
        with self._cache_lock:
            if key in self._cache:
                return cast(Answer, self._cache[key])
        answer = await self._run(lane, lambda: work(question))
        if self._cache.maxsize:
            with self._cache_lock:
                self._cache[key] = answer
        return answer

    def _restock(self) -> None:
        """One shuffle to a job, so that anyone who is waiting gets in between."""
        if len(self._balanced) < BALANCED_STOCK:
            with suppress(Busy):  # A shuffle is already queued, or the engine has stopped.
                self._worker.submit(Lane.SPARE, self._shuffle_for_stock)

    def _shuffle_for_stock(self) -> None:
        if layout := boards.try_balanced(self._chance):
            self._balanced.append(layout)
        self._restock()
