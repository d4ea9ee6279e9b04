"""A player's copy of all that is held on them, as one JSON object that is never whole in memory."""

import json
from collections.abc import AsyncIterator, Sequence
from typing import Any

from sqlmodel import Session

from app.admin.queries import own_data
from app.core.db.store import Store
from app.core.jobs import gently
from app.players.player import Player

ROWS_AT_ONCE = 200
MATCHES_AT_ONCE = 10
_MATCHES = "matches"


class OwnData:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, player: Player) -> AsyncIterator[str]:
        """In parts. The next is read only when the last has been taken, so the work stops if the reader goes."""
        opening = "{"
        for name in (*own_data.SECTIONS, _MATCHES):
            text, after = await self._store.read(_part, name, player.id, None)
            yield f'{opening}\n"{name}": [{text}'
            while after:
                text, after = await gently(self._store.read(_part, name, player.id, after))
                yield text and f",{text}"
            opening = "],"
        yield "]\n}\n"


def _part(session: Session, name: str, player_id: str, after: Sequence[Any] | None) -> tuple[str, Sequence[Any] | None]:
    if name == _MATCHES:
        rows, after = own_data.matches(session, player_id, after, MATCHES_AT_ONCE)
    else:
        rows, after = own_data.page(session, name, player_id, after, ROWS_AT_ONCE)
    return ",".join(f"\n  {json.dumps(row, ensure_ascii=False, default=str)}" for row in rows), after
