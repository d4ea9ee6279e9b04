"""A player is a secret token. Only its hash is stored."""

import hashlib
import secrets
from collections import OrderedDict
from dataclasses import dataclass
from typing import Self

from app.storage.queries import players as player_queries
from app.storage.store import Store

CACHED_TOKENS = 4000


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


@dataclass(frozen=True, slots=True)
class Player:
    id: str
    token: str
    stored: bool = True

    @classmethod
    def newcomer(cls, token: str | None = None) -> Self:
        """Someone who is stored only once they take a seat. One token makes one player, however often it is sent."""
        token = token or new_secret()
        return cls(digest("player:" + token)[:20], token, stored=False)


class Identities:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: OrderedDict[str, str] = OrderedDict()
        self._drops = 0

    async def find(self, token: str | None) -> Player | None:
        if not token:
            return None
        token_hash, drops = digest(token), self._drops
        player_id = self._known.pop(token_hash, None) or await self._store.read(player_queries.player_of, token_hash)
        if player_id is None:
            return None
        if drops == self._drops:  # or what was read may be a token that has just been forgotten
            self._known[token_hash] = player_id
        if len(self._known) > CACHED_TOKENS:
            self._known.popitem(last=False)
        return Player(player_id, token)

    def drop(self, player_id: str) -> None:
        self._drops += 1
        for token_hash in [token_hash for token_hash, known in self._known.items() if known == player_id]:
            del self._known[token_hash]

    def clear(self) -> None:
        self._drops += 1
        self._known.clear()
