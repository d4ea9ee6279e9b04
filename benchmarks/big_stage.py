"""Other people's moves while a Swiss stage of 500 is paired and its boards are opened, beside a quiet server.

Run `python -m benchmarks.big_stage`.
"""

import asyncio
import time
from statistics import median, quantiles

from benchmarks.load import report
from benchmarks.load.driver import half_played
from benchmarks.load.games import MOVES
from benchmarks.load.processes import scratch, watch
from benchmarks.load.report import Figure
from benchmarks.load.school import School
from benchmarks.load.seats import ApiSeat, at_watch

_RATE = 100
_QUIET_MOVES = 5


async def timed_stage(school: School, tournament_id: str) -> float:
    began = time.perf_counter()
    await school.start_stage(tournament_id)
    return time.perf_counter() - began


async def measure(quick: bool) -> list[Figure]:
    size = 100 if quick else 500
    quiet, busy, alone, loaded = list[float](), list[float](), list[float](), list[float]()
    with scratch() as folder:
        async with watch(folder / "watch.db") as server:
            school = await School.of(server.port, size)
            for _ in range(1 if quick else 3):
                alone.append(await timed_stage(school, await school.swiss(1)))
                cup = await school.swiss(1)
                async with half_played(at_watch(ApiSeat, server.port)) as matches:
                    quiet += (await matches.play(_QUIET_MOVES, _RATE)).latencies
                    pairing = asyncio.create_task(timed_stage(school, cup))
                    for _ in range(MOVES - MOVES // 3 - _QUIET_MOVES):
                        latencies = (await matches.play(1, _RATE)).latencies
                        if pairing.done() and busy:  # that second was partly quiet
                            break
                        busy += latencies
                    loaded.append(await pairing)
    what = f"A move while a stage of {size} is paired"
    tails = (quantiles(each, n=100)[98] * 1000 for each in (busy, quiet))
    return [
        Figure(f"{what}, median", median(busy) * 1000, median(quiet) * 1000, "quiet", "ms", at_most=2),
        Figure(f"{what}, p99", next(tails), next(tails), "quiet", "ms"),
        Figure("Pairing that stage and opening its boards", median(loaded), median(alone), "with no moves", "s"),
    ]


if __name__ == "__main__":
    report.main(__doc__, measure)
