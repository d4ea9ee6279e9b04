"""One topic on this server: who is watching it here, and what the other servers say of it."""

import asyncio
import itertools
import time
from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from app.core.live.topics import Topic


class Watcher:
    """An open page or stream. It is told only that something changed, and then sends the whole state."""

    __slots__ = ("_waiter", "behind", "closed", "hidden", "player_id", "signed_out", "token")

    def __init__(self, player_id: str | None = None, token: str | None = None) -> None:
        self.player_id, self.token = player_id, token
        self.signed_out = False
        """Whether it was closed because its token had ceased to be that player's."""
        self.hidden = False
        """Whether the page has said that it is not on the screen."""
        self.behind = True
        self.closed = False
        self._waiter: asyncio.Future[None] | None = None

    async def changed(self) -> bool:
        """Wait for a change, or return False on `release` or on closing."""
        if not self.behind and not self.closed:
            self._waiter = asyncio.get_running_loop().create_future()
            await self._waiter
        behind, self.behind = self.behind, False
        return behind and not self.closed

    def wake(self) -> None:
        self.behind = True
        self.release()

    def close(self) -> None:
        self.closed = True
        self.release()

    def release(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)


RoleOf: TypeAlias = Callable[[str | None], str]
"""What a watcher counts as, given their player's id. Presence is the number of watchers in each role."""

SPECTATOR = "spectator"
_FEW = 6
_COUNTS_A_SECOND = 20
"""How many pushes a second may go to telling a crowd its size."""
_stamps = itertools.count(1)


class Channel:
    __slots__ = ("_counting", "_elsewhere", "_role_of", "has_presence", "stamp", "topic", "users", "watchers")

    def __init__(self, topic: Topic, role_of: RoleOf | None) -> None:
        self.topic = topic
        self.users = 0
        """How many tasks have it open. It ends with the last."""
        self.watchers: set[Watcher] = set()
        self.stamp = next(_stamps)
        """Changes whenever the watchers are woken, and is never used twice."""
        self.has_presence = role_of is not None
        self._role_of: RoleOf = role_of or str
        self._elsewhere: dict[str, tuple[Mapping[str, int], float]] = {}
        self._counting: asyncio.TimerHandle | None = None

    def wake(self, first: str | None = None) -> None:
        """Tell every watcher that something changed, beginning with those in one role."""
        self.stamp = next(_stamps)
        for watcher in self.watchers if first else ():
            if self._role_of(watcher.player_id) == first:
                watcher.wake()
        for watcher in self.watchers:
            watcher.wake()

    def came_or_went(self, watcher: Watcher) -> None:
        self._presence_changed([self._role_of(watcher.player_id)])

    def _presence_changed(self, roles: Iterable[str]) -> None:
        """Telling all of each spectator would cost the square of their number. So the more there are, the later."""
        if len(self.watchers) <= _FEW or any(not role.startswith(SPECTATOR) for role in roles):
            self.wake()
        elif self._counting is None:
            self._counting = asyncio.get_running_loop().call_later(len(self.watchers) / _COUNTS_A_SECOND, self._count)

    def _count(self) -> None:
        self._counting = None
        self.wake()

    def close(self) -> None:
        for watcher in self.watchers:
            watcher.close()

    def presence_here(self) -> dict[str, int]:
        """Hidden watchers count in their role, and again under `_hidden(role)`."""
        counts: dict[str, int] = {}
        for watcher in self.watchers:
            role = self._role_of(watcher.player_id)
            for each in (role, _hidden(role)) if watcher.hidden else (role,):
                counts[each] = counts.get(each, 0) + 1
        return counts

    def looking_here(self, role: str) -> bool:
        return any(not watcher.hidden and self._role_of(watcher.player_id) == role for watcher in self.watchers)

    def anyone_looking(self, role: str) -> bool:
        counts = self.presence()
        return counts.get(role, 0) > counts.get(_hidden(role), 0)

    def presence(self) -> dict[str, int]:
        everywhere = self.presence_here()
        for counts, _ in self._elsewhere.values():
            everywhere |= {role: everywhere.get(role, 0) + count for role, count in counts.items()}
        return everywhere

    def hear_from(self, server: str, counts: Mapping[str, int]) -> None:
        before, _ = self._elsewhere.get(server, ({}, 0))
        self._elsewhere[server] = (counts, time.monotonic())
        if changed := [role for role in {*counts, *before} if counts.get(role) != before.get(role)]:
            self._presence_changed(changed)

    def forget_silent_servers(self, seconds: float) -> None:
        oldest = time.monotonic() - seconds
        heard = {server: said for server, said in self._elsewhere.items() if said[1] >= oldest}
        if len(heard) < len(self._elsewhere):
            self._elsewhere = heard
            self.wake()


def _hidden(role: str) -> str:
    return f"{role}:hidden"
