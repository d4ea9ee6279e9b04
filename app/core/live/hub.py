"""This server's channels, and its line to the other servers.

News between servers is best effort, so whoever subscribes must also cope with hearing nothing.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any, TypeAlias

from app.core.db.database import Database, Notice
from app.core.live.channel import Channel, RoleOf, Watcher
from app.core.live.topics import Topic, TopicKind

News: TypeAlias = list[Any]
"""JSON values, of which the first says what kind of news it is."""
Subscriber: TypeAlias = Callable[[str, News], None]
"""Is given the topic's id and the news."""

PRESENCE_SECONDS = 5
"""How often each server repeats who is watching on it."""
_ANSWER_SECONDS = 0.1
_BATCH = 500


class Hub:
    def __init__(self, database: Database) -> None:
        self._notices = database.notices(self._heard, self._reconnected)
        self._channels: dict[Topic, Channel] = {}
        self._subscribers: defaultdict[str, list[Subscriber]] = defaultdict(list)
        self._after_gap: list[Callable[[], None]] = []
        self._closing = False
        self.watchers = 0

    async def start(self) -> None:
        await self._notices.start()

    async def stop(self) -> None:
        await self._notices.stop()

    @property
    def alone(self) -> bool:
        """Whether it is known that there is no other server, and so no news to miss."""
        return self._notices.alone

    def subscribe(self, kind: TopicKind, subscriber: Subscriber) -> None:
        self._subscribers[kind].append(subscriber)

    def after_gap(self, catch_up: Callable[[], None]) -> None:
        """Run this whenever news may have been missed."""
        self._after_gap.append(catch_up)

    def tell_everywhere(self, topic: Topic, *news: object) -> None:
        self._deliver(topic.kind, topic.id, list(news))
        self.tell_elsewhere(topic, *news)

    def tell_elsewhere(self, topic: Topic, *news: object) -> None:
        self._notices.publish(*topic, *news)

    def channel(self, topic: Topic) -> Channel | None:
        """There is one only while somebody here has the topic open."""
        return self._channels.get(topic)

    def wake(self, topic: Topic, first: str | None = None) -> None:
        if channel := self._channels.get(topic):
            channel.wake(first)

    def watched(self, kind: TopicKind) -> list[str]:
        return [topic.id for topic, channel in self._channels.items() if topic.kind is kind and channel.watchers]

    @contextmanager
    def watching(self, topic: Topic, role_of: RoleOf, watcher: Watcher) -> Iterator[Watcher]:
        """The watcher begins behind, and hears of every change from now on."""
        with self._opened(topic, role_of) as channel:
            self._add(channel, watcher)
            try:
                channel.came_or_went(watcher)
                self._tell_presence(channel, ask=len(channel.watchers) == 1)
                yield watcher
            finally:
                self._remove(channel, watcher)
                channel.came_or_went(watcher)
                self._tell_presence(channel)

    @contextmanager
    def following(self, topic: Topic, watcher: Watcher) -> Iterator[Watcher]:
        """The same for a topic that has no presence, so that coming and going wakes nobody."""
        with self._opened(topic, None) as channel:
            self._add(channel, watcher)
            try:
                yield watcher
            finally:
                self._remove(channel, watcher)

    def hide(self, topic: Topic, watcher: Watcher, hidden: bool) -> None:
        if watcher.hidden != hidden:
            watcher.hidden = hidden
            self._tell_presence(self._channels[topic])

    def every_watcher(self) -> list[Watcher]:
        return [watcher for channel in self._channels.values() for watcher in channel.watchers]

    @asynccontextmanager
    async def looking_in(self, topic: Topic, role_of: RoleOf) -> AsyncIterator[Channel]:
        """Learn who is watching on any server, without being counted among them."""
        with self._opened(topic, role_of) as channel:
            if not channel.watchers and not self._notices.alone:
                self._tell_presence(channel, ask=True)
                await asyncio.sleep(_ANSWER_SECONDS)
            yield channel

    def close_watchers(self) -> None:
        """End every stream, and any that opens from now on: the server is stopping."""
        self._closing = True
        for channel in self._channels.values():
            channel.close()

    async def repeat_presence(self) -> None:
        for count, channel in enumerate(list(self._channels.values()), 1):
            if channel.watchers:
                channel.forget_silent_servers(PRESENCE_SECONDS * 2.5)
                self._tell_presence(channel)
            if not count % _BATCH:
                await asyncio.sleep(0)

    @contextmanager
    def _opened(self, topic: Topic, role_of: RoleOf | None) -> Iterator[Channel]:
        channel = self._channels[topic] = self._channels.get(topic) or Channel(topic, role_of)
        channel.users += 1
        try:
            yield channel
        finally:
            channel.users -= 1
            if not channel.users:
                del self._channels[topic]

    def _add(self, channel: Channel, watcher: Watcher) -> None:
        watcher.closed = self._closing
        channel.watchers.add(watcher)
        self.watchers += 1

    def _remove(self, channel: Channel, watcher: Watcher) -> None:
        channel.watchers.discard(watcher)
        self.watchers -= 1

    def _tell_presence(self, channel: Channel, ask: bool = False) -> None:
        if channel.has_presence and not self._notices.alone:
            self.tell_elsewhere(channel.topic, "presence", channel.presence_here(), ask)

    def _heard(self, server: str, notice: Notice) -> None:
        match notice:
            case [kind, topic_id, "presence", counts, ask]:
                if channel := self._channels.get(Topic(kind, topic_id)):
                    channel.hear_from(server, counts)
                    if ask and channel.watchers:
                        self._tell_presence(channel)
            case [kind, topic_id, *news]:
                self._deliver(kind, topic_id, news)

    def _deliver(self, kind: str, topic_id: str, news: News) -> None:
        for subscriber in self._subscribers.get(kind, ()):
            subscriber(topic_id, news)

    def _reconnected(self) -> None:
        for catch_up in self._after_gap:
            catch_up()
        for channel in self._channels.values():
            if channel.watchers:
                self._tell_presence(channel, ask=True)
