"""Reading an inbox, following it, and clearing what a player has now seen."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress

from app.core.db.errors import Unavailable
from app.core.db.store import Store
from app.core.live.channel import Watcher
from app.core.live.hub import Hub, News
from app.core.live.topics import TopicKind, inbox_topic
from app.core.system import is_id
from app.inbox import queries
from app.inbox.at_boards import InboxesAtBoards, elsewhere_than
from app.inbox.items import Item, items_of
from app.inbox.kinds import NEWS, Kind
from app.matches.model.seats import SeatedMatch
from app.matches.remarks import Remarks
from app.matches.watching import Inboxes, OpenBoard
from app.players.device import Device
from app.players.player import Player
from app.players.tokens import watcher_at

REREAD_SECONDS = 10
"""How often an inbox that is being followed is read again, in case another server's notice was lost."""


class Inbox(Inboxes):
    def __init__(self, store: Store, hub: Hub, remarks: Remarks, at_boards: InboxesAtBoards) -> None:
        self._store, self._hub, self._remarks, self._at_boards = store, hub, remarks, at_boards
        hub.subscribe(TopicKind.INBOX, lambda player_id, _: hub.wake(inbox_topic(player_id)))
        hub.subscribe(TopicKind.PLAYER, self._player_changed)

    async def of(self, player: Player | None) -> list[Item]:
        return await self._store.read(items_of, player.id) if player else []

    async def count_elsewhere(self, player: Player, match_id: str) -> int:
        return elsewhere_than(match_id, await self.of(player)).others

    @contextmanager
    def follow_at(self, board: OpenBoard, player: Player) -> Iterator[None]:
        self._at_boards.add(player.id, board)
        try:
            yield
        finally:
            self._at_boards.remove(player.id, board)

    def follow(self, device: Device) -> AbstractContextManager[Watcher]:
        return self._hub.following(inbox_topic(device.player.id), watcher_at(device))

    async def reread_watched(self) -> None:
        if not self._hub.alone:
            self._wake(self._hub.watched(TopicKind.INBOX))
            self._at_boards.reread_in_groups()

    def _player_changed(self, player_id: str, news: News) -> None:
        """The name of someone who is forgotten may be in any inbox."""
        self._wake(self._hub.watched(TopicKind.INBOX) if news == ["forgotten"] else [player_id])

    def _wake(self, player_ids: list[str]) -> None:
        for player_id in player_ids:
            self._hub.wake(inbox_topic(player_id))

    async def mark_seen(self, match: SeatedMatch, player: Player | None) -> None:
        """A reaction that was left while the player was away is shown now."""
        seat = match.seat_of(player.id) if player else None
        if player is None or seat is None or not match.terms.played_apart:
            return
        news = [row for row in await self._store.read(queries.in_match, player.id, match.id) if row.kind in NEWS]
        if not news:
            return
        with suppress(Unavailable):  # the match can still be looked at
            await self.dismiss(match.id, player)
        for row in news:
            if row.kind == Kind.REACTION and row.detail:
                self._remarks.repeat(match.id, seat.other, row.detail)

    async def dismiss(self, match_id: str, player: Player) -> None:
        """Only news goes: a turn or a question stays until it is answered."""
        if is_id(match_id):
            await self._store.write(queries.remove, match_id, NEWS, [player.id])
            self._hub.tell_everywhere(inbox_topic(player.id), "changed")
