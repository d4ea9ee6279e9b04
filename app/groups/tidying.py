"""Ending a group's matches from outside: when a member has gone, the group is archived, or someone says so."""

from contextlib import suppress
from functools import partial

from app.groups.rooms import Rooms
from app.groups.tournaments.director import Director
from app.matches.model.log import Forfeit, Kind
from app.matches.writer import MatchWriter, Pending
from app.rules import Seat
from app.text.refusals import NotFound


class Tidying:
    def __init__(self, writer: MatchWriter, rooms: Rooms, director: Director) -> None:
        self._writer, self._rooms, self._director = writer, rooms, director

    async def tidy(self, group_id: str, gone: str | None = None) -> None:
        """Whoever has gone loses their matches in it. In an archived group, the lobby's are all stopped."""
        self._rooms.tell(group_id)
        with suppress(NotFound):
            room = await self._rooms.read_for_all(group_id)
            for tournament in room.tournaments:
                if gone:
                    await self._director.after_leaving(tournament.id, [gone])
                elif tournament.due_ms is not None:
                    await self._director.tend(tournament.id)
            for board in room.boards if room.group.archived else room.boards_of(gone):
                if board.tournament is None:
                    await self._writer.change(board.id, partial(_end, gone=gone))

    async def stop(self, match_id: str) -> None:
        """End one match, so that it counts for nobody."""
        await self._writer.change(match_id, partial(_end, gone=None))

    async def now(self) -> int:
        """The time that arenas run on."""
        return await self._director.now()


async def _end(change: Pending, gone: str | None) -> None:
    loser = change.match.seat_of(gone)
    if change.state.playing and loser:
        change.add(Kind.WALKOVER, loser, Forfeit.LEADER.value)
    elif change.state.playing:
        change.add(Kind.STOP)
    elif change.state.open:
        change.add(Kind.CANCEL, Seat.ORANGE)
