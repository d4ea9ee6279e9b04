"""Taking a class's pupils on to next year's class."""

from collections.abc import Sequence

from app.groups.access import Role, not_a_leader
from app.groups.groups import Groups
from app.groups.presence import GroupPresence
from app.groups.pupils import Pupils
from app.groups.tables import Kind
from app.players.device import Device
from app.rules import Malformed, phrase


class NextYear:
    def __init__(self, groups: Groups, pupils: Pupils, presence: GroupPresence) -> None:
        self._groups, self._pupils, self._presence = groups, pupils, presence

    async def move_on(self, group_id: str, leader: Device, player_ids: Sequence[str], to: str, name: str) -> str:
        """To the group `to`, or else to a new class of that name, whose id is returned. Doing it twice makes one.

        The old class is archived if only leaders are left in it.
        """
        old = await self._presence.read(group_id, leader.player)
        if old.role_of(leader.player) is not Role.LEADER:
            raise not_a_leader()
        if not player_ids:
            raise Malformed("invalid_input", phrase("Choose at least one pupil."))
        if to and name.strip():
            raise Malformed("invalid_input", phrase("Name a new class or choose one of yours, but not both."))
        if not to:
            own_name = old.members[leader.player.id].name
            to = await self._groups.create(leader, name, own_name, kind=Kind.CLASS, once=f"after {group_id} {name}")
        await self._pupils.move(group_id, leader.player, player_ids, to)
        left = (await self._presence.read(group_id, leader.player)).members.values()
        if all(each.role is Role.LEADER for each in left):
            await self._groups.archive(group_id, leader.player)
        return to
