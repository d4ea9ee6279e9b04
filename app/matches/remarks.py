"""What is said at a match and never stored: a reaction, or a visitor asking for a seat back."""

import asyncio
import secrets
from typing import NamedTuple

from app.live.hub import Hub, News
from app.live.topics import TopicKind, match_topic
from app.matches.cache import MatchCache
from app.matches.model.seats import SeatedMatch
from app.matches.seat_links import require_two_friends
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


class Remarks:
    def __init__(self, cache: MatchCache, hub: Hub) -> None:
        self._cache, self._hub = cache, hub
        self._showing: dict[str, Remark] = {}
        hub.subscribe(TopicKind.MATCH, self._heard)

    def showing(self, match_id: str) -> Remark | None:
        return self._showing.get(match_id)

    async def react(self, match_id: str, player: Player, reaction: str) -> SeatedMatch:
        match = await self._cache.read(match_id)
        seat = match.require_seat(player.id)
        if reaction not in REACTIONS:
            raise Malformed("bad_reaction", phrase("The reactions are: %(names)s.", names=list(REACTIONS)))
        self._say(match_id, seat, reaction, seconds=5)
        return match

    async def ask_for_seat(self, match_id: str, seat: Seat) -> SeatedMatch:
        """Tell the players that a visitor says that this seat is theirs."""
        match = await self._cache.read(match_id)
        require_two_friends(match)
        self._say(match_id, seat, LOST_SEAT, seconds=30)
        return match

    def _say(self, match_id: str, seat: Seat, name: str, seconds: int) -> None:
        self._hub.tell_everywhere(match_topic(match_id), "remark", secrets.token_hex(4), seat, name, seconds)

    def _heard(self, match_id: str, news: News) -> None:
        match news:
            case ["remark", remark_id, seat, name, seconds]:
                remark = self._showing[match_id] = Remark(remark_id, Seat(seat), name)
                self._hub.wake(match_topic(match_id))
                asyncio.get_running_loop().call_later(seconds, self._fade, match_id, remark)

    def _fade(self, match_id: str, remark: Remark) -> None:
        if self._showing.get(match_id) is remark:
            del self._showing[match_id]
            self._hub.wake(match_topic(match_id))
