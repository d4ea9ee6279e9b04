"""Who is new to the game, and the help that they get. A player is new until they have finished a match."""

from dataclasses import replace
from datetime import date

from cachetools import LRUCache

from app.core.db.store import Store
from app.matches.model.log import EntryKind
from app.matches.model.seats import SeatedMatch
from app.matches.model.terms import MatchOptions
from app.matches.queries import history
from app.matches.seating import Seating
from app.matches.writer import MatchWriter, Pending
from app.players.device import Device
from app.players.player import Player


class Newcomers:
    def __init__(self, store: Store, writer: MatchWriter, seating: Seating) -> None:
        self._store, self._writer, self._seating = store, writer, seating
        self._learning: LRUCache[tuple[str, str], bool] = LRUCache(20_000)

    async def is_new(self, player: Player | None) -> bool:
        return player is None or not await self._store.read(history.has_finished_one, player.id)

    async def notice(self, match: SeatedMatch, player: Player | None) -> None:
        """Called as a match's page or socket opens, so that a move need read nothing."""
        if player and match.seat_of(player.id) and (match.id, player.id) not in self._learning:
            self._learning[match.id, player.id] = await self.is_new(player)

    def is_learning(self, match: SeatedMatch, player_id: str | None) -> bool:
        """Whether they were new when they opened this match."""
        return player_id is not None and self._learning.get((match.id, player_id), False)

    async def create(self, host: Device, wishes: MatchOptions, today: date) -> SeatedMatch:
        """Where the host has not chosen, a match with a friend has beginner's help if either of them is new."""
        if wishes.with_a_friend and wishes.beginner_help is None:
            wishes = replace(wishes, beginner_help=await self.is_new(host.player), help_if_new=True)
        return await self._seating.create(host, wishes, today)

    async def help_if_new(self, match: SeatedMatch, guest: Player) -> None:
        """Turn on beginner's help for a friend who has just joined, if the host left that open."""

        async def turn_on(change: Pending) -> None:
            if not change.state.terms.beginner_help:
                change.add(EntryKind.HELP)

        if match.state.help_if_new and await self.is_new(guest):
            await self._writer.change(match.id, turn_on)
