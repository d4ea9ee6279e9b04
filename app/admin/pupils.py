"""What a leader does with all that is held on a pupil, and the erasing of what was not restored in time."""

from functools import partial

from sqlmodel import Session

from app.admin.forgetting import Forgetting
from app.admin.moderation import Moderation
from app.admin.queries import removal
from app.core.db.store import Store
from app.core.system import wall_ms
from app.groups.pupils import require_own_pupil
from app.groups.queries import groups
from app.players.player import Player
from app.players.queries import players

SWEEP_SECONDS = 3600


class PupilData:
    def __init__(self, store: Store, forgetting: Forgetting, moderation: Moderation) -> None:
        self._store, self._forgetting, self._moderation = store, forgetting, moderation

    async def pupil(self, group_id: str, leader: Player, player_id: str) -> Player:
        """Refuses anyone but a leader of the pupil's own group."""
        await self._store.read(require_own_pupil, group_id, leader, player_id)
        return Player(player_id)

    async def erase(self, group_id: str, leader: Player, player_id: str) -> None:
        """At once, and for good."""
        pupil = await self.pupil(group_id, leader, player_id)
        await self._forgetting.remove(pupil, lambda session: players.pupil_of(session, player_id) == group_id)

    async def erase_overdue(self) -> None:
        """Any server may do this at any time. A group that is overdue can no longer be restored."""
        for player_id in await self._store.read(removal.overdue_pupils, wall_ms()):
            await self._forgetting.remove(Player(player_id), partial(_is_overdue, player_id=player_id))
        for group_id in await self._store.read(groups.due_for_erasing, wall_ms()):
            await self._moderation.erase_group(group_id)


def _is_overdue(session: Session, player_id: str) -> bool:
    deadline_ms = players.lock(session, player_id).erase_after_ms
    return deadline_ms is not None and deadline_ms <= wall_ms()
