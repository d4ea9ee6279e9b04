"""Telling a match's open page, on its own socket, what waits for its player in other matches."""

from collections.abc import Iterable
from functools import partial

from app.core.db.store import Store
from app.core.jobs import Background
from app.core.live.hub import Hub, News
from app.core.live.topics import TopicKind
from app.inbox.items import Item, items_of
from app.inbox.kinds import Kind
from app.matches.watching import Elsewhere, OpenBoard


def elsewhere_than(match_id: str, inbox: Iterable[Item]) -> Elsewhere:
    others = [item for item in inbox if item.counts and item.match_id != match_id]
    return Elsewhere(len(others), next((item.match_id for item in others if item.kind is Kind.PAIRING), None))


class InboxesAtBoards:
    def __init__(self, store: Store, hub: Hub, background: Background) -> None:
        self._store, self._background = store, background
        self._boards: dict[str, list[OpenBoard]] = {}
        hub.subscribe(TopicKind.INBOX, self._changed)
        hub.after_gap(self.reread_in_groups)

    def add(self, player_id: str, board: OpenBoard) -> None:
        self._boards.setdefault(player_id, []).append(board)
        self.reread(player_id)

    def remove(self, player_id: str, board: OpenBoard) -> None:
        self._boards[player_id].remove(board)
        if not self._boards[player_id]:
            del self._boards[player_id]

    def reread(self, player_id: str) -> None:
        """In the background, since the read waits its turn, and a push must not."""
        self._background.start(("inbox", player_id), partial(self._read, player_id))

    def reread_in_groups(self) -> None:
        """A lost notice must not cost anyone their pairing. A count alone can wait for the next change."""
        for player_id, boards in self._boards.items():
            if any(board.awaits_pairing for board in boards):
                self.reread(player_id)

    def _changed(self, player_id: str, news: News) -> None:
        """A move in the page's own match changes nothing elsewhere, and so costs no read."""
        if any(news != ["changed", board.match_id] for board in self._boards.get(player_id, ())):
            self.reread(player_id)

    async def _read(self, player_id: str) -> None:
        inbox = await self._store.read(items_of, player_id)
        for board in self._boards.get(player_id, ()):
            board.tell(elsewhere_than(board.match_id, inbox))
