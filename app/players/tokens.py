"""Checking a token."""

from cachetools import LRUCache

from app.live.hub import Hub, News
from app.live.topics import TopicKind
from app.players.device import Device, digest
from app.players.player import Player
from app.storage.queries import players
from app.storage.store import Store

CACHED_TOKENS = 4000


class Tokens:
    def __init__(self, store: Store, hub: Hub) -> None:
        self._store = store
        self._known: LRUCache[str, Player] = LRUCache(CACHED_TOKENS)
        self._drops = 0
        hub.subscribe(TopicKind.PLAYER, self._player_changed)
        hub.after_gap(self._drop_all)

    async def check(self, token: str | None) -> Device | None:
        """The device whose token this is, if any."""
        if not token:
            return None
        token_hash = digest(token)
        player = self._known.get(token_hash) or await self._look_up(token_hash)
        return Device(player, token) if player else None

    async def _look_up(self, token_hash: str) -> Player | None:
        drops = self._drops
        player_id = await self._store.read(players.player_of, token_hash)
        if player_id is None:
            return None
        player = Player(player_id)
        if drops == self._drops:  # or what was read may be a token that has just been forgotten
            self._known[token_hash] = player
        return player

    def _player_changed(self, player_id: str, _: News) -> None:
        self._drops += 1
        for token_hash in [token_hash for token_hash, player in self._known.items() if player.id == player_id]:
            del self._known[token_hash]

    def _drop_all(self) -> None:
        self._drops += 1
        self._known.clear()
