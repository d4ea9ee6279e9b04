"""The load: 100 matches at once, with every move checked in its answer and in both seats' pushes."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from random import Random
from statistics import median, quantiles
from typing import TypeVar

import psutil

from benchmarks.load.games import MOVES, Move, new_script
from benchmarks.load.processes import cpu_seconds
from benchmarks.load.seats import FloorSeat, Opener, Pair

MATCHES = 100
RATE = 200
"""Moves a second, over all the matches, when latency is measured."""
_RUN_SECONDS = 120
_chance = Random(2)
T = TypeVar("T")


@dataclass(frozen=True)
class Run:
    latencies: list[float]
    """For each move, the seconds from sending it to the opponent having it."""
    seconds: float
    client_seconds: float
    used_seconds: list[float]
    """The CPU time of each metered process."""

    @property
    def rate(self) -> float:
        return len(self.latencies) / self.seconds

    @property
    def client_share(self) -> float:
        return self.client_seconds / self.seconds

    def cpu_ms(self, which: slice = slice(None)) -> float:
        """For a move, in all the metered processes or some of them."""
        return sum(self.used_seconds[which]) / len(self.latencies) * 1000

    @property
    def median_ms(self) -> float:
        return median(self.latencies) * 1000

    @property
    def p99_ms(self) -> float:
        return quantiles(self.latencies, n=100, method="inclusive")[98] * 1000


class Matches:
    def __init__(self, pairs: Sequence[Pair]) -> None:
        self._games = [(pair, new_script()) for pair in pairs]
        self._played = 0

    async def play(
        self,
        moves: int,
        rate: float | None = None,
        metered: Sequence[psutil.Process] = (),
        latencies: list[float] | None = None,
    ) -> Run:
        """The next `moves` of every match: at `rate` a second in all, or each as soon as the last is delivered."""
        latencies = [] if latencies is None else latencies
        interval = len(self._games) / rate if rate else 0

        async def play_one(pair: Pair, script: Sequence[Move]) -> None:
            for number, move in enumerate(script):
                if interval:  # at a random moment of its own interval, so that moves sometimes collide
                    await asyncio.sleep(began + (number + _chance.random()) * interval - time.perf_counter())
                latencies.append(await _make(pair, move))

        before = [cpu_seconds(process) for process in metered]
        began, client_began = time.perf_counter(), time.process_time()
        async with asyncio.timeout(_RUN_SECONDS), asyncio.TaskGroup() as group:
            for pair, script in self._games:
                group.create_task(play_one(pair, script[self._played : self._played + moves]))
        seconds, client_seconds = time.perf_counter() - began, time.process_time() - client_began
        self._played += moves
        used = [cpu_seconds(process) - earlier for process, earlier in zip(metered, before, strict=True)]
        return Run(latencies, seconds, client_seconds, used)


async def _make(pair: Pair, move: Move) -> float:
    mover, opponent = pair.seats[move.seat], pair.seats[1 - move.seat]
    began = time.perf_counter()
    await mover.send(move, pair.version)
    pair.version += 1
    await opponent.sees(pair.version)
    delivered = time.perf_counter()
    await mover.accepted(pair.version)
    if isinstance(mover, FloorSeat):  # it has no opponent, so its answer is what is timed
        delivered = time.perf_counter()
    await mover.sees(pair.version)
    return delivered - began


@asynccontextmanager
async def under_way(opener: Opener, matches: int = MATCHES) -> AsyncIterator[Matches]:
    pairs: list[Pair] = []
    async with asyncio.timeout(_RUN_SECONDS):
        while left := matches - len(pairs):
            pairs += await asyncio.gather(*(opener() for _ in range(min(left, MATCHES))))
    try:
        yield Matches(pairs)
    finally:
        await asyncio.gather(*(seat.close() for pair in pairs for seat in pair.seats))


async def flat_out(opener: Opener, *metered: psutil.Process, moves: int = MOVES) -> Run:
    """Whole matches, as fast as the server takes them. Making them and connecting are not timed."""
    async with under_way(opener) as matches:
        return await matches.play(moves, metered=metered)


@asynccontextmanager
async def half_played(opener: Opener) -> AsyncIterator[Matches]:
    """For a short paced run, which would otherwise see only first rounds."""
    async with under_way(opener) as matches:
        await matches.play(MOVES // 3)
        yield matches


async def paced(opener: Opener, moves: int, *metered: psutil.Process) -> Run:
    async with half_played(opener) as matches:
        return await matches.play(moves, RATE, metered)


async def interleaved(cases: Mapping[str, Callable[[], Awaitable[T]]], runs: int) -> dict[str, list[T]]:
    """Each case in turn, `runs` times over, so that a slow spell of the machine falls on all alike."""
    results: dict[str, list[T]] = {name: [] for name in cases}
    for _ in range(runs):
        for name, case in cases.items():
            results[name].append(await case())
    return results
