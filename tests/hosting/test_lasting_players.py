"""Keys, the inbox, pushes and deadlines, on real processes."""

import subprocess
import sys
import time
from datetime import datetime
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed

from app.inbox.push.courier import CLAIM_MS
from app.players.tokens import STREAM_CHECK_SECONDS
from tests.hosting.load import next_action
from tests.hosting.operating import sql, succeeds, together
from tests.hosting.streams import Events, events, page_socket
from tests.support.people import call, challenge, friends, inbox_of, key_of, signed_in
from tests.support.players import CAPTURE, Seated, ok, pair, play_round
from tests.support.push_service import PushService
from tests.support.server import Server, until

pytestmark = pytest.mark.slow


def test_two_servers_share_the_inbox_the_pushes_and_signing_out(database_url, tmp_path):
    with PushService() as service:
        often = {"app.players.tokens.STREAM_CHECK_SECONDS": 0.5}
        servers = [Server(database_url, tmp_path, constants=often, push_origins=service.origin) for _ in range(2)]
        with together(*servers), servers[0].client() as one, servers[1].client() as other:
            assert one.get("/api/v1/push-key").json() == other.get("/api/v1/push-key").json()
            ana, ben = friends(one, other)
            box = service.subscribe(ben)
            with other.stream("GET", "/api/v1/me/events", headers=ben.headers) as response:
                inbox = Events(response)
                assert inbox.until(bool) == {"items": []}
                ana, ben = challenge(ana, ben)
                assert inbox.until(bool) == {"items": [{"kind": "challenge", "match": ana.id}]}
            box.gets("challenge")

            ana.invite(other, token=ben.token)
            with events(ben):  # he is looking, on the server that does not take her moves
                play_round(ana, ben, CAPTURE[:2])
                ana.act("resign_match")
                until(lambda: inbox_of(ben) == [] and sql(database_url, "SELECT count(*) FROM outbox") == [(0,)])
            assert [push.content["kind"] for push in box.tries] == ["challenge"]

            key = key_of(ana)
            for notice in ("heard", "lost"):
                phone = signed_in(ana, key, other)
                device = phone.get("/me/devices")["devices"][0]["id"]
                with (
                    page_socket(servers[1].url, phone) as socket,
                    other.stream("GET", "/api/v1/me/events", headers=phone.headers) as response,
                ):
                    socket.recv(10)
                    if notice == "heard":
                        ok(call(ana, "DELETE", f"/me/devices/{device}"), 204)
                    else:
                        sql(database_url, f"DELETE FROM token WHERE hash LIKE '{device}%%'")
                    with pytest.raises(ConnectionClosed, match="4404"):
                        for _ in range(4):
                            socket.recv(10)
                    assert len(list(response.iter_lines())) < 10
                assert call(phone, "GET", "/me").status_code == 401
            assert STREAM_CHECK_SECONDS < 5


def test_a_push_outlives_a_kill_and_the_downtime_is_charged_to_nobody(database_url, tmp_path):
    with PushService() as service, Server(database_url, tmp_path, push_origins=service.origin) as server:
        ana, ben = pair(server.client(), days_per_move=1)
        box, key = service.subscribe(ben), ok(ana.client.get("/api/v1/push-key"))
        box.answers = [503]
        box.answering.clear()
        deadline = datetime.fromisoformat(ana.lay()["deadline"])
        until(lambda: box.tries)
        server.kill()
        box.answering.set()

        # Two days pass with no server. The claim that died with it would have lapsed in under a minute.
        (due_ms,) = sql(database_url, "SELECT due_ms FROM outbox")[0]
        assert due_ms - time.time() * 1000 <= CLAIM_MS < 60_000
        days = 2 * 86_400_000
        sql(
            database_url,
            f"UPDATE outbox SET due_ms = due_ms - {days}",
            f"UPDATE heartbeat SET beat_ms = beat_ms - {days}, downtime_ms = downtime_ms - {days}",
        )
        server.start()
        assert box.gets("turn") == box.tries[0].content
        assert abs(datetime.fromisoformat(ben.play("a1")["deadline"]) - deadline).total_seconds() < 600
        succeeds(database_url, "backup", tmp_path / "backup")
        assert sql(f"sqlite:///{tmp_path}/backup", "SELECT public FROM server_key") == [(key["key"],)]


def test_the_example_bot_accepts_a_challenge_and_plays_it_out(sqlite_url, tmp_path):
    with Server(sqlite_url, tmp_path) as server, server.client() as client:
        command = [sys.executable, Path(__file__).parents[2] / "docs/bot.py", server.url, tmp_path / "token"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={"NO_PROXY": "*"}) as bot:
            try:
                ana = Seated.create(client, invite_link=bot.stdout.readline().strip().rpartition("/")[2], rounds=2)
                while (state := until(lambda: (now := ana.state())["to_act"] != "pink" and now["version"] and now, 60))[
                    "status"
                ] == "playing":
                    ok(ana.send(**next_action(state)))
                assert (state["status"], state["players"]["pink"]["bot"]) == ("finished", True)
                ana.act("offer_rematch")
                assert until(lambda: ana.state()["rematch"])
            finally:
                bot.kill()
