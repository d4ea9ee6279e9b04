"""Classes behind one address, with limits on: 32 pupils on their own devices, and 26 at 13 class tablets.

Run `python -m benchmarks.classroom`.
"""

import asyncio
import re
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from random import Random
from statistics import median

from benchmarks.class_reports import measure_reports
from benchmarks.load import report
from benchmarks.load.games import Move
from benchmarks.load.processes import scratch, watch
from benchmarks.load.report import Figure
from benchmarks.load.school import School, ask
from benchmarks.load.seats import HTMX_FORM, PageSeat, as_browser
from benchmarks.load.tablets import TabletLesson
from benchmarks.load.wire import Failed, Http, open_socket

PUPILS, PUPILS_AT_TABLETS, STAGES = 32, 26, 5
_THINK_SECONDS = 0.5
_TOKEN = re.compile(rb"watch_player=([\w-]+)")
_chance = Random(6)


class Lesson:
    def __init__(self, school: School) -> None:
        self.school, self.port = school, school.port
        self.statuses = Counter[int]()
        self.tokens: dict[str, str] = {}
        self.redraws = 0

    async def visit(self, path: str, token: str, form: str | None = None) -> bytes:
        """Returns the head of the answer."""
        with closing(Http(self.port)) as http:
            headers = {**as_browser(token), **(HTMX_FORM if form else {})}
            await http.send("POST" if form else "GET", path, headers, form or "")
            self.statuses[(await http.answer())[0]] += 1
            return http.head

    async def sign_in(self, player_id: str) -> None:
        """Each child gets it wrong twice first."""
        key = self.school.keys[player_id]
        for typed in (key[:-1], key[:-1] + "x", key):
            head = await self.visit("/sign-in", "", f"key={typed}")
        if not (token := _TOKEN.search(head)):
            raise Failed("A pupil could not sign in.")
        self.statuses[401] -= 2
        self.tokens[player_id] = token[1].decode()
        await self.visit(f"/g/{self.school.group_id}", self.tokens[player_id])

    @asynccontextmanager
    async def page_open(self, path: str, token: str) -> AsyncIterator[None]:
        async def read() -> None:
            async for markup in socket:
                self.redraws += "small-boards" in markup if isinstance(markup, str) else 0
            self.statuses[429] += socket.close_code != 1000

        await self.visit(path, token)
        socket = await open_socket(self.port, f"{path}/live", as_browser(token))
        reading = asyncio.create_task(read())
        try:
            yield
        finally:
            await socket.close()
            await reading

    async def play(self, pairing: dict[str, str], latencies: list[float]) -> None:
        seats = {side: PageSeat(self.port, pairing["match"], self.tokens[pairing[side]]) for side in ("orange", "pink")}
        for side, seat in seats.items():
            await self.visit(f"/m/{pairing['match']}", self.tokens[pairing[side]])
            await seat.listen()
        path, token = f"/matches/{pairing['match']}", self.tokens[pairing["orange"]]
        while (state := await ask(self.port, path, token, method="GET"))["to_act"]:
            await asyncio.sleep(_THINK_SECONDS * 2 * _chance.random())
            mover, other = seats[state["to_act"]], seats["pink" if state["to_act"] == "orange" else "orange"]
            began = time.perf_counter()
            await mover.send(Move(0, "play", _chance.choice(state["legal"])), state["version"])
            while (await other.next_version() or 0) <= state["version"]:
                pass
            latencies.append(time.perf_counter() - began)
            self.statuses[await mover.status()] += 1
        await asyncio.gather(*(seat.close() for seat in seats.values()))

    async def stage(self, tournament_id: str, projector: bool) -> list[float]:
        """Those who finish wait on the tournament's page, which the leader has open too."""
        latencies: list[float] = []
        school, page = self.school, f"/t/{tournament_id}"
        async with AsyncExitStack() as pages:

            async def play_then_wait(pairing: dict[str, str]) -> None:
                await self.play(pairing, latencies)
                for side in ("orange", "pink"):
                    await pages.enter_async_context(self.page_open(page, self.tokens[pairing[side]]))

            await pages.enter_async_context(self.page_open(page, school.leader))
            if projector:
                await pages.enter_async_context(self.page_open(f"/g/{school.group_id}/projector", school.leader))
            await asyncio.gather(*map(play_then_wait, await school.start_stage(tournament_id)))
        return latencies


def _refusals(name: str, statuses: Counter[int]) -> Figure:
    refused = sum(count for status, count in statuses.items() if status >= 400)
    return Figure(name, refused, statuses.total(), "requests", ceiling=0)


async def measure(quick: bool) -> list[Figure]:
    stages, seconds = 1 if quick else STAGES, {True: list[float](), False: list[float]()}
    with scratch() as folder:
        async with watch(folder / "watch.db", WATCH_RATE_LIMITS="on") as server:
            lesson = Lesson(await School.of(server.port, PUPILS))
            await asyncio.gather(*map(lesson.sign_in, lesson.school.keys))
            cups = {projector: await lesson.school.swiss(stages) for projector in seconds}
            for _ in range(stages):
                for projector, cup in cups.items():
                    seconds[projector] += await lesson.stage(cup, projector)
            tablets = TabletLesson(await School.of(server.port, PUPILS_AT_TABLETS))
            await tablets.run(stages)
            voting = TabletLesson(await School.of(server.port, PUPILS_AT_TABLETS))
            await voting.vote(PUPILS_AT_TABLETS)
    if not lesson.redraws:
        raise Failed("The projector showed no boards.")
    shown, not_shown = (median(seconds[projector]) * 1000 for projector in (True, False))
    return [
        _refusals(f"Refusals for {PUPILS_AT_TABLETS} pupils at class tablets, with limits on", tablets.statuses),
        _refusals(f"Refusals as {PUPILS_AT_TABLETS} tablets vote, with limits on", voting.statuses),
        Figure(
            f"From the last of {PUPILS_AT_TABLETS} votes to the projector, median",
            median(voting.vote_seconds) * 1000,
            not_shown,
            "a move's way to the opponent",
            "ms",
            at_most=3,
        ),
        Figure("Taps for a pupil to sign in at a class tablet", tablets.taps_to_sign_in, 20, "letters", ceiling=3),
        Figure("Taps for a new pair to start at a table", tablets.taps_to_start, 20, "letters", ceiling=2),
        _refusals(f"Refusals in a class of {PUPILS}, with limits on", lesson.statuses),
        Figure(
            "A move in that class with the projector open, median", shown, not_shown, "without it", "ms", at_most=1.5
        ),
        *await measure_reports(quick),
    ]


if __name__ == "__main__":
    report.main(__doc__, measure)
