"""The rooms of this process: a bounded cache of matches, which may be thrown away at any time."""

from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from app.matches.errors import no_such_match
from app.matches.room import Room
from app.matches.table import Table, is_match_id, rebuild
from app.storage.queries import matches as match_queries
from app.storage.store import Store

CACHED_MATCHES = 2000


class Rooms:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._in_use: dict[str, Room] = {}
        self._idle: OrderedDict[str, Room] = OrderedDict()

    @contextmanager
    def enter(self, match_id: str) -> Iterator[Room]:
        if not is_match_id(match_id):
            raise no_such_match()
        room = self._in_use.get(match_id) or self._idle.pop(match_id, None) or Room(match_id)
        self._in_use[match_id] = room
        room.users += 1
        try:
            yield room
        finally:
            room.users -= 1
            if not room.users:
                del self._in_use[match_id]
                if room.table:
                    self._idle[match_id] = room
                    if len(self._idle) > CACHED_MATCHES:
                        self._idle.popitem(last=False)

    async def read(self, match_id: str) -> Table:
        """The match as the database has it now."""
        with self.enter(match_id) as room:
            async with room.lock:
                return await self.reload(room)

    async def reload(self, room: Room) -> Table:
        """Catch up with the database. The caller holds the room's lock."""
        known = room.table.game if room.table else None
        stored = await self._store.read(match_queries.load, room.id, known.seq if known else 0)
        if stored and known and stored.row.seq < known.seq:  # the database has been put back to an earlier state
            stored, known = await self._store.read(match_queries.load, room.id), None
        if stored is None:
            room.table = None
            for watcher in room.watchers:
                watcher.close()
            raise no_such_match()
        table = rebuild(stored, known)
        room.show(table)
        return table

    def find(self, match_id: str) -> Room | None:
        return self._in_use.get(match_id) or self._idle.get(match_id)

    def watched(self) -> list[Room]:
        return [room for room in self._in_use.values() if room.watchers]

    def of_player(self, player_id: str) -> list[Room]:
        rooms = (*self._in_use.values(), *self._idle.values())
        return [room for room in rooms if room.table and player_id in room.table.holders]

    def drop_if_idle(self, match_id: str) -> None:
        self._idle.pop(match_id, None)

    def drop_all_idle(self) -> None:
        self._idle.clear()
