"""Who waits behind whom in the store, and what becomes of work that nobody waits for."""

import asyncio
import threading
from contextlib import asynccontextmanager

import psycopg
import pytest
from sqlalchemy import text

from app.core.db import store as store_module
from app.core.db.errors import Unavailable
from app.core.db.opening import open_database
from app.core.db.postgres.connections import connect
from app.core.db.readers import THREADS, ReadLane
from app.core.db.store import Store
from app.matches.watching import Watching
from app.players.keys import Keys
from app.players.tokens import Tokens
from tests.support.commands import sql
from tests.support.databases import migrated
from tests.support.players import LAYOUT, Seated, ok, pair, play_round
from tests.support.server import until
from tests.support.site import site


@asynccontextmanager
async def started(url):
    store, gate = Store(open_database(migrated(url))), threading.Event()
    store.start()
    try:
        yield store, gate
    finally:
        gate.set()
        await store.stop()


def fill_the_lane(store, gate):
    return [asyncio.ensure_future(store.read(lambda _: gate.wait(20))) for _ in range(THREADS[ReadLane.ASKED])]


def test_a_read_that_is_cancelled_in_the_queue_never_runs(sqlite_url):
    ran = []

    async def scenario():
        async with started(sqlite_url) as (store, gate):
            busy = fill_the_lane(store, gate)
            cancelled = asyncio.create_task(store.read(lambda _: ran.append("cancelled")))
            await asyncio.sleep(0)
            cancelled.cancel()
            gate.set()
            await asyncio.gather(*busy, store.read(lambda _: ran.append("later")))

    asyncio.run(scenario())
    assert ran == ["later"]


def test_a_write_that_was_refused_for_its_wait_is_never_stored(database_url, monkeypatch):
    monkeypatch.setattr(store_module, "LONGEST_WAIT_SECONDS", 0.2)

    async def scenario():
        async with started(database_url) as (store, gate):

            def write(session):
                session.execute(text("UPDATE heartbeat SET downtime_ms = 7"))
                gate.wait(20)

            outcomes = await asyncio.gather(store.write(write), store.write(write), return_exceptions=True)
            gate.set()
            await store.write_first(lambda _: None)
            return [type(each) for each in outcomes]

    assert asyncio.run(scenario()) == [Unavailable, Unavailable]  # one under way, and one in the queue
    assert sql(database_url, "SELECT downtime_ms FROM heartbeat") == [(0,)]


def test_the_heartbeat_goes_ahead_of_queued_writes(sqlite_url):
    order = []

    async def scenario():
        async with started(sqlite_url) as (store, gate):
            queued = [store.write(lambda _: gate.wait(20) and order.append("other")) for _ in range(5)]
            writes = asyncio.gather(*queued, store.write_first(lambda _: order.append("beat")))
            await asyncio.sleep(0)
            gate.set()
            await writes

    asyncio.run(scenario())
    assert order.index("beat") <= 1


def test_moves_clocks_and_the_computer_go_on_while_every_visitors_reader_is_taken(sqlite_url, ready_engine):
    gate = threading.Event()
    with site(sqlite_url, ready_engine) as client:
        services = client.app.site.services
        ana, ben = pair(client, clock={"seconds": 600, "increment": 0})
        version = play_round(ana, ben, ("a1", "c3"))["version"]
        solo = Seated.create(client, opponent="computer", level=1, starter="opponent")
        solo_version = solo.state()["version"]
        store, cache = services[Keys]._store, services[Watching]._cache
        cache.slot(ana.id).match = None
        services[Tokens]._drop_all()
        try:
            busy = client.portal.call(fill_the_lane_later, store, gate)
            page = client.portal.start_task_soon(services[Watching].read, ana.id)
            ok(ben.send("play", version, square="a2"))
            from_a_page = {"hx-request": "true", "cookie": f"watch_player={ana.token}"}
            move = {"version": version + 1, "square": "c2"}
            assert client.post(f"/m/{ana.id}/act", data=move, headers=from_a_page).status_code == 200
            solo.act("layout", version=solo_version, layout=LAYOUT)
            until(lambda: cache.at_hand(solo.id).state.version == solo_version + 2)
            beat = sql(sqlite_url, "SELECT beat_ms FROM heartbeat")
            until(lambda: sql(sqlite_url, "SELECT beat_ms FROM heartbeat") > beat)
            assert client.get("/healthz").is_success
            assert [each for each in (page, *busy) if each.done()] == []
        finally:
            gate.set()
        assert page.result().state.version == version + 2


async def fill_the_lane_later(store, gate):
    return fill_the_lane(store, gate)


def test_a_connection_gives_up_on_an_answer_that_never_comes(postgres):
    link = connect({"conninfo": postgres.new_database()}, {"lock_timeout": 1}, patience=5)
    link.patience = 0.1
    with pytest.raises(psycopg.OperationalError, match="no answer"):
        link.execute("SELECT pg_sleep(2)")
    assert link.closed
