"""Following a group live, and knowing who is in it now.

Changes come in bursts and a class has many pages open. So watchers are woken a moment after the first change, and
share one reading. Who is here is stored, so every server knows it.
"""

import asyncio
import itertools
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Collection, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from typing import Any, TypeVar

from cachetools import TTLCache
from sqlmodel import Session

from app.core.db.errors import Unavailable
from app.core.db.store import Store
from app.core.jobs import Background
from app.core.live.channel import Watcher
from app.core.live.hub import Hub, News
from app.core.live.topics import Topic, TopicKind, match_topic
from app.core.system import is_id, wall_ms
from app.groups.access import INSIDE, Role, no_such_group, require_open
from app.groups.queries import groups, members
from app.groups.snapshot import HERE_MS, GroupSnapshot, OpenMatch, read_group
from app.groups.tables import MemberRow
from app.matches.cache import MatchCache
from app.matches.model.seats import SeatedMatch
from app.players.device import Device
from app.players.player import Player
from app.players.tokens import watcher_at

T = TypeVar("T")
RECORD_SECONDS = 5
"""How often the server stores who is here. Every page is redrawn then too, in case it missed a change."""
_PAUSE_SECONDS = 0.3
_PAUSE_FOR_EACH = 0.004
_KINDS = (TopicKind.GROUP, TopicKind.BOARDS)


class GroupPresence:
    def __init__(self, store: Store, hub: Hub, cache: MatchCache, background: Background) -> None:
        self._store, self._hub, self._cache, self._background = store, hub, cache, background
        self._readings: TTLCache[tuple[str, bool], dict[Hashable, asyncio.Future[Any]]] = TTLCache(200, RECORD_SECONDS)
        self._following_inboxes = Counter[str]()
        hub.subscribe(TopicKind.GROUP, self._heard)

    def tell(self, group_id: str, *, only_a_move: bool = False) -> None:
        self._hub.tell_everywhere(Topic(TopicKind.GROUP, group_id), "moved" if only_a_move else "changed")

    async def read(self, group_id: str, viewer: Player | None) -> GroupSnapshot:
        """As the database has it now."""

        def read(session: Session) -> GroupSnapshot:
            _admit(session, group_id, viewer)
            return read_group(session, group_id)

        return await self._store.read(read)

    async def read_for_all(self, group_id: str) -> GroupSnapshot:
        """Each viewer must then pass `GroupSnapshot.role_of`."""
        return await self._store.read(read_group, group_id)

    async def shared(
        self, group_id: str, key: Hashable, read: Callable[[], Awaitable[T]], *, changes_with_moves: bool = True
    ) -> T:
        """Calls `read` once, and gives its result to all who ask until the group next changes."""
        readings = self._readings.setdefault((group_id, changes_with_moves), {})
        reading = readings.get(key)
        if reading is None or (reading.done() and reading.exception()):
            reading = readings[key] = asyncio.ensure_future(read())
        result: T = await asyncio.shield(reading)
        return result

    async def matches_of(self, boards: list[OpenMatch]) -> list[SeatedMatch]:
        return [await self._cache.as_of(board.id, board.seq) for board in boards]

    def follow(self, group_id: str, device: Device | None, *, each_move: bool) -> AbstractContextManager[Watcher]:
        kind = TopicKind.BOARDS if each_move else TopicKind.GROUP
        return self._hub.following(Topic(kind, group_id), watcher_at(device))

    async def arrive(self, group_id: str, viewer: Player | None) -> Role | None:
        """Refuse an outsider, and show a member as here without waiting for `record_who_is_here`."""
        member = await self._store.read(_admit, group_id, viewer)
        if member:
            await self._mark_here(member)
        return Role(member.role) if member else None

    async def arrive_everywhere(self, player: Player) -> None:
        """For a program that asks for its inbox, and so will hear of a pairing in any of its groups."""
        for member in await self._store.read(_memberships, [player.id]):
            await self._mark_here(member)

    @contextmanager
    def staying_everywhere(self, player: Player) -> Iterator[None]:
        """The same, for as long as it follows its inbox."""
        self._following_inboxes[player.id] += 1
        try:
            yield
        finally:
            self._following_inboxes -= Counter([player.id])

    async def _mark_here(self, member: MemberRow) -> None:
        since_ms = wall_ms() - member.here_ms
        if since_ms > RECORD_SECONDS * 1000:
            with suppress(Unavailable):  # what they asked for can still be read
                await self._store_here({member.group_id: {member.player_id}})
                if since_ms >= HERE_MS:
                    self.tell(member.group_id)

    async def record_who_is_here(self) -> None:
        here = defaultdict[str, set[str]](set)
        watched = [Topic(kind, group_id) for kind in _KINDS for group_id in self._hub.watched(kind)]
        in_matches = ((self._cache.at_hand(each), each) for each in self._hub.watched(TopicKind.MATCH))
        at_boards = (
            (match.terms.group, match_topic(each)) for match, each in in_matches if match and match.terms.group
        )
        for group_id, topic in itertools.chain(((each.id, each) for each in watched), at_boards):
            if channel := self._hub.channel(topic):
                here[group_id].update(each.player_id for each in channel.watchers if each.player_id and not each.hidden)
        try:
            if following := list(self._following_inboxes):
                for member in await self._store.read(_memberships, following):
                    here[member.group_id].add(member.player_id)
            await self._store_here(here)
        finally:
            for topic in watched:
                self._heard(topic.id, ["changed"])

    async def _store_here(self, here: dict[str, set[str]]) -> None:
        def write(session: Session, group_id: str) -> None:
            now = wall_ms()
            if groups.find(session, group_id, lock=True):
                members.note_here(session, group_id, here[group_id], now, now + HERE_MS)

        for group_id in filter(here.get, here):
            await self._store.write(write, group_id)

    def _heard(self, group_id: str, news: News) -> None:
        self._readings.pop((group_id, True), None)
        if news != ["moved"]:
            self._readings.pop((group_id, False), None)
        for kind in (TopicKind.BOARDS,) if news == ["moved"] else _KINDS:
            if self._hub.channel(topic := Topic(kind, group_id)):
                self._background.start(topic, partial(self._wake, topic))

    async def _wake(self, topic: Topic) -> None:
        if channel := self._hub.channel(topic):
            await asyncio.sleep(_PAUSE_SECONDS + _PAUSE_FOR_EACH * len(channel.watchers))
            channel.wake()


def _memberships(session: Session, player_ids: Collection[str]) -> list[MemberRow]:
    joined = (each for player_id in player_ids for each in groups.of_player(session, player_id))
    return [member for group, member in joined if member.role in INSIDE and not group.archived]


def _admit(session: Session, group_id: str, viewer: Player | None) -> MemberRow | None:
    """Someone who is waiting for approval is let as far as the group's name."""
    group = groups.find(session, group_id) if is_id(group_id) else None
    member = members.find(session, group_id, viewer.id) if group and viewer else None
    member = None if member is None or member.role == Role.FORMER else member
    if group is None or not (member or group.public):
        raise no_such_group()
    require_open(group)
    return member
