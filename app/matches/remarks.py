"""What is said at a match and shown for a moment: a reaction, or a visitor asking for a seat back."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from app.core.live.hub import Hub, News
from app.core.live.topics import TopicKind, match_topic
from app.matches.cache import MatchCache
from app.matches.model.seat_sharing import require_shareable
from app.matches.model.seats import SeatedMatch
from app.players.player import Player
from app.rules import Malformed, Seat, phrase

REACTIONS = {
    "hello": phrase("Hello!"),
    "good_luck": phrase("Good luck!"),
    "good_move": phrase("Good move!"),
    "oops": phrase("Oops!"),
    "thanks": phrase("Thanks!"),
    "good_game": phrase("Good game!"),
}
LOST_SEAT = "lost_seat"
"""The remark of a visitor who says that a seat is theirs."""


class Remark(NamedTuple):
    id: str
    seat: Seat
    name: str

    @property
    def is_reaction(self) -> bool:
        return self.name in REACTIONS


class Remarks:
    def __init__(self, cache: MatchCache, hub: Hub) -> None:
        self._cache, self._hub = cache, hub
        self._showing: dict[str, list[Remark]] = {}
        self._listeners: list[Callable[[SeatedMatch, Seat, str], Awaitable[None]]] = []
        hub.subscribe(TopicKind.MATCH, self._heard)

    def showing(self, match_id: str) -> list[Remark]:
        """The oldest first. Each seat has at most one reaction and one request."""
        return self._showing.get(match_id, [])

    async def react(self, match_id: str, player: Player, reaction: str) -> SeatedMatch:
        match = await self._cache.read(match_id)
        seat = match.require_seat(player.id)
        if reaction not in REACTIONS:
            raise Malformed("bad_reaction", phrase("The reactions are: %(names)s.", names=list(REACTIONS)))
        self._say(match_id, seat, reaction, seconds=5)
        for listener in self._listeners:
            await listener(match, seat, reaction)
        return match

    def repeat(self, match_id: str, seat: Seat, reaction: str) -> None:
        """Show a reaction to someone who has just come back, and whose page may still be loading."""
        self._say(match_id, seat, reaction, seconds=10)

    def after_reaction(self, listener: Callable[[SeatedMatch, Seat, str], Awaitable[None]]) -> None:
        self._listeners.append(listener)

    async def ask_for_seat(self, match_id: str, seat: Seat) -> None:
        """Tell the players that a visitor says that this seat is theirs."""
        require_shareable(await self._cache.read(match_id))
        self._say(match_id, seat, LOST_SEAT, seconds=30)

    def _say(self, match_id: str, seat: Seat, name: str, seconds: int) -> None:
        self._hub.tell_everywhere(match_topic(match_id), "remark", secrets.token_hex(4), seat, name, seconds)

    def _heard(self, match_id: str, news: News) -> None:
        match news:
            case ["remark", remark_id, seat, name, seconds]:
                new = Remark(remark_id, Seat(seat), name)
                others = [
                    old for old in self.showing(match_id) if (old.seat, old.is_reaction) != (new.seat, new.is_reaction)
                ]
                self._show(match_id, [*others, new])
                asyncio.get_running_loop().call_later(seconds, self._fade, match_id, new)

    def _fade(self, match_id: str, remark: Remark) -> None:
        if remark in self.showing(match_id):
            self._show(match_id, [each for each in self.showing(match_id) if each != remark])

    def _show(self, match_id: str, remarks: list[Remark]) -> None:
        self._showing[match_id] = remarks
        if not remarks:
            del self._showing[match_id]
        self._hub.wake(match_topic(match_id))
