"""Checking a token: for a request, and for as long as a stream stays open."""

import time
from collections.abc import Sequence
from functools import partial

from cachetools import FIFOCache

from app.core.db.readers import ReadLane
from app.core.db.store import Store
from app.core.jobs import Background
from app.core.live.channel import Watcher
from app.core.live.hub import Hub, News
from app.core.live.topics import TopicKind
from app.core.system import digest
from app.players.device import Device
from app.players.queries import players

CACHED_TOKENS = 4000
TRUSTED_SECONDS = 4
"""How long after a read began its answer is believed. A notice that the player changed ends that sooner."""
STREAM_CHECK_SECONDS = 3
"""How often the tokens of open streams are checked, in case that notice is lost."""
_BATCH = 500


def watcher_at(device: Device | None) -> Watcher:
    return Watcher(device.player.id, device.token) if device else Watcher()


class Tokens:
    def __init__(self, store: Store, hub: Hub, background: Background) -> None:
        self._store, self._hub, self._background = store, hub, background
        self._known: FIFOCache[str, tuple[Device, float]] = FIFOCache(CACHED_TOKENS)
        """By the token's hash, each with when it was read."""
        self._invalidations = 0
        hub.subscribe(TopicKind.PLAYER, self._player_changed)
        hub.after_gap(self._drop_all)

    async def check(self, *tokens: str) -> Device | None:
        """The device of one of these tokens, if any is known here."""
        for token in tokens:
            if (known := self._known.get(digest(token))) and time.monotonic() - known[1] < TRUSTED_SECONDS:
                return known[0]
        return next(iter(await self.check_all(tokens)), None)

    async def check_all(self, tokens: Sequence[str]) -> list[Device]:
        """The devices of those that the database knows, in order."""
        if not tokens:
            return []
        hashes, invalidations, began = {digest(token): token for token in tokens}, self._invalidations, time.monotonic()
        owners = await self._store.read_in(ReadLane.LOOKUPS, players.owners_of_tokens, list(hashes))
        devices = {each: Device.of(owners[each], token) for each, token in hashes.items() if each in owners}
        if invalidations == self._invalidations:  # or what was read may be a token that has just been forgotten
            self._known.update((token_hash, (device, began)) for token_hash, device in devices.items())
        return list(devices.values())

    async def check_streams(self, player_id: str | None = None) -> None:
        """Close those, of one player or of all, whose device has been signed out or whose player is blocked.

        What is read is also kept, so that a move from an open page seldom has to look its token up.
        """
        watchers = [each for each in self._hub.every_watcher() if each.token and player_id in (None, each.player_id)]
        for start in range(0, len(watchers), _BATCH):
            batch = {watcher: digest(watcher.token or "") for watcher in watchers[start : start + _BATCH]}
            invalidations, began = self._invalidations, time.monotonic()
            owners = await self._store.read(players.owners_of_tokens, list(batch.values()))
            for watcher, token_hash in batch.items():
                owner = owners.get(token_hash)
                if owner is None or owner.blocked or owner.player_id != watcher.player_id:
                    self._known.pop(token_hash, None)
                    watcher.signed_out = True
                    watcher.close()
                elif invalidations == self._invalidations and (known := self._known.get(token_hash)):
                    self._known[token_hash] = (Device.of(owner, known[0].token), began)

    def _player_changed(self, player_id: str, _: News) -> None:
        self._background.start(("streams", player_id), partial(self.check_streams, player_id))
        self._invalidations += 1
        for token_hash in list(self._known):
            if (known := self._known.get(token_hash)) and known[0].player.id == player_id:
                self._known.pop(token_hash, None)

    def _drop_all(self) -> None:
        self._invalidations += 1
        self._known.clear()
