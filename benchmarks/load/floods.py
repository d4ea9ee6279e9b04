"""What one visitor can ask of a server. Each load is made ready, and then runs until it is cancelled or ends."""

import asyncio
import json
import re
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import AsyncExitStack, closing, suppress
from dataclasses import dataclass
from random import Random
from typing import Any, TypeAlias

from websockets.asyncio.client import ClientConnection

from app.rules import Layout
from benchmarks.load.archive import REGULAR
from benchmarks.load.games import ROUNDS, new_script
from benchmarks.load.seats import HTMX_FORM, as_browser
from benchmarks.load.wire import HOST, JSON, Headers, Http, open_socket

Flood: TypeAlias = Coroutine[None, None, object]
IDLE_CONNECTIONS = 4200
BOT_MATCHES = 100
_chance = Random(5)


@dataclass(frozen=True)
class Visitor:
    """The server takes the address from the header, since loopback is a trusted proxy."""

    port: int
    address: str

    def headers(self, token: str | None = None) -> Headers:
        return {**JSON, "X-Forwarded-For": self.address} | ({"Authorization": f"Bearer {token}"} if token else {})

    async def ask(self, method: str, path: str, token: str | None = None, content: object = "") -> Any:
        with closing(Http(self.port)) as http:
            body = content if isinstance(content, str) else json.dumps(content)
            await http.send(method, f"/api/v1{path}", self.headers(token), body)
            return json.loads(await http.accepted() or "null")

    async def loop(self, connections: int, request: Callable[[], tuple[str, str, Headers, str]]) -> None:
        """It takes no notice of refusals."""

        async def one() -> None:
            with closing(Http(self.port)) as http:
                while True:
                    method, path, headers, body = request()
                    await http.send(method, path, {**headers, "X-Forwarded-For": self.address}, body)
                    await http.answer()

        await together(*(one() for _ in range(connections)))


async def together(*floods: Flood) -> None:
    async with asyncio.TaskGroup() as group:
        for flood in floods:
            group.create_task(flood)


async def long_lists(visitor: Visitor) -> Flood:
    moves = [move for _ in range(5) for move in new_script()]
    record = " ".join(f"\nLayout: {move.value}\nMoves:" if move.type == "layout" else move.value for move in moves)
    token = None
    for _ in range(20):
        token = (await visitor.ask("POST", "/records", token, record))["token"]
    return visitor.loop(32, lambda: ("GET", "/api/v1/matches", visitor.headers(token), ""))


async def abandoned_zips(visitor: Visitor) -> Flood:
    async def hang_up() -> None:
        with closing(Http(visitor.port)) as http:
            await http.send("GET", "/api/v1/records", visitor.headers(REGULAR))
            await asyncio.sleep(1)

    return together(*(hang_up() for _ in range(20)))


async def long_zip(visitor: Visitor) -> Flood:
    async def download() -> None:
        with closing(Http(visitor.port)) as http:
            await http.get("/api/v1/records", visitor.headers(REGULAR))
            await http.drain()

    return download()


async def balanced_boards(visitor: Visitor) -> Flood:
    settings = {"opponent": "local", "setup": "balanced", "rounds": 20}

    async def resign_all(token: str) -> None:
        with closing(Http(visitor.port)) as http:
            await http.send("POST", "/api/v1/matches", visitor.headers(token), json.dumps(settings))
            state = json.loads((await http.answer())[1]).get("match")
            while state and state["status"] == "playing":
                action = json.dumps({"type": "resign_round", "version": state["version"]})
                await http.send("POST", f"/api/v1/matches/{state['id']}/actions", visitor.headers(token), action)
                status, body = await http.answer()
                state = json.loads(body) if status == 200 else state

    tokens = [(await visitor.ask("POST", "/matches"))["token"] for _ in range(10)]
    return together(*(resign_all(token) for token in tokens * 25))


async def bots(visitor: Visitor) -> Flood:
    """Each move is sent as soon as the last is answered, and a match that ends is followed by another."""
    tokens = [(await visitor.ask("POST", "/matches"))["token"] for _ in range(2)]

    async def new_match() -> Any:
        made = await visitor.ask("POST", "/matches", tokens[0], {"rounds": ROUNDS})
        return (await visitor.ask("POST", f"/matches/{made['match']['id']}/join", tokens[1]))["match"]

    async def play(state: Any) -> None:
        while True:
            with closing(Http(visitor.port)) as http:
                for version, (seat, kind, value) in enumerate(new_script(), state["version"]):
                    action = {"version": version, "type": kind, "square" if kind == "play" else "layout": value}
                    path = f"/api/v1/matches/{state['id']}/actions"
                    await http.send("POST", path, visitor.headers(tokens[seat]), json.dumps(action))
                    await http.accepted()
            state = await new_match()

    return together(*[play(await new_match()) for _ in range(BOT_MATCHES)])


async def hard_puzzles(visitor: Visitor) -> Flood:
    return visitor.loop(34, lambda: ("GET", "/puzzles/next?grade=hard", {}, ""))


async def nonsense_records(visitor: Visitor) -> Flood:
    return visitor.loop(8, lambda: ("POST", "/api/v1/records", {}, "1/" * 32_700))


async def held_keys(visitor: Visitor) -> Flood:
    tokens = [(await visitor.ask("POST", "/matches"))["token"] for _ in range(2)]

    def request() -> tuple[str, str, Headers, str]:
        return "GET", f"/analysis?layout={Layout.shuffled(_chance)}", as_browser(_chance.choice(tokens)), ""

    return visitor.loop(12, request)


async def refused_rematches(visitor: Visitor) -> Flood:
    made = await visitor.ask("POST", "/matches")
    path, action = f"/api/v1/matches/{made['match']['id']}/actions", '{"type": "offer_rematch", "version": 0}'
    return visitor.loop(8, lambda: ("POST", path, visitor.headers(made["token"]), action))


async def puzzles_as_newcomers(visitor: Visitor) -> Flood:
    with closing(Http(visitor.port)) as http:
        page = (await http.get("/puzzles")).decode()
    path, square = re.findall(r'hx-post="(/puzzles/\w+)"', page)[0], re.findall(r'legal[^>]*value="(\w\d)"', page)[0]

    def request() -> tuple[str, str, Headers, str]:
        cookie = _chance.choice([{}, {"Cookie": f"watch_next={secrets.token_urlsafe()}"}])
        return "POST", path, HTMX_FORM | cookie, f"square={square}"

    return visitor.loop(8, request)


async def spectators(visitor: Visitor, count: int = 500, pushed: list[int] | None = None) -> Flood:
    """They arrive one after another. The size of each push goes into `pushed`."""
    made = await visitor.ask("POST", "/matches", None, {"opponent": "local", "setup": "random"})
    sizes = [] if pushed is None else pushed

    async def listen(socket: ClientConnection) -> None:
        async for message in socket:
            sizes.append(len(message))

    async def arrive() -> None:
        async with AsyncExitStack() as stack:
            for _ in range(count):
                socket = await open_socket(visitor.port, f"/m/{made['match']['id']}/live", visitor.headers())
                stack.push_async_callback(socket.close)
                sizes.append(len(await socket.recv()))
                stack.callback(asyncio.create_task(listen(socket)).cancel)
            await asyncio.sleep(count / 20 + 1)  # by when all have been told how many they are

    return arrive()


async def idle_connections(visitor: Visitor) -> Flood:
    async def hold() -> None:
        with suppress(OSError):
            reader, writer = await asyncio.open_connection(HOST, visitor.port, local_addr=("127.0.0.2", 0))
            with closing(writer):
                await reader.read()

    return together(*(hold() for _ in range(IDLE_CONNECTIONS)))


async def forgetting(visitor: Visitor) -> Flood:
    return visitor.ask("DELETE", "/me", REGULAR)


LOADS: dict[str, Callable[[Visitor], Awaitable[Flood]]] = {
    "Lists of 20-round matches, on 32 connections": long_lists,
    "A zip of 20,000 matches": long_zip,  # first, since the next uses up the player's downloads
    "20 zips, abandoned": abandoned_zips,
    "250 balanced matches, resigned round after round": balanced_boards,
    "Bots that move flat out, in 100 matches": bots,
    "Hard puzzles, on 34 connections": hard_puzzles,
    "64 KB of nonsense as a record, on 8 connections": nonsense_records,
    "500 spectators arriving": spectators,
    "Two pupils holding Enter on the analysis board": held_keys,
    "A refused rematch, repeated": refused_rematches,
    "Puzzles tried by newcomers": puzzles_as_newcomers,
    "4,200 idle connections, with 4,096 files": idle_connections,
    "Forgetting a player of 20,000 matches": forgetting,
}
