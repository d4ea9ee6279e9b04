"""Two hubs on one database, with a topic that is not a match."""

import asyncio
from contextlib import AsyncExitStack, closing

from app.core.db.opening import open_database
from app.core.live.channel import Watcher
from app.core.live.hub import Hub
from app.core.live.topics import TopicKind, match_topic, player_topic
from tests.support.databases import migrated

ANA = player_topic("ana")


def with_two_hubs(database_url, scenario):
    async def run():
        async with AsyncExitStack() as stack, asyncio.timeout(20):
            hubs = [Hub(stack.enter_context(closing(open_database(database_url)))) for _ in range(2)]
            for hub in hubs:
                await hub.start()
                stack.push_async_callback(hub.stop)
            heard = asyncio.Event()
            hubs[1].subscribe(TopicKind.MATCH, lambda *_: heard.set())
            while not heard.is_set():
                hubs[0].tell_elsewhere(match_topic("hello"), "hello")
                await asyncio.sleep(0.01)
            await scenario(*hubs)

    migrated(database_url)
    asyncio.run(run())


def test_news_reaches_the_subscribers_of_its_kind_on_every_server(database_url):
    async def scenario(one, other):
        heard = asyncio.Queue()
        for name, hub in {"one": one, "other": other}.items():
            hub.subscribe(TopicKind.PLAYER, lambda topic_id, news, name=name: heard.put_nowait((name, topic_id, news)))
        one.tell_everywhere(match_topic("ana"), "stored", 1)
        one.tell_everywhere(ANA, "renamed", 7)
        assert [await heard.get() for _ in range(2)] == [(name, "ana", ["renamed", 7]) for name in ("one", "other")]

    with_two_hubs(database_url, scenario)


def test_watchers_wake_for_their_own_topic_and_are_counted_everywhere(database_url):
    async def scenario(one, other):
        with one.watching(ANA, str, Watcher("ana")) as here, other.watching(ANA, str, Watcher("ben")):
            while one.channel(ANA).presence() != {"ana": 1, "ben": 1}:
                await here.changed()
            here.behind = False
            one.wake(match_topic("ana"))
            assert not here.behind
            one.wake(ANA)
            assert await here.changed()
        assert (one.channel(ANA), one.watchers) == (None, 0)

    with_two_hubs(database_url, scenario)
