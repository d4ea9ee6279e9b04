"""A bystander's timed match and match against the computer, while one visitor at another address floods the server.

Run `python -m benchmarks.bystander`, with the names of floods to run only those. The limits are on.
"""

import asyncio
import json
import time
from collections.abc import Collection
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from random import Random
from statistics import median, quantiles
from typing import Any

import psutil

from app.rules import Layout
from benchmarks.load import report
from benchmarks.load.archive import archives
from benchmarks.load.floods import LOADS, Flood, Visitor, spectators, together
from benchmarks.load.games import new_script
from benchmarks.load.processes import scratch, watch
from benchmarks.load.report import Figure
from benchmarks.load.wire import Failed, Http

OPEN_FILES = 4096
_CLOCK = {"seconds": 600}
_BETWEEN_MOVES = 0.04
_chance = Random(6)


@dataclass
class Bystander:
    at: Visitor
    moves_ms: list[float] = field(default_factory=list)
    replies_ms: list[float] = field(default_factory=list)
    refusals: int = 0
    clock_error_ms: float = 0

    async def ask(self, method: str, path: str, token: str | None = None, content: object = "") -> Any:
        while True:
            try:
                return await self.at.ask(method, path, token, content)
            except (Failed, OSError, EOFError):
                self.refusals += 1
                await asyncio.sleep(0.1)

    async def timed_match(self) -> tuple[str, list[str], int]:
        made = await self.ask("POST", "/matches", None, {"clock": _CLOCK})
        joined = await self.ask("POST", path := f"/matches/{made['match']['id']}/join")
        return path.removesuffix("/join"), [made["token"], joined["token"]], joined["match"]["version"]

    async def play_a_friend(self) -> None:
        while True:
            path, tokens, version = await self.timed_match()
            with closing(Http(self.at.port)) as http:
                for seat, kind, value in new_script():
                    await asyncio.sleep(2 * _BETWEEN_MOVES * _chance.random())
                    action = {"version": version, "type": kind, "square" if kind == "play" else "layout": value}
                    began = time.perf_counter()
                    await http.send("POST", f"/api/v1{path}/actions", self.at.headers(tokens[seat]), json.dumps(action))
                    status, body = await http.answer()
                    self.moves_ms.append((time.perf_counter() - began) * 1000)
                    if status != 200:
                        self.refusals += 1
                        break
                    version = json.loads(body)["version"]

    async def play_the_computer(self) -> None:
        settings = {"opponent": "computer", "level": 5, "setup": "random", "rounds": 1, "starter": "me"}
        while True:
            made = await self.ask("POST", "/matches", None, settings | {"clock": _CLOCK})
            state, path = made["match"], f"/matches/{made['match']['id']}"
            with closing(Http(self.at.port)) as events:
                await events.get(f"/api/v1{path}/events", self.at.headers(made["token"]))
                while state["status"] == "playing":
                    action = {"version": state["version"], "type": "play", "square": _chance.choice(state["legal"])}
                    began = time.perf_counter()
                    moved = state = await self.ask("POST", f"{path}/actions", made["token"], action)
                    while moved["status"] == "playing" and state["version"] <= moved["version"]:
                        data = (await events.event()).partition(b"data: ")[2]
                        state = json.loads(data) if data else state
                    if state is not moved:
                        self.replies_ms.append((time.perf_counter() - began) * 1000)

    async def analyse(self) -> None:
        while True:
            await self.ask("GET", f"/analysis?layout={Layout.shuffled(_chance)}&moves=c3")
            await asyncio.sleep(1)

    async def live_through(self, seconds: float, flood: Flood) -> None:
        """A third match's clock is left running, and is held against the client's."""
        path, tokens, version = await self.timed_match()
        for made, (seat, kind, value) in enumerate(new_script()[:3]):  # a clock starts once both pawns are placed
            action = {"version": version + made, "type": kind, "square" if kind == "play" else "layout": value}
            before, began = await self.ask("POST", f"{path}/actions", tokens[seat], action), time.perf_counter()
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await together(flood, self.play_a_friend(), self.play_the_computer(), self.analyse())
        charged_ms = before["clocks"]["pink_ms"] - (await self.ask("GET", path))["clocks"]["pink_ms"]
        self.clock_error_ms = abs(charged_ms - (time.perf_counter() - began) * 1000)

    @property
    def p99_ms(self) -> float:
        return quantiles(self.moves_ms, n=100, method="inclusive")[-1]


async def measure(quick: bool, only: Collection[str] = ()) -> list[Figure]:
    seconds, size, addresses = 3 if quick else 10, 2000 if quick else 20_000, count(1)
    loads = {name: load for name, load in LOADS.items() if not only or load.__name__ in only}
    with scratch() as folder:
        [archive] = await archives(folder, size, regulars=size)
        async with watch(archive.path, WATCH_RATE_LIMITS="on") as server:
            server.process.rlimit(psutil.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))

            def visitor() -> Visitor:
                return Visitor(server.port, f"203.0.113.{next(addresses)}")

            pushed: dict[int, list[int]] = {50: [], 500: []}
            for crowd, sizes in pushed.items():
                await (await spectators(visitor(), crowd, sizes))
            quiet, runs = Bystander(visitor()), {name: Bystander(visitor()) for name in loads}
            await quiet.live_through(seconds, asyncio.sleep(0))
            for name, make_ready in loads.items():
                await runs[name].live_through(seconds, await make_ready(visitor()))
                await asyncio.sleep(1)
    figures = []
    for name, run in runs.items():
        reply_ms = median(run.replies_ms or [seconds * 1000])
        figures += [
            Figure(f"{name}: a move", median(run.moves_ms), median(quiet.moves_ms), "quiet", "ms", at_most=3),
            Figure("… p99", run.p99_ms, quiet.p99_ms, "quiet", "ms", at_most=4),
            Figure("… the computer's reply", reply_ms, median(quiet.replies_ms), "quiet", "ms", at_most=2),
        ]
    refusals, moves = sum(run.refusals for run in runs.values()), sum(len(run.moves_ms) for run in runs.values())
    worst_clock_ms = max(run.clock_error_ms for run in runs.values())
    few_mb, many_mb = (sum(sizes) / 1e6 for sizes in pushed.values())
    return [
        *figures,
        Figure("The bystander's refusals", refusals, moves, "moves", ceiling=0),
        Figure("The worst clock error", worst_clock_ms, seconds * 1000, "the run", "ms", ceiling=1000),
        Figure("Pushed as 500 spectators arrive, before compression", many_mb, few_mb, "as 50 do", "MB", at_most=12),
    ]


if __name__ == "__main__":
    parser, names = report.command_line(__doc__), [load.__name__ for load in LOADS.values()]
    parser.add_argument("floods", nargs="*", metavar="FLOOD", help=", ".join(names))
    asked = parser.parse_args()
    if unknown := set(asked.floods).difference(names):
        parser.error(f"no such flood: {', '.join(unknown)}")
    report.run(asked.quick, partial(measure, only=asked.floods))
