"""The name that a player goes by."""

from app.live.hub import Hub
from app.live.topics import player_topic
from app.players.player import Player
from app.storage.queries import players
from app.storage.store import Store
from app.text.name_rules import clean_name, if_visible


class Names:
    def __init__(self, store: Store, hub: Hub) -> None:
        self._store, self._hub = store, hub

    async def usual(self, player: Player | None) -> str | None:
        """The name that their next match starts with."""
        name = await self._store.read(players.name_of, player.id) if player else None
        return if_visible(name)

    async def rename(self, player: Player, typed: str | None) -> None:
        await self._store.write(players.rename, player.id, clean_name(typed))
        self._hub.tell_everywhere(player_topic(player.id), "renamed")
