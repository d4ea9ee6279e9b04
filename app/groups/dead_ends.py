"""Tells the page of a group's finished match which of its links no longer work."""

from app.core.refusals import NotFound
from app.groups.presence import GroupPresence
from app.matches.model.seats import SeatedMatch
from app.matches.pages.dead_ends import DeadEnds, GroupDeadEnds
from app.players.player import Player


class DeadEndsInGroups(GroupDeadEnds):
    def __init__(self, presence: GroupPresence) -> None:
        self._presence = presence

    async def of(self, group_id: str, match: SeatedMatch, player: Player) -> DeadEnds:
        try:
            snapshot = await self._presence.read(group_id, player)
        except NotFound:
            return DeadEnds(rematch=True, group=True)
        both_inside = set(match.owners.values()) <= {each.id for each in snapshot.inside}
        return DeadEnds(rematch=snapshot.group.archived or not both_inside)
