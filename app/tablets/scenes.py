"""Answering a tablet's open page, which asks every two seconds whether it must give way to another."""

import time

from cachetools import TTLCache

from app.core.live.hub import Hub, News
from app.core.live.topics import TopicKind
from app.core.system import digest
from app.groups.presence import GroupPresence
from app.players.player import Player
from app.tablets.sitting import Sitting

TRUSTED_SECONDS = 7
"""How long "nothing has changed" is said without a read, unless the group changes. Pupils stay here for longer."""
_MOST = 10_000


class Scenes:
    def __init__(self, sitting: Sitting, presence: GroupPresence, hub: Hub) -> None:
        self._sitting, self._presence = sitting, presence
        self._read: TTLCache[str, tuple[str, str, float]] = TTLCache(_MOST, TRUSTED_SECONDS)
        """By the token's hash: the tablet's group and scene, and when the read began."""
        self._changed_at: TTLCache[str, float] = TTLCache(_MOST, 2 * TRUSTED_SECONDS)
        hub.subscribe(TopicKind.GROUP, self._heard)

    async def of(self, token: str, shown: str) -> str:
        """A scene other than the one `shown` is always read afresh. A read also keeps the tablet's pupils here."""
        if known := self._read.get(digest(token)):
            group_id, scene, read_at = known
            if scene == shown and read_at > self._changed_at.get(group_id, 0):
                return scene
        began = time.monotonic()
        if (tablet := await self._sitting.find(token)) is None:
            return ""
        self._read[digest(token)] = (tablet.group_id, tablet.scene, began)
        for pupil in tablet.pupils.values():
            await self._presence.arrive(tablet.group_id, Player(pupil.id))
        return tablet.scene

    def _heard(self, group_id: str, news: News) -> None:
        if news != ["moved"]:
            self._changed_at[group_id] = time.monotonic()
