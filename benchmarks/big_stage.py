"""How long a Swiss stage of 500 takes to start, and what that does to other people's moves.

A stage is timed from the leader's request to its answer, which comes when the last board is open. The baseline is as
many matches made through the API on the same server: one after another on one connection, each made by a player who
exists already and joined by another. Nobody else moves during either, or in the seconds before the stage.

Run `python -m benchmarks.big_stage`.
"""

import asyncio
import json
import time
from contextlib import closing
from statistics import median, quantiles

from benchmarks.load import report
from benchmarks.load.driver import Matches, half_played
from benchmarks.load.games import MOVES
from benchmarks.load.processes import scratch, watch
from benchmarks.load.report import Figure
from benchmarks.load.school import School, ask
from benchmarks.load.seats import ApiSeat, at_watch
from benchmarks.load.wire import JSON, Failed, Http

_RATE = 100
_QUIET_MOVES = 5
_LULL_SECONDS = 5
_MOVES_LEFT = MOVES - MOVES // 3 - _QUIET_MOVES


async def timed_stage(school: School, tournament_id: str) -> float:
    began = time.perf_counter()
    pairings = await school.start_stage(tournament_id)
    seconds = time.perf_counter() - began
    if sum(bool(each["match"]) for each in pairings) != len(school.keys) // 2:
        raise Failed("The stage was answered before all its boards were open.")
    return seconds


async def timed_one_by_one(port: int, tokens: list[str]) -> float:
    began = time.perf_counter()
    with closing(Http(port)) as http:
        for host, guest in zip(tokens[::2], tokens[1::2], strict=True):
            await http.send("POST", "/api/v1/matches", {**JSON, "Authorization": f"Bearer {host}"})
            path = f"/api/v1/matches/{json.loads(await http.accepted())['match']['id']}/join"
            await http.send("POST", path, {**JSON, "Authorization": f"Bearer {guest}"})
            await http.accepted()
    return time.perf_counter() - began


async def timed_among_moves(school: School, tournament_id: str, matches: Matches) -> tuple[float, list[float]]:
    """Also the latencies of the moves that were made before the stage had started."""
    latencies: list[float] = []

    async def start() -> tuple[float, list[float]]:
        return await timed_stage(school, tournament_id), latencies.copy()

    starting = asyncio.create_task(start())
    for _ in range(_MOVES_LEFT):
        if not starting.done():
            await matches.play(1, _RATE, latencies=latencies)
    return await starting


async def measure(quick: bool) -> list[Figure]:
    size = 100 if quick else 500
    quiet, busy, alone, loaded, one_by_one = (list[float]() for _ in range(5))
    with scratch() as folder:
        async with watch(folder / "watch.db") as server:
            school = await School.of(server.port, size)
            tokens = [(await ask(server.port, "/matches", None))["token"] for _ in range(size)]
            for _ in range(1 if quick else 3):
                one_by_one.append(await timed_one_by_one(server.port, tokens))
                first, cup = await school.swiss(1), await school.swiss(1)
                await asyncio.sleep(0 if quick else _LULL_SECONDS)
                alone.append(await timed_stage(school, first))
                async with half_played(at_watch(ApiSeat, server.port)) as matches:
                    quiet += (await matches.play(_QUIET_MOVES, _RATE)).latencies
                    seconds, latencies = await timed_among_moves(school, cup, matches)
                    loaded.append(seconds)
                    busy += latencies
    stage, move = f"A Swiss stage of {size}, from the press to the last board", "A move meanwhile"
    tails = (quantiles(each, n=100, method="inclusive")[98] * 1000 for each in (busy, quiet))
    return [
        Figure(stage, median(alone), median(one_by_one), f"{size // 2} matches made one by one", "s", at_most=2),
        Figure(f"The same, among {_RATE} moves a second", median(loaded), median(alone), "with no moves", "s"),
        Figure(f"{move}, median", median(busy) * 1000, median(quiet) * 1000, "quiet", "ms", at_most=2),
        Figure(f"{move}, p99", next(tails), next(tails), "quiet", "ms"),
    ]


if __name__ == "__main__":
    report.main(__doc__, measure)
