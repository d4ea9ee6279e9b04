"""Two servers on one database, of each kind. Ana is on the first and Ben on the second."""

import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.hosting.load import next_action
from tests.support.commands import sql, succeeds, together
from tests.support.players import Seated, ok, pair, play_round, refused
from tests.support.server import Server, until
from tests.support.streams import events, page_socket, panel_at

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def both(new_database, tmp_path_factory):
    url, folder = new_database(), tmp_path_factory.mktemp("servers")
    with together(*(Server(url, folder, rate_limits="off") for _ in range(2))) as servers:
        yield servers


@pytest.fixture
def servers(both):
    for server in both:
        if server.process.poll() is not None:
            server.start()
    yield both
    for server in both:
        assert "Traceback" not in server.log.read_text()


@pytest.fixture
def clients(servers):
    with servers[0].client() as first, servers[1].client() as second:
        yield first, second


def logged(server, player, kind):
    return sql(server.database_url, f"SELECT seat FROM action WHERE match_id = '{player.id}' AND type = '{kind}'")


def start_the_clock(ana, ben):
    """After the placements, Ben's clock runs."""
    return play_round(ana, ben, ("a1", "c3"))


def test_servers_that_start_together_migrate_once(servers):
    assert len(sql(servers[0].database_url, "SELECT * FROM alembic_version")) == 1
    assert len(sql(servers[0].database_url, "SELECT * FROM heartbeat WHERE id = 1")) == 1


def test_moves_and_offers_cross(servers, clients):
    ana, ben = pair(*clients)
    with events(ana) as stream, page_socket(servers[1].url, ben) as page:
        assert panel_at(page, ana.lay()["version"])
        assert stream.reaches(ben.play("a1")["version"])["rounds"][0]["moves"] == ["a1"]
        ben.act("offer_takeback")
        assert stream.until(lambda state: state["offer"])["offer"] == {"type": "takeback", "by": "pink"}
        assert panel_at(page, ana.act("accept_takeback")["version"])
    assert play_round(ana, ben)["totals"] == {"orange": 21, "pink": 0}


def test_presence_reactions_and_renames_cross(clients):
    ana, ben = pair(*clients)
    with events(ana) as stream:
        assert not stream.first["presence"]["pink"]
        until(lambda: ok(ben.client.get(f"{ben.path}/presence"))["orange"])
        with events(ben):
            stream.until(lambda state: state["presence"]["pink"])
        stream.until(lambda state: not state["presence"]["pink"])
        ok(ben.client.post(f"{ben.path}/reactions", json={"reaction": "oops"}, headers=ben.headers), 204)
        assert stream.until(lambda state: state["presence"]["reaction"])["presence"]["reaction"]["by"] == "pink"
        ok(ben.client.patch("/api/v1/me", json={"name": "Benito"}, headers=ben.headers))
        stream.until(lambda state: state["players"]["pink"]["name"] == "Benito")


def test_a_forgotten_token_stops_working_everywhere(clients):
    ana = Seated.create(clients[0], name="Ana")
    assert ok(clients[1].get("/api/v1/me", headers=ana.headers))["name"] == "Ana"
    ok(clients[0].delete("/api/v1/me", headers=ana.headers), 204)
    until(lambda: clients[1].get("/api/v1/me", headers=ana.headers).status_code == 401)


def test_of_two_writers_at_once_one_wins(servers, clients):
    here = Seated.create(clients[0], opponent="local", rounds=2)
    twins, state = (here, Seated(clients[1], here.token, here.id)), here.state()
    with ThreadPoolExecutor(2) as threads:
        while state["status"] == "playing":
            sent = [threads.submit(twin.send, **next_action(state)) for twin in twins]
            won, lost = sorted((each.result() for each in sent), key=lambda answer: answer.status_code)
            assert refused(lost, 409) == "stale"
            assert ok(won)["version"] == state["version"] + 1
            state = ok(won)
    assert twins[0].state()["rounds"] == twins[1].state()["rounds"] == state["rounds"]


def test_of_two_who_join_at_once_one_is_seated(clients):
    with ThreadPoolExecutor(2) as threads:
        for _ in range(10):
            host = Seated.create(clients[0])
            sent = [threads.submit(client.post, f"{host.path}/join") for client in clients]
            assert sorted(each.result().status_code for each in sent) == [200, 409]


def test_a_clock_falls_once_and_the_computer_moves_once_though_a_server_dies(servers, clients):
    """Both servers look after the first of each; only the survivor can see to the second."""

    def timed_match(first, second):
        ana, ben = pair(first, second, clock={"seconds": 5}, rounds=1)
        start_the_clock(ana, ben)
        return Seated(clients[1], ana.token, ana.id)

    def computer_match():
        player = Seated.create(clients[0], opponent="computer", level=1, starter="opponent")
        player.lay()
        return Seated(clients[1], player.token, player.id)

    shared_clock, shared_turn = timed_match(*clients), computer_match()
    until(lambda: shared_turn.state()["to_act"] == "orange")
    until(lambda: shared_clock.state()["clocks"]["pink_ms"] < 2500)
    orphaned_clock = timed_match(clients[0], clients[0])
    until(lambda: shared_clock.state()["status"] == "finished")
    orphaned_turn = computer_match()
    servers[0].kill()

    until(lambda: orphaned_turn.state()["to_act"] == "orange" and orphaned_clock.state()["status"] == "finished")
    for player in (shared_clock, orphaned_clock):
        assert logged(servers[1], player, "timeout") == [("pink",)]
    for player in (shared_turn, orphaned_turn):
        assert logged(servers[1], player, "play") == [("pink",)]
    assert "Faults found: 0" in succeeds(servers[1].database_url, "check")


def test_downtime_is_charged_to_nobody(both):
    killed, stopped = both
    if stopped.process.poll() is not None:
        stopped.start()
    with stopped.client() as client:
        ana, ben = pair(client, clock={"seconds": 600})
        began = time.monotonic()
        start_the_clock(ana, ben)
        time.sleep(0.6)
        stopped.kill()
        killed.kill()
        up = time.monotonic() - began
        time.sleep(2)
        stopped.start()
        back = time.monotonic()
        clocks = ben.play("a2")["clocks"]
        up += time.monotonic() - back
    # A server's clocks run from a moment before it answers its first request.
    assert 0 <= 600 - clocks["pink_ms"] / 1000 < up + 1.5
    assert clocks["running"] == "orange"
