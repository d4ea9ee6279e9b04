"""Looking at a match, once or for as long as a page stays open."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Hashable, Mapping
from contextlib import AbstractContextManager, asynccontextmanager, suppress
from datetime import datetime
from functools import partial
from typing import Generic, NamedTuple, Protocol, TypeVar

from app.core.live.channel import SPECTATOR, Watcher
from app.core.live.hub import Hub
from app.core.live.topics import match_topic
from app.core.refusals import NotFound
from app.core.system import moment
from app.matches.cache import MatchCache, Slot
from app.matches.game_time import GameTime
from app.matches.model.seats import SeatedMatch
from app.players.device import Device
from app.players.player import Player
from app.players.tokens import watcher_at
from app.rules import Seat

T = TypeVar("T")


class Presence(NamedTuple):
    orange: bool = False
    pink: bool = False
    watching: int = 0

    def here(self, seat: Seat) -> bool:
        return self.orange if seat is Seat.ORANGE else self.pink


class Following(NamedTuple):
    watcher: Watcher
    slot: Slot

    @property
    def match(self) -> SeatedMatch:
        """The latest that this server knows of. If the match is deleted, the watcher is closed."""
        assert self.slot.match
        return self.slot.match


class Latest(Generic[T]):
    """What has just been made of the matches that are followed, so that all who are sent the same thing share it."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._made: dict[Hashable, T] = {}

    def of(self, stamp: int | None, viewer: Hashable, make: Callable[[], T]) -> T:
        """`viewer` is all that it depends on besides what `Watching.stamp` stands for."""
        if stamp is None:
            return make()
        if (made := self._made.get((stamp, viewer))) is None:
            if len(self._made) >= self._most:
                self._made.clear()
            made = self._made[stamp, viewer] = make()
        return made


class Elsewhere(NamedTuple):
    """What waits for a player in matches other than the one on their screen."""

    others: int
    pairing: str | None
    """The id of a match that a group has paired them in."""


class OpenBoard(Protocol):
    """A match's open page, as an inbox knows it."""

    @property
    def match_id(self) -> str: ...

    @property
    def awaits_pairing(self) -> bool: ...

    def tell(self, elsewhere: Elsewhere) -> None: ...


class Inboxes(ABC):
    """What a match's pages and streams need of players' inboxes. The inbox feature provides it."""

    @abstractmethod
    async def mark_seen(self, match: SeatedMatch, player: Player | None) -> None:
        """The player is looking at the match, so its news leaves their inbox."""

    @abstractmethod
    async def count_elsewhere(self, player: Player, match_id: str) -> int:
        """How many things wait for the player in other matches."""

    @abstractmethod
    def follow_at(self, board: OpenBoard, player: Player) -> AbstractContextManager[None]:
        """The board is told what waits elsewhere: soon, and after each change."""

    @abstractmethod
    def follow(self, device: Device) -> AbstractContextManager[Watcher]:
        """The watcher is woken when the inbox may have changed."""


class Watching:
    def __init__(self, cache: MatchCache, hub: Hub, time: GameTime) -> None:
        self._cache, self._hub, self._time = cache, hub, time

    async def read(self, match_id: str) -> SeatedMatch:
        """The match as the database has it now."""
        return await self._cache.read(match_id)

    async def as_of(self, seqs: Mapping[str, int]) -> list[SeatedMatch]:
        """Each with at least that much of its log, from the cache where it has it. Any that has gone is left out."""
        found = []
        for match_id, seq in seqs.items():
            with suppress(NotFound):
                found.append(await self._cache.as_of(match_id, seq))
        return found

    @asynccontextmanager
    async def follow(self, match_id: str, device: Device | None) -> AsyncIterator[Following]:
        slot = self._cache.slot(match_id)
        await self._cache.read(match_id)  # nothing is awaited after this, so no change can fall in between
        with self._hub.watching(match_topic(match_id), partial(_role, slot), watcher_at(device)) as watcher:
            yield Following(watcher, slot)

    async def look_in(self, match_id: str) -> Presence:
        """Who has the match open, on any server."""
        slot = self._cache.slot(match_id)
        await self._cache.read(match_id)
        async with self._hub.looking_in(match_topic(match_id), partial(_role, slot)):
            return self.presence(match_id)

    async def looking(self, match_id: str, seat: Seat) -> bool:
        """Whether that seat's player has the match on their screen, on any server. A hidden tab does not count."""
        slot = self._cache.slot(match_id)
        async with self._hub.looking_in(match_topic(match_id), partial(_role, slot)) as channel:
            return channel.anyone_looking(seat)

    def looking_here(self, match_id: str, seat: Seat) -> bool:
        """The same on this server alone, which is known at once."""
        channel = self._hub.channel(match_topic(match_id))
        return channel is not None and channel.looking_here(seat)

    def hide(self, following: Following, hidden: bool) -> None:
        self._hub.hide(match_topic(following.slot.id), following.watcher, hidden)

    def presence(self, match_id: str) -> Presence:
        """As far as this server has heard."""
        channel = self._hub.channel(match_topic(match_id))
        if channel is None:
            return Presence()
        counts = channel.presence()
        return Presence(Seat.ORANGE in counts, Seat.PINK in counts, counts.get(SPECTATOR, 0))

    def stamp(self, match: SeatedMatch) -> int | None:
        """A number that stands for all that there is to see of a match that is being followed, apart from the time."""
        channel = self._hub.channel(match_topic(match.id))
        return channel.stamp if channel and self._cache.is_latest(match) else None

    def now_ms(self, match: SeatedMatch) -> int:
        """The game time to show its clocks at."""
        return self._time.peek() if match.terms.clock else 0

    def deadline(self, match: SeatedMatch) -> datetime | None:
        """In a match over days, when the time for this move runs out."""
        deadline_ms = match.state.deadline_ms
        return None if deadline_ms is None else moment((deadline_ms + self._time.downtime_ms) * 1000)

    @property
    def time_runs(self) -> bool:
        return self._time.running


def _role(slot: Slot, player_id: str | None) -> str:
    return (slot.match and slot.match.seat_of(player_id)) or SPECTATOR
