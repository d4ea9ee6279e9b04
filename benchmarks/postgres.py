"""Moves through the API on PostgreSQL, with one server and with two, beside one server on SQLite.

Run `python -m benchmarks.postgres`. With two servers, the two seats of every match are on different ones.
"""

from collections.abc import Callable
from functools import partial
from statistics import median
from typing import NamedTuple

import psutil

from benchmarks.load import report
from benchmarks.load.cluster import cluster
from benchmarks.load.driver import RATE, Run, interleaved, under_way
from benchmarks.load.games import MOVES
from benchmarks.load.processes import SECOND_SERVER_CORE, Server, scratch, watch
from benchmarks.load.report import Figure
from benchmarks.load.seats import ApiSeat, at_watch

_SERVERS, _DATABASE = slice(None, -1), slice(-1, None)


class Runs(NamedTuple):
    flat_out: Run
    paced: Run


async def play(servers: list[Server], database: psutil.Process, moves: int) -> Runs:
    metered = [*(server.process for server in servers), database]
    async with under_way(at_watch(ApiSeat, servers[0].port, servers[-1].port)) as matches:
        return Runs(await matches.play(moves, metered=metered), await matches.play(moves // 5, RATE, metered))


def figures(name: str, runs: list[Runs], on_sqlite: list[Runs]) -> list[Figure]:
    def compare(what: str, unit: str, read: Callable[[Runs], float]) -> Figure:
        return Figure(f"{name}: {what}", median(map(read, runs)), median(map(read, on_sqlite)), "SQLite", unit)

    def database_share(what: str, read: Callable[[Runs], Run]) -> Figure:
        database, servers = (median(read(each).cpu_ms(part) for each in runs) for part in (_DATABASE, _SERVERS))
        return Figure(f"{name}: {what}", database, servers, "server CPU", "ms")

    return [
        compare("moves a second", "", lambda each: each.flat_out.rate),
        compare("server CPU for a move", "ms", lambda each: each.flat_out.cpu_ms(_SERVERS)),
        database_share("database CPU for a move", lambda each: each.flat_out),
        database_share(f"database CPU for a move, at {RATE} a second", lambda each: each.paced),
        compare("to the opponent, median", "ms", lambda each: each.paced.median_ms),
        compare("to the opponent, p99", "ms", lambda each: each.paced.p99_ms),
    ]


async def measure(quick: bool) -> list[Figure]:
    moves = MOVES // 4 if quick else MOVES // 2
    with scratch() as folder, cluster() as postgres:
        shared = postgres.new_database("shared")
        async with (
            watch(folder / "watch.db") as on_sqlite,
            watch(postgres.new_database("alone")) as alone,
            watch(shared) as first,
            watch(shared, SECOND_SERVER_CORE) as second,
        ):
            setups = {"SQLite": [on_sqlite], "One server": [alone], "Two servers": [first, second]}
            cases = {name: partial(play, servers, postgres.process, moves) for name, servers in setups.items()}
            runs = await interleaved(cases, 1 if quick else 3)
    baseline = runs.pop("SQLite")
    whole, split = (median(run.flat_out.cpu_ms(_SERVERS) for run in each) for each in runs.values())
    return [
        Figure("Server CPU for a move split over two servers", split, whole, "one server", "ms", at_most=1.7),
        *(figure for name, each in runs.items() for figure in figures(name, each, baseline)),
    ]


if __name__ == "__main__":
    report.main(__doc__, measure)
