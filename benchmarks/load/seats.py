"""A player's end of a match: through the API, through the pages, or at the floor."""

import gzip
import json
import re
import secrets
from collections.abc import Awaitable, Callable
from contextlib import closing
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from websockets.asyncio.client import ClientConnection

from app.web.regions import HAS, PAGE_ID
from benchmarks.load.games import ROUNDS, Move, new_name
from benchmarks.load.wire import JSON, Failed, Headers, Http, open_socket

_IN_STATE = re.compile(rb'"version":(\d+)')
_IN_MARKUP = re.compile(rb'data-version="(\d+)"')
_REGION = re.compile(rb"<!--(?:@([^ >]{8})|=(\d+))-->")
_BROWSER = {
    "User-Agent": "Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0 Safari/537.36",
    "Accept": "*/*",
    "Accept-Encoding": "gzip, deflate, br, zstd",
    "Accept-Language": "en-GB,en;q=0.9",
    "Sec-Fetch-Site": "same-origin",
}
HTMX_FORM = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"}


class Seat(Protocol):
    async def send(self, move: Move, version: int) -> None:
        """Make a move on the state with this version."""

    async def accepted(self, version: int) -> None:
        """Wait for the answer to the move, which must bring this version."""

    async def sees(self, version: int) -> None:
        """Wait until this version is pushed."""

    async def close(self) -> None: ...


@dataclass
class Pair:
    seats: tuple[Seat, Seat]
    version: int


Opener: TypeAlias = Callable[[], Awaitable[Pair]]


def as_browser(token: str) -> Headers:
    return {**_BROWSER, "Cookie": f"watch_player={token}"}


def reached(found: int | None, wanted: int) -> bool:
    """Whether a push is the awaited one. Earlier ones and heartbeats are passed over, and none may be skipped."""
    if found is not None and found > wanted:
        raise Failed(f"Version {found} came instead of {wanted}.")
    return found == wanted


def _version(pattern: re.Pattern[bytes], text: bytes) -> int | None:
    found = pattern.search(text)
    return int(found[1]) if found else None


def _regions_in(markup: bytes, had: list[bytes]) -> list[bytes]:
    return [name or had[int(place)] for name, place in _REGION.findall(markup)]


def _require(version: int, answered: int | None) -> None:
    if answered != version:
        raise Failed(f"The answer to a move did not bring version {version}.")


class _HttpSeat:
    def __init__(self, port: int, match_id: str, token: str) -> None:
        self._http, self._match_id = Http(port), match_id
        self.as_program = {**JSON, "Authorization": f"Bearer {token}"}

    async def send(self, move: Move, version: int) -> None:
        action = {"version": version, "type": move.type, "square" if move.type == "play" else "layout": move.value}
        await self._http.send("POST", f"/api/v1/matches/{self._match_id}/actions", self.as_program, json.dumps(action))

    async def accepted(self, version: int) -> None:
        _require(version, _version(_IN_STATE, await self._http.accepted()))

    async def status(self) -> int:
        """Wait for the answer to the move, whatever it is."""
        return (await self._http.answer())[0]

    async def close(self) -> None:
        self._http.close()


class ApiSeat(_HttpSeat):
    async def listen(self) -> None:
        self._events = Http(self._http.port)
        await self._events.get(f"/api/v1/matches/{self._match_id}/events", self.as_program)

    async def sees(self, version: int) -> None:
        while not reached(_version(_IN_STATE, await self._events.event()), version):
            pass

    async def close(self) -> None:
        self._events.close()
        await super().close()


class PageSeat(_HttpSeat):
    """Sends what a page sends. Only a layout goes through the API, since a page cannot name one in one request."""

    _socket: ClientConnection

    def __init__(self, port: int, match_id: str, token: str) -> None:
        super().__init__(port, match_id, token)
        self._as_browser, self._page_id = as_browser(token), secrets.token_hex(5)
        self._as_htmx = {**self._as_browser, **HTMX_FORM, PAGE_ID: self._page_id}
        self._pushed, self._answered = list[bytes](), list[bytes]()
        self._has = list[bytes]()
        self._own: int | None = None

    async def listen(self) -> None:
        self._socket = await open_socket(self._http.port, f"/m/{self._match_id}/live", self._as_browser)
        await self._socket.send(f"page {self._page_id}")

    async def send(self, move: Move, version: int) -> None:
        if move.type == "layout":
            await super().send(move, version)
        else:
            self._own, form = version + 1, f"version={version}&square={move.value}"
            self._has = list({*self._pushed, *self._answered})
            headers = {**self._as_htmx, HAS: b" ".join(self._has).decode()}
            await self._http.send("POST", f"/m/{self._match_id}/act", headers, form)

    async def accepted(self, version: int) -> None:
        if version != self._own:
            await super().accepted(version)
            return
        markup = gzip.decompress(await self._http.accepted())
        self._answered = _regions_in(markup, self._has)
        _require(version, _version(_IN_MARKUP, markup))

    async def sees(self, version: int) -> None:
        """A page's own move is not pushed to it."""
        while version != self._own and not reached(await self.next_version(), version):
            pass

    async def next_version(self) -> int | None:
        pushed = await self._socket.recv(decode=False)
        self._pushed = _regions_in(pushed, self._pushed) or self._pushed
        return _version(_IN_MARKUP, pushed)

    def require_open(self) -> None:
        if self._socket.close_code is not None:
            raise Failed("The server closed a page's socket.")

    async def close(self) -> None:
        await self._socket.close()
        await super().close()


class FloorSeat(_HttpSeat):
    async def sees(self, version: int) -> None:
        """The floor pushes nothing."""


class AbsentSeat(FloorSeat):
    """A player who sends a move and keeps nothing open."""

    async def listen(self) -> None:
        pass


def at_watch(kind: type[ApiSeat | PageSeat | AbsentSeat], orange_port: int, pink_port: int | None = None) -> Opener:
    """New matches between two new players, who may be on different servers."""

    async def open_pair() -> Pair:
        with closing(Http(orange_port)) as first, closing(Http(pink_port or orange_port)) as second:
            host = await first.post("/api/v1/matches", {"name": new_name(), "rounds": ROUNDS})
            match_id = host["match"]["id"]
            guest = await second.post(f"/api/v1/matches/{match_id}/join", {"name": new_name()})
        seats = kind(first.port, match_id, host["token"]), kind(second.port, match_id, guest["token"])
        for seat in seats:
            await seat.listen()
            await seat.sees(guest["match"]["version"])
        return Pair(seats, guest["match"]["version"])

    return open_pair


def at_floor(port: int) -> Opener:
    async def open_pair() -> Pair:
        match_id, token = secrets.token_hex(8), secrets.token_urlsafe(32)
        return Pair((FloorSeat(port, match_id, token), FloorSeat(port, match_id, token)), 1)

    return open_pair
