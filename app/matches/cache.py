"""Reading matches, through a bounded cache that may be thrown away at any time."""

import asyncio
import time
from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from cachetools import LRUCache

from app.core.db.readers import ReadLane
from app.core.db.store import Store
from app.core.jobs import Background
from app.core.live.hub import Hub, News
from app.core.live.topics import TopicKind, match_topic
from app.core.refusals import Closed, NotFound
from app.core.system import is_id
from app.matches.fail_fast_lock import FailFastLock
from app.matches.model.log import Entry, EntryKind
from app.matches.model.seats import SeatedMatch
from app.matches.model.state import MatchState
from app.matches.queries import matches
from app.matches.rows import rebuild, replayed
from app.rules import Seat, phrase

CACHED_MATCHES = 2000
CHECK_SECONDS = 5
"""How often watched matches are compared with the database, which heals a lost notice."""
_CHECK_BATCH = 500
_ONLY_IN_THE_LOG = {EntryKind.PLAY, EntryKind.LAYOUT, EntryKind.DRAFT, EntryKind.GO_ON}
"""These change no seat or name, so a notice carries them, and another server need not read the match again."""
_REBUILD_SECONDS, _REST_SECONDS = 0.002, 0.001


def no_such_match() -> NotFound:
    return NotFound("no_such_match", phrase("There is no match at this address. The link may have been cut short."))


def _blocked_match() -> Closed:
    return Closed("no_such_match", phrase("Whoever runs this site has blocked this match."))


class Slot:
    """A match's place in the cache. It lasts while anything refers to it, so a match has only one at a time."""

    __slots__ = ("__weakref__", "changes", "id", "lock", "match")

    def __init__(self, match_id: str) -> None:
        self.id = match_id
        self.match: SeatedMatch | None = None
        self.lock = FailFastLock()
        self.changes = 0
        """How often `match` has been replaced or doubted."""


class MatchCache:
    def __init__(self, store: Store, hub: Hub, background: Background) -> None:
        self._store, self._hub, self._background = store, hub, background
        self._slots: WeakValueDictionary[str, Slot] = WeakValueDictionary()
        self._recent: LRUCache[str, Slot] = LRUCache(CACHED_MATCHES)
        self._rebuilding = asyncio.Lock()
        hub.subscribe(TopicKind.MATCH, self._match_changed)
        hub.subscribe(TopicKind.PLAYER, self._player_changed)
        hub.after_gap(self._doubt_all)

    def slot(self, match_id: str) -> Slot:
        slot = self._slots.get(match_id)
        if slot is None:
            if not is_id(match_id):
                raise no_such_match()
            slot = self._slots[match_id] = Slot(match_id)
        return slot

    def is_latest(self, match: SeatedMatch) -> bool:
        slot = self._slots.get(match.id)
        return slot is not None and slot.match is match

    async def read(self, match_id: str) -> SeatedMatch:
        """The match as the database has it now. It queues without the match's lock, which a move may need."""
        slot = self.slot(match_id)
        changes = slot.changes
        stored, known = await self._load(slot, ReadLane.ASKED)
        async with slot.lock.reading():
            return self._take_in(slot, stored, known) if slot.changes == changes else await self.reload(slot)

    async def read_for_play(self, match_id: str) -> SeatedMatch:
        """The same, ahead of all that visitors have asked for."""
        slot = self.slot(match_id)
        async with slot.lock.reading():
            return await self.reload(slot)

    async def as_of(self, match_id: str, seq: int) -> SeatedMatch:
        """The match with at least that much of its log, from the cache if it has it."""
        match = self.slot(match_id).match
        return match if match and match.state.seq >= seq else await self.read(match_id)

    def at_hand(self, match_id: str) -> SeatedMatch | None:
        slot = self._slots.get(match_id)
        return slot.match if slot else None

    async def read_many(self, match_ids: list[str]) -> list[SeatedMatch]:
        """Read past the cache: a list must not push out the matches being played.

        All lists take turns to be replayed, with rests between. In threads, they would keep the interpreter from moves.
        """
        waiting, rebuilt = deque(await self._store.read(matches.load_many, match_ids)), []
        while waiting:
            async with self._rebuilding:
                rest_at = time.perf_counter() + _REBUILD_SECONDS
                rebuilt.append(rebuild(waiting.popleft()))
                while waiting and time.perf_counter() < rest_at:
                    rebuilt.append(rebuild(waiting.popleft()))
                if time.perf_counter() >= rest_at:
                    await asyncio.sleep(_REST_SECONDS)
        return rebuilt

    async def reload(self, slot: Slot) -> SeatedMatch:
        """Catch up with the database. The caller holds the slot's lock."""
        return self._take_in(slot, *await self._load(slot, ReadLane.MOVES))

    async def _load(self, slot: Slot, lane: ReadLane) -> tuple[matches.StoredMatch | None, MatchState | None]:
        """What is stored, and the state that its part of the log follows."""
        known = slot.match.state if slot.match else None
        stored = await self._store.read_in(lane, matches.load, slot.id, known.seq if known else 0)
        if stored and known and stored.row.seq < known.seq:  # the database has been put back to an earlier state
            return await self._store.read_in(lane, matches.load, slot.id), None
        return stored, known

    def _take_in(self, slot: Slot, stored: matches.StoredMatch | None, known: MatchState | None) -> SeatedMatch:
        if stored is None or stored.row.blocked:
            slot.changes += slot.match is not None
            slot.match = None
            if channel := self._hub.channel(match_topic(slot.id)):
                channel.close()
            raise _blocked_match() if stored else no_such_match()
        match = rebuild(stored, known)
        self._recent[slot.id] = slot
        if slot.match is None or match != slot.match:
            slot.match = match
            slot.changes += 1
            self._hub.wake(match_topic(slot.id))
        return slot.match

    def committed(self, match: SeatedMatch, entries: Sequence[Entry]) -> None:
        """Take in what this server has just committed, and announce it."""
        self._replace(self.slot(match.id), match)
        if not self._hub.alone:
            carried = entries if all(entry.kind in _ONLY_IN_THE_LOG for entry in entries) else ()
            self._hub.tell_elsewhere(match_topic(match.id), "committed", match.state.seq, *carried)

    def _replace(self, slot: Slot, match: SeatedMatch) -> None:
        """Whoever must now act hears first."""
        self._recent[slot.id], slot.match = slot, match
        slot.changes += 1
        self._hub.wake(match_topic(slot.id), first=match.state.to_act)

    async def check_watched(self) -> None:
        watched = self._hub.watched(TopicKind.MATCH)
        for start in range(0, len(watched), _CHECK_BATCH):
            batch = watched[start : start + _CHECK_BATCH]
            stored = await self._store.read(matches.seq_and_names, batch)
            for slot in filter(None, map(self._slots.get, batch)):
                if slot.match and stored.get(slot.id) != (slot.match.state.seq, *map(slot.match.names.get, Seat)):
                    self._doubt(slot)

    def _match_changed(self, match_id: str, news: News) -> None:
        slot = self._slots.get(match_id)
        match news:
            case ["committed", seq, *entries] if slot and not (slot.match and slot.match.state.seq >= seq):
                if slot.match and slot.match.state.seq + len(entries) == seq and not slot.lock.locked():
                    self._replace(slot, replace(slot.match, state=replayed(slot.match.state, entries)))
                else:
                    self._doubt(slot)

    def _player_changed(self, player_id: str, _: News) -> None:
        for slot in list(self._slots.values()):
            if slot.match is None:
                slot.changes += 1  # it may be on its way, with the player as they were
            elif player_id in slot.match.holders or player_id == slot.match.invited:
                self._doubt(slot)

    def _doubt_all(self) -> None:
        for slot in list(self._slots.values()):
            self._doubt(slot)

    def _doubt(self, slot: Slot) -> None:
        """Read it again if it is in use, and otherwise when it next is."""
        slot.changes += 1
        if slot.lock.locked() or self._hub.channel(match_topic(slot.id)):
            self._background.start(("reload", slot.id), partial(self.read_for_play, slot.id))
        else:
            slot.match = None
