"""Keeping every open page in step, on this server and on the others."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from app.matches.identity import Identities
from app.matches.room import Presence, Remark, Room, Watcher
from app.matches.rooms import Rooms
from app.matches.table import Table
from app.matches.tasks import Tasks
from app.rules import Seat
from app.storage.notices import Notice
from app.storage.queries import matches as match_queries
from app.storage.store import Store

CHECK_SECONDS = 5
"""How often watched matches are compared with the database, which heals a lost notice."""
_ANSWER_SECONDS = 0.1
_CHECK_BATCH = 500


class Live:
    def __init__(self, store: Store, rooms: Rooms, identities: Identities, tasks: Tasks) -> None:
        self._store, self._rooms, self._identities, self._tasks = store, rooms, identities, tasks
        self._notices = store.database.notices(self._heard, self._resync)
        self._closing = False
        self.watchers = 0

    async def start(self) -> None:
        await self._notices.start()
        self._tasks.every(CHECK_SECONDS, self._check)

    async def stop(self) -> None:
        await self._notices.stop()

    def close_watchers(self) -> None:
        """End every stream, and any that opens from now on: the server is stopping."""
        self._closing = True
        for room in self._rooms.watched():
            for watcher in room.watchers:
                watcher.close()

    @asynccontextmanager
    async def watching(self, match_id: str, player_id: str | None) -> AsyncIterator[tuple[Room, Watcher]]:
        with self._rooms.enter(match_id) as room:
            if not room.watchers:
                room.elsewhere.clear()  # what was heard while nobody was here has not been kept up
            watcher = Watcher(player_id)
            watcher.closed = self._closing
            room.watchers.add(watcher)  # before reading, so that no change can fall in between
            self.watchers += 1
            try:
                await self._rooms.read(match_id)
                room.touch()
                self._tell_presence(room, ask=len(room.watchers) == 1)
                yield room, watcher
            finally:
                self.watchers -= 1
                room.watchers.discard(watcher)
                room.touch()
                self._tell_presence(room)

    @asynccontextmanager
    async def looking_in(self, match_id: str) -> AsyncIterator[Room]:
        """The room, up to date with who is at the table on any server, without being counted among them."""
        with self._rooms.enter(match_id) as room:
            await self._rooms.read(match_id)
            if not room.watchers and not self._notices.alone:
                room.elsewhere.clear()
                self._tell_presence(room, ask=True)
                await asyncio.sleep(_ANSWER_SECONDS)
            yield room

    def committed(self, room: Room, table: Table) -> None:
        room.table, waiting = table, table.game.to_act
        for watcher in room.watchers:  # whoever must now act hears first
            if table.seat_of(watcher.player_id) is waiting:
                watcher.wake()
        room.touch()
        self._notices.publish("match", table.id, table.game.seq)

    def player_changed(self, player_id: str) -> None:
        self._refresh_player(player_id)
        self._notices.publish("player", player_id)

    def remark(self, match_id: str, seat: Seat, name: str, seconds: int) -> None:
        remark = Remark(secrets.token_hex(4), seat, name, seconds)
        self._show_remark(match_id, remark)
        self._notices.publish("remark", match_id, *remark)

    def _heard(self, server: str, notice: Notice) -> None:
        match notice:
            case ["match", match_id, seq]:
                room = self._rooms.find(match_id)
                if room and not (room.table and room.table.game.seq >= seq):
                    self._refresh(room)
            case ["player", player_id]:
                self._refresh_player(player_id)
            case ["remark", match_id, remark_id, seat, name, seconds]:
                self._show_remark(match_id, Remark(remark_id, Seat(seat), name, seconds))
            case ["presence", match_id, orange, pink, watching, ask]:
                room = self._rooms.find(match_id)
                if room and room.users:
                    room.hear_from(server, Presence(orange, pink, watching))
                    if ask and room.watchers:
                        self._tell_presence(room)

    def _tell_presence(self, room: Room, ask: bool = False) -> None:
        if not self._notices.alone:
            self._notices.publish("presence", room.id, *room.presence_here(), ask)

    def _show_remark(self, match_id: str, remark: Remark) -> None:
        def fade(room: Room) -> None:
            if room.remark is remark:
                room.remark = None
                room.touch()

        if room := self._rooms.find(match_id):
            room.remark = remark
            room.touch()
            asyncio.get_running_loop().call_later(remark.seconds, fade, room)

    def _refresh_player(self, player_id: str) -> None:
        self._identities.drop(player_id)
        for room in self._rooms.of_player(player_id):
            self._refresh(room)

    def _refresh(self, room: Room) -> None:
        if room.users:
            self._tasks.start(("reload", room.id), partial(self._rooms.read, room.id))
        else:
            self._rooms.drop_if_idle(room.id)

    def _resync(self) -> None:
        """Notices may have been missed."""
        self._identities.clear()
        self._rooms.drop_all_idle()
        for room in self._rooms.watched():
            self._refresh(room)
            self._tell_presence(room, ask=True)

    async def _check(self) -> None:
        rooms = self._rooms.watched()
        for start in range(0, len(rooms), _CHECK_BATCH):
            batch = rooms[start : start + _CHECK_BATCH]
            for room in batch:
                room.forget_silent_servers(CHECK_SECONDS * 2.5)
                self._tell_presence(room)
            stored = await self._store.read(match_queries.sequence_numbers, [room.id for room in batch])
            for room in batch:
                if room.table and (room.id not in stored or stored[room.id] > room.table.game.seq):
                    self._refresh(room)
