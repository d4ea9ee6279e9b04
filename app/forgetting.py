"""Being forgotten, which touches everything that is held on a player."""

from app.live.hub import Hub
from app.live.topics import player_topic
from app.matches.actions import Actions
from app.matches.rows import terms_of
from app.players.player import Player
from app.storage.queries import history, players
from app.storage.store import Store


class Forgetting:
    def __init__(self, store: Store, hub: Hub, actions: Actions) -> None:
        self._store, self._hub, self._actions = store, hub, actions

    async def forget(self, player: Player) -> None:
        """Remove the player's name and tokens. An invite is cancelled first, or a friend could join just before."""
        under_way = history.Filters(result="open", hidden=None)
        for row, _ in await self._store.read(history.page, player.id, under_way, None, None):
            if terms_of(row).played_apart:
                await self._actions.walk_away(row.id, player)
        await self._store.write(players.forget, player.id)
        self._hub.tell_everywhere(player_topic(player.id), "forgotten")
