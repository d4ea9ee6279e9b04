"""Ending a group's matches from outside: when a member has gone, the group is archived, or someone says so."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from app.core.refusals import NotFound
from app.groups.presence import GroupPresence
from app.matches.model.log import EntryKind, Forfeit
from app.matches.writer import MatchWriter, Pending
from app.rules import Seat

Listener: TypeAlias = Callable[[str, str | None], Awaitable[None]]


class Cleanup:
    def __init__(self, writer: MatchWriter, presence: GroupPresence) -> None:
        self._writer, self._presence = writer, presence
        self._listeners: list[Listener] = []

    def on_tidy(self, listener: Listener) -> None:
        """It is given the same arguments as `tidy`, and sees to the matches that are not the lobby's."""
        self._listeners.append(listener)

    async def settle_matches(self, group_id: str, gone: str | None = None) -> None:
        """Whoever has gone loses their matches in it. In an archived group, the lobby's are all stopped."""
        self._presence.tell(group_id)
        with suppress(NotFound):
            snapshot = await self._presence.read_for_all(group_id)
            for listener in self._listeners:
                await listener(group_id, gone)
            for board in snapshot.boards if snapshot.group.archived else snapshot.boards_of(gone):
                if board.tournament is None:
                    await self._writer.change(board.id, partial(_end, gone=gone))

    async def stop(self, match_id: str) -> None:
        """End one match, so that it counts for nobody."""
        await self._writer.change(match_id, partial(_end, gone=None))


async def _end(change: Pending, gone: str | None) -> None:
    loser = change.match.seat_of(gone)
    if change.state.playing and loser:
        change.add(EntryKind.WALKOVER, loser, Forfeit.LEADER.value)
    elif change.state.playing:
        change.add(EntryKind.STOP)
    elif change.state.open:
        change.add(EntryKind.CANCEL, Seat.ORANGE)
