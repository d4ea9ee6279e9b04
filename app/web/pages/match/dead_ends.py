"""Where a match that is over can no longer lead: its rematch, and its group. The panel leaves those links out."""

from app.matches.model.seats import SeatedMatch
from app.text.refusals import NotFound
from app.web.http.visit import Visit

REMATCH, GROUP = "rematch", "group"


async def find(visit: Visit, match: SeatedMatch) -> None:
    """Set `visit.dead_ends`. A match that is under way has none, so a move reads nothing more."""
    if match.state.open:
        return
    group_is_open, may_play = await _in_the_group(visit, match)
    leads_on = await _can_be_opened(visit, match.state.rematch) if match.state.rematch else may_play
    visit.dead_ends = frozenset(name for name, works in ((REMATCH, leads_on), (GROUP, group_is_open)) if not works)


async def _can_be_opened(visit: Visit, match_id: str) -> bool:
    try:
        await visit.uses.watching.read(match_id)
    except NotFound:
        return False
    return True


async def _in_the_group(visit: Visit, match: SeatedMatch) -> tuple[bool, bool]:
    """Whether the visitor can open it, and whether the two can still play there."""
    if match.terms.group is None or match.seat_of(visit.player_id) is None:
        return True, True
    try:
        room = await visit.uses.rooms.read(match.terms.group, visit.player)
    except NotFound:
        return False, False
    return True, not room.group.archived and set(match.owners.values()) <= {each.id for each in room.inside}
