"""Where a match that is over can no longer lead: its rematch, and its group. The panel leaves those links out."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from app.core.refusals import NotFound
from app.matches.model.seats import SeatedMatch
from app.matches.watching import Watching
from app.players.player import Player


class DeadEnds(NamedTuple):
    rematch: bool = False
    group: bool = False


class GroupDeadEnds(ABC):
    """What only a match's group knows. The groups feature provides it."""

    @abstractmethod
    async def of(self, group_id: str, match: SeatedMatch, player: Player) -> DeadEnds:
        """Whether the group would refuse the two a rematch, and whether it is closed to this one of them."""


class DeadEndFinder:
    def __init__(self, watching: Watching, groups: GroupDeadEnds) -> None:
        self._watching, self._groups = watching, groups

    async def find(self, match: SeatedMatch, viewer: Player | None) -> DeadEnds:
        """A match that is under way has none, so a move reads nothing more."""
        found = DeadEnds()
        if match.state.open:
            return found
        if match.terms.group and viewer and match.seat_of(viewer.id):
            found = await self._groups.of(match.terms.group, match, viewer)
        if match.state.rematch:
            found = found._replace(rematch=await self._is_gone(match.state.rematch))
        return found

    async def _is_gone(self, match_id: str) -> bool:
        try:
            await self._watching.read(match_id)
        except NotFound:
            return True
        return False
