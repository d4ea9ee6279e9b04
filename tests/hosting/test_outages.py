"""A database that cannot be written, or is frozen: the move gets a 503, and play resumes by itself afterwards."""

import signal
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import psycopg
import pytest

from app.storage.opening import open_database
from tests.hosting.operating import sql, succeeds, together
from tests.hosting.streams import events, page_socket, panel_at
from tests.support.players import Seated, ok, pair, play_round, refused
from tests.support.postgres import Postgres
from tests.support.server import Server, until

pytestmark = pytest.mark.slow

PATIENCE_SECONDS = 10
"""Twice what is promised, for a busy machine, and far less than the waits that must not happen."""
CLOCK = {"seconds": 600, "increment": 0}
OFTEN = {"app.live.hub.PRESENCE_SECONDS": 0.5, "app.matches.cache.CHECK_SECONDS": 1}


@pytest.fixture(scope="module")
def on_sqlite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outages")
    with Server(
        f"sqlite:///{folder}/watch.db", folder, constants={"app.storage.database.LOCK_WAIT_SECONDS": 0.3}
    ) as server:
        yield server


@pytest.fixture(scope="module")
def cluster():
    with Postgres() as own:  # not the one that other tests share: this one gets stopped
        yield own


@pytest.fixture(scope="module")
def on_postgres(cluster, tmp_path_factory):
    url, folder = cluster.new_database(), tmp_path_factory.mktemp("outages")
    with together(*(Server(url, folder, constants=OFTEN) for _ in range(2))) as servers:
        yield servers


def file_of(server):
    return Path(server.database_url.removeprefix("sqlite:///"))


@contextmanager
def full_disk(server):
    """No file of the server's may grow: root too is held to this limit."""
    if sys.platform != "linux":
        pytest.skip("only Linux can limit a running process")
    process = psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (Path(f"{file_of(server)}-wal").stat().st_size, before[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, before)


@contextmanager
def locked_by_another_program(server):
    with closing(sqlite3.connect(file_of(server), isolation_level=None)) as connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def locked_by_a_frozen_server(server):
    with closing(open_database(server.database_url)) as database, database.write_lock():
        yield


@contextmanager
def read_only_file(server):
    """Permissions stop neither root nor an open file. SQLite does heed the write version in the file's header."""

    def set_write_version(version):
        with closing(sqlite3.connect(file_of(server), timeout=20)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with file_of(server).open("r+b") as file:
            file.seek(18)
            file.write(bytes([version]))

    set_write_version(3)
    try:
        yield
    finally:
        set_write_version(2)


@contextmanager
def locked_table(server):
    with psycopg.connect(server.database_url) as connection:
        connection.execute("LOCK TABLE action IN EXCLUSIVE MODE")
        yield


@contextmanager
def read_only_database(server):
    """As after a failover to a standby."""
    cluster_url, _, name = server.database_url.rpartition("/")

    def set_read_only(value):
        with psycopg.connect(f"{cluster_url}/postgres", autocommit=True) as connection:
            connection.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = {value}")
            if value == "on":
                connection.execute(
                    "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = %s", [name]
                )

    set_read_only("on")
    try:
        yield
    finally:
        set_read_only("off")


def assert_play_survives(server, fault, cause):
    with server.client() as client:
        ana, ben = pair(client)
        before = ana.lay()
        with events(ana) as stream:
            with fault(server):
                answer = ben.send("play", square="a1")
                assert refused(answer, 503) == "database_unavailable"
                assert "cannot save just now" in answer.json()["message"]
                assert answer.headers["retry-after"]
                assert ben.state() == before
            # A connection opened in mid-fault may take one more try to be replaced.
            until(lambda: ben.send("play", version=before["version"], square="a2").is_success)
            assert stream.reaches(before["version"] + 1)["rounds"][0]["moves"] == ["a2"]
    log = server.log.read_text()
    assert cause in log
    assert "Traceback" not in log
    assert "Faults found: 0" in succeeds(server.database_url, "check")


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (full_disk, "disk I/O error"),
        (locked_by_another_program, "database is locked"),
        (locked_by_a_frozen_server, "holding the write lock"),
        (read_only_file, "readonly database"),
    ],
)
def test_sqlite(on_sqlite, fault, cause):
    assert_play_survives(on_sqlite, fault, cause)


@pytest.mark.parametrize(("fault", "cause"), [(locked_table, "lock timeout"), (read_only_database, "read-only")])
def test_postgresql(on_postgres, fault, cause):
    assert_play_survives(on_postgres[0], fault, cause)


def test_a_full_disk_can_be_read(on_sqlite):
    with on_sqlite.client() as client:
        ana, ben = pair(client, rounds=1)
        play_round(ana, ben)
        client.cookies["watch_player"] = ana.token
        with full_disk(on_sqlite):
            assert refused(client.post("/api/v1/matches"), 503) == "database_unavailable"
            for path in ("/statistics", "/matches", "/", "/settings", "/people", f"/m/{ana.id}", f"/m/{ana.id}/replay"):
                assert client.get(path).status_code == 200, path
            for path in ("/healthz", "/api/v1/me/statistics", "/api/v1/matches", "/api/v1/me/inbox"):
                assert client.get(path).status_code == 200, path
        until(lambda: client.post("/api/v1/matches").is_success)


def test_a_page_gets_the_plain_message_too(on_sqlite):
    with on_sqlite.client() as client:
        ana, ben = pair(client)
        move = {"version": ana.lay()["version"], "square": "a1"}
        client.cookies["watch_player"] = ben.token
        with read_only_file(on_sqlite):
            answer = client.post(f"/m/{ben.id}/act", data=move, headers={"hx-request": "true"})
    assert answer.status_code == 503
    assert "cannot save just now" in answer.text


@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_pages_catch_up_after_postgresql_restarts(cluster, on_postgres, mode):
    first, second = on_postgres
    with first.client() as one, second.client() as other:
        ana, ben = pair(one, other)
        version = ana.lay()["version"]
        with events(ana) as stream, page_socket(first.url, ana) as page:
            panel_at(page, version)
            cluster.stop(mode)
            try:
                assert refused(ben.send("play", version=version, square="a1"), 503) == "database_unavailable"
                assert refused(other.get("/healthz"), 503) == "database_unavailable"
            finally:
                cluster.start()
            ben.act("play", version=version, square="a1")
            assert stream.reaches(version + 1)["rounds"][0]["moves"] == ["a1"]
            assert panel_at(page, version + 1)
    assert "Traceback" not in first.log.read_text() + second.log.read_text()


def test_a_frozen_postgresql_gets_refusals_and_then_play_resumes(cluster, on_postgres):
    server = on_postgres[0]
    with server.client() as client, ThreadPoolExecutor(24) as threads:
        client.timeout = PATIENCE_SECONDS
        ana, ben = pair(client, clock=CLOCK)
        before = play_round(ana, ben, ("a1", "c3"))
        version, cookie = before["version"], {"cookie": f"watch_player={ben.token}"}
        requests = [
            lambda: ben.send("play", version=version, square="a2"),
            lambda: client.post(f"/m/{ben.id}/act", data={"version": version, "square": "a2"}, headers=cookie),
            lambda: client.get("/healthz"),
            lambda: client.get("/statistics", headers=cookie),
            lambda: client.get(ana.path),
            lambda: client.post("/api/v1/matches"),
        ]
        with cluster.frozen():
            answers = list(threads.map(lambda send: send(), requests * 4))
            assert {answer.status_code for answer in answers} == {503}
            assert refused(client.get("/healthz"), 503) == "database_unavailable"
        until(server.healthy)
        assert ben.send("play", version=version, square="a2").status_code in (200, 409)  # its commit may have begun
        assert ana.play("c2")["rounds"][0]["moves"] == ["a1", "c3", "a2", "c2"]
    assert "does not answer" in server.log.read_text()
    assert "Traceback" not in server.log.read_text()
    assert "Faults found: 0" in succeeds(server.database_url, "check")


def test_timed_play_goes_on_while_the_heartbeats_row_is_held(on_postgres):
    url = on_postgres[0].database_url
    with on_postgres[0].client() as one, on_postgres[1].client() as other:
        ana, ben = pair(one, other, clock=CLOCK)
        play_round(ana, ben, ("a1", "c3"))
        with psycopg.connect(url) as holder:
            holder.execute("SELECT * FROM heartbeat FOR UPDATE")
            until(lambda: ana.state()["clocks"]["pink_ms"] < 598_000)  # longer than a beat is good for
            ben.play("a2")
            ana.play("c2")
            left_ms = ben.state()["clocks"]["pink_ms"]
        until(lambda: sql(url, "SELECT id FROM heartbeat") == [(1,)])
        assert ben.play("b2")["clocks"]["pink_ms"] <= left_ms


def test_a_server_frozen_in_the_middle_of_a_move_does_not_keep_its_match(on_postgres):
    healthy, victim = on_postgres
    url, process = healthy.database_url, psutil.Process(victim.process.pid)
    blocked = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    with healthy.client() as one, victim.client() as other, ThreadPoolExecutor(1) as thread:
        ana, ben = pair(one, other, clock=CLOCK)
        version = play_round(ana, ben, ("a1", "c3"))["version"]
        try:
            with psycopg.connect(url) as holder, psycopg.connect(url, autocommit=True) as onlooker:
                holder.execute("SELECT 1 FROM match WHERE id = %s FOR NO KEY UPDATE", [ben.id])
                interrupted = thread.submit(ben.send, "play", version, square="b1")
                until(lambda: onlooker.execute(blocked).fetchone())
                process.suspend()
            elsewhere = Seated(one, ben.token, ben.id)
            until(lambda: elsewhere.send("play", version, square="a2").is_success, PATIENCE_SECONDS)
        finally:
            process.resume()
        assert interrupted.result().status_code in (409, 503)
        assert ben.state()["rounds"][0]["moves"] == ["a1", "c3", "a2"]
    assert "Faults found: 0" in succeeds(url, "check")


def test_nor_does_one_frozen_in_the_middle_of_a_batch(on_postgres):
    """PostgreSQL does not count that as idle."""
    server = on_postgres[0]
    with (
        server.client() as client,
        closing(psycopg.connect(server.database_url, application_name="watch-game")) as frozen,
    ):
        ana, ben = pair(client)
        version = ana.lay()["version"]
        frozen.pgconn.enter_pipeline_mode()
        frozen.pgconn.send_query_params(f"UPDATE match SET seq = seq WHERE id = '{ana.id}'".encode(), None)
        frozen.pgconn.send_flush_request()
        frozen.pgconn.flush()
        assert frozen.pgconn.get_result().command_tuples == 1
        until(lambda: ben.send("play", version, square="a1").is_success, PATIENCE_SECONDS)


def test_the_first_notice_after_a_lost_connection_arrives(on_postgres):
    """A reaction is never stored, so nothing else could make up for it."""
    first, second = on_postgres
    with first.client() as one, second.client() as other:
        ana, ben = pair(one, other)
        with events(ana) as stream:
            speakers = "pg_stat_activity WHERE datname = current_database() AND query LIKE 'SELECT pg_notify%%'"
            assert sql(first.database_url, f"SELECT pg_terminate_backend(pid, 5000) FROM {speakers}")
            ok(other.post(f"{ben.path}/reactions", json={"reaction": "hello"}, headers=ben.headers), 204)
            assert stream.until(lambda state: state["presence"]["reaction"])


def test_a_change_whose_notice_is_lost_is_found(on_postgres):
    with on_postgres[0].client() as client:
        ana = Seated.create(client)
        with events(ana) as stream:
            sql(
                on_postgres[0].database_url,
                f"INSERT INTO action (match_id, seq, type, seat, at_ms) VALUES ('{ana.id}', 1, 'cancel', 'orange', 0)",
                f"UPDATE match SET seq = 1, status = 'cancelled' WHERE id = '{ana.id}'",
            )
            assert stream.reaches(1)["status"] == "cancelled"


def test_a_dead_servers_visitors_stop_showing_as_present(on_postgres):
    """This and the next come last, since each leaves a server dead."""
    survivor, doomed = on_postgres
    with survivor.client() as one, doomed.client() as other:
        ana, ben = pair(one, other)
        with events(ben), events(ana) as stream:
            if not stream.first["presence"]["pink"]:
                stream.until(lambda state: state["presence"]["pink"])
            doomed.kill()
            assert stream.until(lambda state: not state["presence"]["pink"])["presence"]["orange"]


def test_a_server_stops_while_postgresql_is_frozen(cluster, on_postgres):
    server = on_postgres[0]
    with server.client() as client, cluster.frozen():
        assert client.post("/api/v1/matches").status_code == 503
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE_SECONDS) == 0
