"""Several workers on one SQLite file, and stopping."""

import re
import signal
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from app.core.db.sqlite.lock import WriteLock
from tests.hosting.load import Load, assert_nothing_lost
from tests.support.commands import succeeds
from tests.support.players import ok, pair
from tests.support.server import Server, until
from tests.support.streams import events, page_socket, panel_at

pytestmark = pytest.mark.slow

WORKERS = 2


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workers")
    url = f"sqlite:///{folder}/watch.db"
    server = Server(url, folder, "--workers", str(WORKERS), rate_limits="off", metrics="on")
    server.environment["TMPDIR"] = str(folder)
    with server:
        yield server


@pytest.fixture
def server(running):
    if running.process.poll() is not None:
        running.start()
    until(lambda: len(workers_of(running)) == WORKERS, 60)
    return running


def workers_of(server):
    """Those that have joined the others, which they do with a UDP socket."""
    return [child for child in psutil.Process(server.process.pid).children() if serving(child)]


def serving(process):
    try:
        return bool(process.net_connections("udp"))
    except psutil.Error:
        return False


def on_each_worker(server, stack):
    """A client for each worker. The others are paused while it connects, so that the kernel has no choice."""
    workers = workers_of(server)
    for worker in workers:
        others = [other for other in workers if other != worker]
        for other in others:
            other.suspend()
        try:
            client = stack.enter_context(server.client())
            ok(client.get("/healthz"))
        finally:
            for other in others:
                other.resume()
        yield client


def metric(client, name):
    return sum(map(float, re.findall(rf"^{name} (\S+)$", client.get("/metrics").text, re.MULTILINE)))


def test_a_move_on_one_worker_reaches_a_stream_on_another_and_metrics_add_up(server):
    with ExitStack() as stack:
        first, second = on_each_worker(server, stack)
        ana, ben = pair(first, second)
        with events(ben) as stream:
            assert stream.reaches(ana.lay()["version"])["to_act"] == "pink"
            until(lambda: metric(first, "watch_open_streams") == 1)
        assert metric(first, r'watch_requests_total{route="\S*/join",status="200"}') == 1


def test_workers_share_a_load_and_one_that_dies_is_replaced(server):
    with Load(server) as load:
        load.wait_for(200)
        victim = workers_of(server)[0]
        victim.kill()
    until(lambda: len(set(workers_of(server)) - {victim}) == WORKERS, 60)
    with server.client() as client:
        assert_nothing_lost(client, load.seen())
    assert "Faults found: 0" in succeeds(server.database_url, "check")


def test_a_worker_frozen_with_the_write_lock_is_replaced(server):
    file = server.database_url.removeprefix("sqlite:///")
    lock = WriteLock(Path(f"{file}-locks") / "write")

    def taken():
        try:
            with lock.held(0):
                return False
        except TimeoutError:
            return True

    with ExitStack() as stack:
        stack.enter_context(closing(lock))
        doomed, healthy = on_each_worker(server, stack)
        ana, ben = pair(healthy)
        version, victim = ana.lay()["version"], workers_of(server)[0]
        with closing(sqlite3.connect(file, isolation_level=None)) as obstacle:  # which keeps the victim in its write
            obstacle.execute("BEGIN IMMEDIATE")
            with pytest.raises(httpx.ReadTimeout):
                doomed.post("/api/v1/matches", timeout=0.1)
            until(taken)
            victim.suspend()
        until(lambda: ben.send("play", version, square="a1").is_success, 30)
        until(lambda: not victim.is_running())


def assert_stops_with_streams_open(server):
    earlier = len(server.log.read_text())
    with server.client() as client:
        ana, ben = pair(client)
        with events(ana) as stream, page_socket(server.url, ben) as page:
            panel_at(page, 1)
            server.stop(seconds=3)
            list(stream.messages)  # raises unless the stream was ended properly
            with pytest.raises(ConnectionClosed) as closed:
                panel_at(page, 2)
    assert closed.value.rcvd.code in (1012, 1013)
    assert not re.search("ERROR|Traceback", server.log.read_text()[earlier:])


def test_sigterm_stops_workers_with_streams_open(server):
    workers = workers_of(server)
    assert_stops_with_streams_open(server)
    assert not any(worker.is_running() for worker in workers)


def test_sigterm_stops_one_server_with_streams_open(database_url, tmp_path):
    with Server(database_url, tmp_path) as server:
        assert_stops_with_streams_open(server)
    if database_url.startswith("sqlite"):  # the file is whole by itself
        assert not Path(database_url.removeprefix("sqlite:///") + "-wal").exists()


def test_closing_the_terminal_stops_the_workers(server):
    workers = workers_of(server)
    server.process.send_signal(signal.SIGHUP)
    assert server.process.wait(20) == 0
    assert not any(worker.is_running() for worker in workers)


def test_workers_do_not_outlive_a_killed_supervisor(server):
    workers = workers_of(server)
    server.process.kill()
    until(lambda: not any(map(serving, workers)))
    assert "Faults found: 0" in succeeds(server.database_url, "check")
