"""Ratings that 1.3.0 gave for matches that were never played.

In the stored group, Ana won three unplayed matches in the lobby and lost a played one to Ben. Cleo and Dan are in a
Swiss: the leader set stage 1 before any move, corrected stage 2 to a win for Dan, and then marked him as away.
An arena that was made through the API has yet to start.
"""

import gzip
from contextlib import closing
from pathlib import Path

from app.storage.migrate import migrate
from app.storage.opening import open_database
from tests.hosting.operating import succeeds
from tests.support.people import call
from tests.support.players import Seated, ok
from tests.support.site import site

LEADERS_TOKEN = "t9vPbDrqEWKYzPnetigm3KPx7-7WnoaV_nAGQfA9bQw"


def test_the_upgrade_rates_only_what_was_played(database_url, ready_engine, tmp_path):
    file = tmp_path / "old.sqlite3"
    file.write_bytes(gzip.decompress((Path(__file__).parent / "unplayed-1.3.0.sqlite3.gz").read_bytes()))
    succeeds(database_url, "restore", file)
    with closing(open_database(database_url)) as database:
        migrate(database, tmp_path)
    assert "replayed: 6. Faults found: 0" in succeeds(database_url, "check")

    with site(database_url, ready_engine) as client:
        leader = Seated(client, LEADERS_TOKEN, None)
        path = f"/groups/{leader.get('/groups')['groups'][0]['id']}"

        def figures():
            return {each["name"]: (each["rating"], each["won"], each["lost"]) for each in leader.get(path)["members"]}

        winner, loser, neither = (1662, 1, 0), (1338, 0, 1), (1500, 0, 0)
        assert figures() == {"Miss Li": neither, "Ana": loser, "Ben": winner, "Cleo": loser, "Dan": winner}
        arena, swiss = (f"/tournaments/{each['id']}" for each in leader.get(path)["tournaments"])
        assert ok(call(leader, "POST", f"{arena}/stages"), 201)["stages"] == []
        standings = leader.get(swiss)["standings"]
        assert (sum(each["score"] for each in standings), [each["withdrawn"] for each in standings]) == (4, [False] * 2)
        for stage in (1, 2):
            ok(call(leader, "PUT", f"{swiss}/stages/{stage}/pairings/1", result="draw"))
        assert figures()["Cleo"] == figures()["Dan"] == neither
    assert "Faults found: 0" in succeeds(database_url, "check")
