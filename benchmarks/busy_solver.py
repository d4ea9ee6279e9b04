"""A move between two people while analysis requests fill the solver's queue, beside one on a quiet server.

Run `python -m benchmarks.busy_solver`.
"""

import asyncio
from collections import Counter
from contextlib import closing
from functools import partial
from random import Random
from statistics import median

from app.rules import Layout
from benchmarks.load import report
from benchmarks.load.driver import RATE, Run, half_played, interleaved, paced
from benchmarks.load.processes import scratch, watch
from benchmarks.load.report import Figure
from benchmarks.load.seats import ApiSeat, at_watch
from benchmarks.load.wire import Failed, Http

ASKERS = 48
"""Half as many again as the queue holds."""
MOST_QUESTIONS = 10_000
RETRY_SECONDS = 0.1
_chance = Random(3)


async def ask(port: int, statuses: Counter[int]) -> None:
    """Ask for one new empty board after another: the dearest analysis, and never in the cache."""
    with closing(Http(port)) as http:
        for _ in range(MOST_QUESTIONS):
            await http.send("GET", f"/api/v1/analysis?layout={Layout.shuffled(_chance)}", {})
            status, _body = await http.answer()
            statuses[status] += 1
            if status != 200:
                await asyncio.sleep(RETRY_SECONDS * 2 * _chance.random())


async def flooded(port: int, moves: int) -> Run:
    statuses = Counter[int]()
    async with half_played(at_watch(ApiSeat, port)) as matches, asyncio.TaskGroup() as group:
        askers = [group.create_task(ask(port, statuses)) for _ in range(ASKERS)]
        await asyncio.sleep(0.2)
        statuses.clear()
        run = await matches.play(moves, RATE)
        for asker in askers:
            asker.cancel()
    if set(statuses) != {200, 429}:
        raise Failed(f"A full queue both answers and refuses, but the statuses were {dict(statuses)}.")
    return run


async def measure(quick: bool) -> list[Figure]:
    moves = 4 if quick else 8
    with scratch() as folder:
        async with watch(folder / "watch.db") as ours:
            cases = {
                "quiet": partial(paced, at_watch(ApiSeat, ours.port), moves),
                "busy": partial(flooded, ours.port, moves),
            }
            runs = await interleaved(cases, 1 if quick else 5)
    middle = {name: median(run.median_ms for run in each) for name, each in runs.items()}
    p99 = {name: median(run.p99_ms for run in each) for name, each in runs.items()}
    return [
        Figure("A move with the solver's queue full, median", middle["busy"], middle["quiet"], "quiet", "ms"),
        Figure("A move with the solver's queue full, p99", p99["busy"], p99["quiet"], "quiet", "ms", at_most=3),
    ]


if __name__ == "__main__":
    report.main(__doc__, measure)
