"""One match in this process: its cached state, and who is looking at it."""

import asyncio
import itertools
import time
from typing import NamedTuple

from app.matches.table import Table
from app.rules import Seat

_stamps = itertools.count(1)


class Presence(NamedTuple):
    orange: bool = False
    pink: bool = False
    watching: int = 0

    def here(self, seat: Seat) -> bool:
        return self.orange if seat is Seat.ORANGE else self.pink


class Remark(NamedTuple):
    """Something said at the table and never stored: a reaction, or a visitor asking for a seat back."""

    id: str
    seat: Seat
    name: str
    seconds: int
    """How long it shows."""


class Watcher:
    """An open page or stream. It is told only that something changed, and then sends the whole state."""

    __slots__ = ("_waiter", "behind", "closed", "player_id")

    def __init__(self, player_id: str | None) -> None:
        self.player_id = player_id
        self.behind = True
        self.closed = False
        self._waiter: asyncio.Future[None] | None = None

    async def changed(self, seconds: float) -> bool:
        """Wait for a change, or return False after `seconds` or on closing."""
        if not self.behind and not self.closed:
            loop = asyncio.get_running_loop()
            self._waiter = loop.create_future()
            timer = loop.call_later(seconds, self._release)
            try:
                await self._waiter
            finally:
                timer.cancel()
        behind, self.behind = self.behind, False
        return behind and not self.closed

    def wake(self) -> None:
        self.behind = True
        self._release()

    def close(self) -> None:
        self.closed = True
        self._release()

    def _release(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)


class Room:
    __slots__ = ("elsewhere", "id", "lock", "remark", "stamp", "table", "users", "watchers")

    def __init__(self, match_id: str) -> None:
        self.id = match_id
        self.table: Table | None = None
        self.lock = asyncio.Lock()
        self.users = 0
        """How many tasks hold the room. It may be dropped only when none does."""
        self.watchers: set[Watcher] = set()
        self.elsewhere: dict[str, tuple[Presence, float]] = {}
        """What each other server last said of its own watchers, and when."""
        self.remark: Remark | None = None
        self.stamp = next(_stamps)
        """Changes whenever anything in the room does, and is never used twice."""

    def show(self, table: Table) -> None:
        if table != self.table:
            self.table = table
            self.touch()

    def touch(self) -> None:
        self.stamp = next(_stamps)
        for watcher in self.watchers:
            watcher.wake()

    def presence_here(self) -> Presence:
        seats = [self.table.seat_of(watcher.player_id) for watcher in self.watchers] if self.table else []
        return Presence(Seat.ORANGE in seats, Seat.PINK in seats, seats.count(None))

    def presence(self) -> Presence:
        orange, pink, watching = self.presence_here()
        for other, _ in self.elsewhere.values():
            orange, pink, watching = orange or other.orange, pink or other.pink, watching + other.watching
        return Presence(orange, pink, watching)

    def hear_from(self, server: str, presence: Presence) -> None:
        before = self.presence()
        self.elsewhere[server] = (presence, time.monotonic())
        if self.presence() != before:
            self.touch()

    def forget_silent_servers(self, seconds: float) -> None:
        oldest = time.monotonic() - seconds
        heard = {server: said for server, said in self.elsewhere.items() if said[1] >= oldest}
        if len(heard) < len(self.elsewhere):
            self.elsewhere = heard
            self.touch()
