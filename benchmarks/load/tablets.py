"""A lesson at class tablets, through the pages. It counts the answers, and what the pupils have to tap."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass, field
from functools import partial
from random import Random
from urllib.parse import urlencode

from benchmarks.load.school import School, ask
from benchmarks.load.seats import HTMX_FORM, as_browser
from benchmarks.load.wire import Failed, Headers, Http, open_socket

_COOKIE = re.compile(rb'set-cookie: (\w+)="?([\w.=-]*)', re.IGNORECASE)
_LOCATION = re.compile(rb"location: (\S+)", re.IGNORECASE)
_FORM = {"Content-Type": HTMX_FORM["Content-Type"]}
_ASK_SECONDS = 2
_THINK_SECONDS = 0.5
_QUESTIONS = 7
_chance = Random(6)


@dataclass
class Browser:
    port: int
    statuses: Counter[int]
    cookies: dict[str, str] = field(default_factory=dict)
    path: str = ""
    taps: int = 0

    @property
    def headers(self) -> Headers:
        jar = "; ".join(f"{name}={value}" for name, value in self.cookies.items() if value)
        return {**as_browser(""), "Cookie": jar, "Accept-Encoding": "identity"}

    async def fetch(self, path: str, form: dict[str, str] | None = None, *, htmx: bool = False) -> tuple[str, str]:
        """The address that it ends at, and the page there."""
        with closing(Http(self.port)) as http:
            headers = {**self.headers, **(HTMX_FORM if htmx else _FORM if form is not None else {})}
            await http.send("GET" if form is None else "POST", path, headers, urlencode(form or {}))
            status, body = await http.answer()
            self.cookies |= {name.decode(): value.decode() for name, value in _COOKIE.findall(http.head)}
            onward = _LOCATION.search(http.head)
        self.statuses[status] += 1
        return await self.fetch(onward[1].decode()) if onward else (path, body.decode())

    async def tap(self, path: str, form: dict[str, str] | None = None, taps: int = 1) -> str:
        self.taps += taps
        self.path, page = await self.fetch(path, form)
        return page

    async def keep_asking(self) -> None:
        shown = ""
        while True:
            await asyncio.sleep(_ASK_SECONDS)
            _, shown = await self.fetch(f"/tablet/scene?shown={shown}")

    @asynccontextmanager
    async def following(self, path: str) -> AsyncIterator[None]:
        async def read() -> None:
            async for _ in socket:
                pass
            self.statuses[429] += socket.close_code != 1000

        socket = await open_socket(self.port, f"{path}/live", self.headers)
        reading = asyncio.create_task(read())
        try:
            yield
        finally:
            await socket.close()
            await reading


class TabletLesson:
    def __init__(self, school: School, think_seconds: float = _THINK_SECONDS) -> None:
        self.school, self.statuses, self._think_seconds = school, Counter[int](), think_seconds
        self.all_playing, self._playing = asyncio.Event(), 0
        self.taps_to_sign_in = self.taps_to_start = 0
        self.vote_seconds: list[float] = []
        self._group = f"/groups/{school.group_id}"

    async def run(self, stages: int) -> None:
        school, ids = self.school, list(self.school.keys)
        wall, *tablets = await self._let_in(len(ids) // 2)
        pictures = (await ask(school.port, f"{self._group}/pictures", school.leader, method="GET"))["pictures"]
        async with asyncio.TaskGroup() as group, wall.following(wall.path):
            asking = [group.create_task(each.keep_asking()) for each in (wall, *tablets)]
            pairs = ({each: pictures[each] for each in ids[at : at + 2]} for at in range(0, len(ids), 2))
            await asyncio.gather(*map(self._sign_in, tablets, pairs))
            cup = await school.swiss(stages, boards="tables")
            for _ in range(stages):
                await school.start_stage(cup)
                await asyncio.gather(*map(self._play, tablets))
            for task in asking:
                task.cancel()
        if (await ask(school.port, f"/tournaments/{cup}", school.leader, method="GET"))["status"] != "finished":
            raise Failed("The tournament at the tables did not finish.")

    async def vote(self, voters: int) -> None:
        """Each tablet votes on each puzzle. It times the last vote's way to the projector."""
        wall, *tablets = await self._let_in(voters)
        teacher = Browser(self.school.port, self.statuses, {"watch_player": self.school.leader})
        home = f"/g/{self.school.group_id}"
        async with AsyncExitStack() as pages:
            socket = await open_socket(wall.port, f"{wall.path}/live", wall.headers)
            pages.push_async_callback(socket.close)
            await pages.enter_async_context(teacher.following(f"{home}/remote"))
            for each in tablets:
                await pages.enter_async_context(each.following(f"{home}/vote"))

            async def shows(votes: int) -> None:
                async with asyncio.timeout(10):
                    while f"<strong>{votes} votes" not in str(await socket.recv()):
                        pass

            for _ in range(_QUESTIONS):
                for what in ("code", "puzzle:reach"):
                    page = await teacher.tap(f"{home}/remote/show", {"what": what})
                [version, *_] = re.findall(r'name="version" value="(\d+)', page)
                legal = re.findall(r'legal[^"]*" name="square" value="(..)', page)
                votes = [
                    partial(
                        each.fetch, f"{home}/vote", {"version": version, "square": _chance.choice(legal)}, htmx=True
                    )
                    for each in tablets
                ]
                await asyncio.gather(shows(voters - 1), *(vote() for vote in votes[:-1]))
                await asyncio.sleep(_THINK_SECONDS)
                began, last = time.perf_counter(), asyncio.create_task(votes[-1]())
                await shows(voters)
                self.vote_seconds.append(time.perf_counter() - began)
                await last

    async def _let_in(self, tablets: int) -> list[Browser]:
        """The projector comes first."""
        port, leader = self.school.port, self.school.leader
        code = (await ask(port, self._group, leader, method="GET"))["code"]
        devices = [Browser(port, self.statuses) for _ in range(tablets + 1)]
        for each in devices:
            await each.tap("/tablet")
            await each.tap("/tablet", {"code": code, "projector": "yes" if each is devices[0] else ""})
        await ask(port, "/me/key", leader)
        teacher, path = Browser(port, self.statuses, {"watch_player": leader}), f"/g/{self.school.group_id}/tablets"
        await teacher.tap(path, {"let_in": re.findall(r'name="let_in" value="([^"]+)', await teacher.tap(path))[0]})
        for each in devices:
            await each.tap("/tablet")
        return devices

    async def _sign_in(self, tablet: Browser, pupils: dict[str, list[str]]) -> None:
        """Each child gets it wrong twice first."""
        for player_id, (first, second) in pupils.items():
            path = f"/tablet/pupils/{player_id}"
            for _ in range(2):
                await tablet.tap(path, {"first": second, "second": first})
                self.statuses[401] -= 1
            tablet.taps = 0
            await tablet.tap(path)
            await tablet.tap(path, {"first": first, "second": second}, taps=2)
            if tablet.path.startswith(path):
                raise Failed("A pupil could not sign in.")
            self.taps_to_sign_in = max(self.taps_to_sign_in, tablet.taps)

    async def _play(self, tablet: Browser) -> None:
        [match_id] = re.findall(r'name="match" value="(\w+)', await tablet.tap("/tablet"))
        tablet.taps = 0
        for seat in ("orange", "pink"):
            await tablet.tap("/tablet/ready", {"match": match_id, "seat": seat})
        if tablet.path != f"/m/{match_id}":
            raise Failed("A pair did not reach their board.")
        self.taps_to_start = max(self.taps_to_start, tablet.taps)
        path, token = f"/matches/{match_id}", tablet.cookies["watch_tablet"]
        async with tablet.following(tablet.path):
            self._playing += 1
            if self._playing == len(self.school.keys) // 2:
                self.all_playing.set()
            while (state := await ask(tablet.port, path, token, method="GET"))["to_act"]:
                await asyncio.sleep(self._think_seconds * 2 * _chance.random())
                move = {"version": state["version"], "square": _chance.choice(state["legal"])}
                await tablet.fetch(f"{tablet.path}/act", move, htmx=True)
