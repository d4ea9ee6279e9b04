"""Removing untaken invites, finished matches and idle players, once they have been kept as long as the settings say.

Any server may sweep at any time: what is to go is decided again in the transaction that removes it.
"""

from functools import partial

from app.admin.forgetting import Forgetting
from app.admin.queries import removal
from app.admin.removal import Removal
from app.core.db.store import Store
from app.core.jobs import Background, gently
from app.core.settings import Settings
from app.core.system import wall_ms
from app.players.player import Player

SWEEP_SECONDS = 3600
_DAY_MS = 86_400_000
_READ_AT_ONCE = 500
_REMOVED_AT_ONCE = 5


class Retention:
    def __init__(self, store: Store, matches: Removal, forgetting: Forgetting, settings: Settings) -> None:
        self._store, self._matches, self._forgetting, self._settings = store, matches, forgetting, settings

    def start(self, background: Background) -> None:
        if self._settings.keep_invites_days or self._settings.keep_matches_days:
            background.every(SWEEP_SECONDS, self._sweep_matches)
        if days := self._settings.keep_players_days:
            background.every(SWEEP_SECONDS, partial(self._sweep_players, days))

    async def _sweep_matches(self) -> None:
        invites, matches = self._settings.keep_invites_days, self._settings.keep_matches_days
        expired = partial(removal.expired, invites_ms=invites and _ago(invites), matches_ms=matches and _ago(matches))
        after = ""
        while page := await self._store.read(removal.match_ids_after, after, _READ_AT_ONCE):
            after, going = page[-1], await gently(self._store.read(expired, page))
            for start in range(0, len(going), _REMOVED_AT_ONCE):
                await gently(self._matches.remove(going[start : start + _REMOVED_AT_ONCE], expired))

    async def _sweep_players(self, days: int) -> None:
        since_ms, after = _ago(days), (0, "")
        while idle := await self._store.read(removal.idle_players, since_ms, after, _READ_AT_ONCE):
            after = idle[-1]
            for _, player_id in idle:
                may_go = partial(removal.may_go, player_id=player_id, since_ms=since_ms)
                if await self._store.read(may_go):
                    await self._forgetting.remove(Player(player_id), may_go)


def _ago(days: int) -> int:
    return wall_ms() - days * _DAY_MS
