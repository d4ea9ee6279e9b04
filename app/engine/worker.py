"""The solver's thread and its bounded queue, and how the event loop asks it for answers."""

import asyncio
import logging
import os
import sys
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from contextlib import suppress
from enum import IntEnum
from functools import cache, partial
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from cachetools import LRUCache

from app.engine import loading
from app.rules import Refusal, phrase

Question = TypeVar("Question", bound=Hashable)
Answer = TypeVar("Answer")

NICENESS = 10
PLAYERS = 30
"""A lane has room for this many players' limits."""
BACKLOG = 4
REST = 10
"""With more than `BACKLOG` ordinary jobs waiting, the thread rests this many times as long as it worked."""
log = logging.getLogger(__name__)


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__("solver_busy", phrase("The computer has a lot to think about. Try again in a moment."))


class Lane(IntEnum):
    """A job runs only when the lanes before its own are empty."""

    URGENT = 0
    ORDINARY = 1
    BEHIND = 2
    """Work to store, which nobody has asked for yet."""
    SPARE = 3


class Account(Hashable, Protocol):
    @property
    def use(self) -> float:
        """The part of one core that it has taken lately."""


class Requester(Protocol):
    """Whose job it is: a player at an address."""

    @property
    def address(self) -> Account: ...

    @property
    def player(self) -> Account: ...

    def charge(self, seconds: float) -> None: ...


class _Anyone:
    """Where nobody keeps accounts, every job is this one requester's, and they run in the order that they came."""

    use = 0.0

    def __init__(self) -> None:
        self.address = self.player = self

    def charge(self, seconds: float) -> None:
        pass


_ANYONE = _Anyone()


class Fairness(NamedTuple):
    """How a server tells the queue whose turn it is."""

    requester: Callable[[], Requester] = lambda: _ANYONE
    """Called by whoever submits a job."""
    slight_use: float = 0.0
    """An address that has used less than this does not wait for the thread's rest."""


class _Job(NamedTuple):
    work: Callable[[], Any]
    requester: Requester
    for_play: bool

    def run(self) -> Any:
        began = time.thread_time()
        try:
            return self.work()
        finally:
            self.requester.charge(time.thread_time() - began)


class Worker:
    """Loads the solver, then runs one job at a time: in each lane, first for whoever has had least of the server.

    Jobs may be submitted from any thread, even before `start`. A lane's limit is for each player.
    """

    def __init__(self, limits: dict[Lane, int], fairness: Fairness) -> None:
        self.fairness = fairness
        self.ready = False
        self.stopped = False
        self._limits = limits
        self._lanes: list[dict[Future[Any], _Job]] = [{} for _ in Lane]
        self._changed = threading.Condition()
        self._thread = threading.Thread(target=self._run, name="solver", daemon=True)

    @property
    def queued(self) -> int:
        """The jobs that someone is waiting for, other than the one that is running."""
        return len(self._lanes[Lane.URGENT]) + len(self._lanes[Lane.ORDINARY])

    def start(self) -> None:
        with self._changed:
            if self._thread.ident is None:
                self._thread.start()

    def stop(self) -> None:
        """Refuse every job that has not begun. The thread ends in its own time."""
        with self._changed:
            self.stopped = True
            self._changed.notify()
            for lane in self._lanes:
                while lane:
                    future, _ = lane.popitem()
                    if future.set_running_or_notify_cancel():
                        future.set_exception(Busy())

    def submit(self, lane: Lane, job: Callable[[], Answer], *, for_play: bool = False) -> Future[Answer]:
        """A job `for_play` holds up a match, so a full lane takes it all the same."""
        future: Future[Answer] = Future()
        requester = self.fairness.requester()
        with self._changed:
            if self.stopped or (not for_play and self._is_full(lane, requester)):
                raise Busy
            self._lanes[lane][future] = _Job(job, requester, for_play)
            self._changed.notify()
        future.add_done_callback(partial(self._withdraw, lane))
        return future

    def _is_full(self, lane: Lane, requester: Requester) -> bool:
        jobs, limit = self._lanes[lane].values(), self._limits[lane]
        if len(jobs) < limit:
            return False
        asked = [job.requester.player for job in jobs if not job.for_play]
        return asked.count(requester.player) >= limit or len(asked) >= limit * PLAYERS

    def _withdraw(self, lane: Lane, future: Future[Any]) -> None:
        """A cancelled job gives up its place at once."""
        with self._changed:
            self._lanes[lane].pop(future, None)

    def _run(self) -> None:
        _lower_priority()
        try:
            loading.load()
            self.ready = True
        except Exception:
            if not self.stopped:
                log.exception("The solver did not load. Each job tries again, and fails if it cannot.")
        while taken := self._take():
            future, job = taken
            began = time.thread_time()
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job.run())
                except Exception as error:
                    future.set_exception(error)
            self._rest(REST * (time.thread_time() - began))

    def _rest(self, seconds: float) -> None:
        """With a backlog, leave most of the time to the event loop, which must also answer all those who asked.

        Low priority is not enough: it does not slow the answers, and does not count for the GIL.
        """
        with self._changed:
            if len(self._lanes[Lane.ORDINARY]) > BACKLOG:
                self._changed.wait_for(self._is_needed, seconds)

    def _is_needed(self) -> bool:
        if self.stopped or self._lanes[Lane.URGENT]:
            return True
        slight = self.fairness.slight_use
        return any(job.requester.address.use < slight for job in self._lanes[Lane.ORDINARY].values())

    def _take(self) -> tuple[Future[Any], _Job] | None:
        with self._changed:
            self._changed.wait_for(lambda: self.stopped or any(self._lanes))
            lane = next(filter(None, self._lanes), None)
            if lane is None:
                return None
            use = cache(lambda account: account.use)  # read once, so that one player's jobs tie and keep their order

            def rank(future: Future[Any]) -> tuple[float, float, bool]:
                job = lane[future]
                return use(job.requester.address), use(job.requester.player), not job.for_play

            future = min(lane, key=rank)
            return future, lane.pop(future)


class Jobs:
    """The worker as the event loop uses it, with a cache of answers."""

    def __init__(self, limits: dict[Lane, int], cache_size: int) -> None:
        self._limits = limits
        self.worker = Worker(limits, Fairness())
        self._cache: LRUCache[Hashable, Any] = LRUCache(max(0, cache_size))
        self._cache_lock = threading.Lock()

    def start(self) -> None:
        if self.worker.stopped:
            self.worker = Worker(self._limits, self.worker.fairness)
        self.worker.start()

    async def run(self, lane: Lane, job: Callable[[], Answer], *, for_play: bool = False) -> Answer:
        return await asyncio.wrap_future(self.worker.submit(lane, job, for_play=for_play))

    async def cached(
        self, work: Callable[[Question], Answer], question: Question, lane: Lane = Lane.ORDINARY
    ) -> Answer:
        key = (work, question)
        with self._cache_lock:
            if key in self._cache:
                return cast(Answer, self._cache[key])
        answer = await self.run(lane, lambda: work(question))
        if self._cache.maxsize:
            with self._cache_lock:
                self._cache[key] = answer
        return answer


def _lower_priority() -> None:
    """Only Linux keeps niceness for each thread. Elsewhere this would slow the whole server."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(NICENESS)
