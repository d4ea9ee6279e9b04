"""Tournaments across servers, and across a kill."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from tests.support.commands import sql, succeeds, together
from tests.support.groups import NAMES, Group
from tests.support.people import call
from tests.support.players import Seated, ok, pair
from tests.support.server import Server, until
from tests.support.streams import Events

pytestmark = pytest.mark.slow


def test_two_servers_run_one_tournament(database_url, tmp_path):
    servers = [Server(database_url, tmp_path, rate_limits="off") for _ in range(2)]
    with together(*servers), servers[0].client() as one, servers[1].client() as other:
        group = Group(one, NAMES)
        leaders = [group.leader, Seated(other, group.leader.token, None)]
        for number, player in enumerate(group.pupils.values()):
            player.client = (one, other)[number % 2]
        swiss, watcher = group.tournament(stages=3), group.pupils[group.ids[1]]
        with other.stream("GET", f"/api/v1{group.path}/events", headers=watcher.headers) as response:
            seen = Events(response)
            until(lambda: [each["name"] for each in group.state()["members"] if each["here"]] == ["Ben"])
            for _ in range(3):
                with ThreadPoolExecutor(4) as threads:
                    started = list(threads.map(lambda leader: call(leader, "POST", f"{swiss.path}/stages"), leaders))
                    assert sorted(each.status_code for each in started) == [201, 409]
                    seen.until(lambda shown: len(shown["matches"]) == 4)
                    list(threads.map(swiss.finish, swiss.state()["stages"][-1]["pairings"]))
            seen.until(lambda shown: shown["tournaments"][0]["status"] == "finished")
            ok(group.lead("DELETE", f"/members/{group.ids[1]}"), 204)
            assert len(list(seen.messages)) < 10  # it ends
        with ThreadPoolExecutor(7) as threads:
            rest = [each for each in group.pupils.values() if each is not watcher]
            list(threads.map(lambda each: ok(call(each, "PUT", f"{group.path}/seek")), rest))
        assert len(group.state()["matches"]) == 3
        assert sql(database_url, "SELECT count(*), max(number) FROM result") == [(12, 12)]
        assert "Faults found: 0" in succeeds(database_url, "check")


def test_a_server_is_killed_as_a_stage_starts_and_as_results_come(database_url, tmp_path):
    constants = {"app.tournaments.director.BOARDS_AT_ONCE": 3}
    with Server(database_url, tmp_path, constants=constants, rate_limits="off") as server:
        group = Group(server.client(), [f"Kim {chr(97 + number % 26) * (1 + number // 26)}x" for number in range(70)])
        swiss = group.tournament(stages=2)

        def interrupted(work, far_enough):
            def attempt():
                with suppress(httpx.TransportError):
                    work()

            worker = threading.Thread(target=attempt)
            worker.start()
            while sql(database_url, far_enough)[0][0] < 3:
                time.sleep(0.002)
            server.kill()
            worker.join()
            left = sql(database_url, far_enough)[0][0]
            server.start()
            return left

        pair(group.client)  # others are playing, so there are rests between the commits
        boards = 'SELECT count(*) FROM "match" WHERE tournament_id IS NOT NULL'
        assert interrupted(swiss.start, boards) in range(3, 35, 3)
        until(lambda: sql(database_url, boards) == [(35,)])  # with nobody asking
        pairings = swiss.state()["stages"][0]["pairings"]
        assert len({each["match"] for each in pairings}) == 35
        for seat in (swiss.seat(each, side) for each in pairings for side in ("orange", "pink")):
            seat.play(seat.state()["legal"][0])

        interrupted(lambda: [swiss.finish(each) for each in pairings], "SELECT count(*) FROM result")
        for pairing in swiss.state()["stages"][0]["pairings"]:
            if pairing["result"] is None:
                swiss.finish(pairing)
        assert sorted(group.ratings().values()) == [1338] * 35 + [1500] + [1662] * 35
        assert "Faults found: 0" in succeeds(database_url, "check")
