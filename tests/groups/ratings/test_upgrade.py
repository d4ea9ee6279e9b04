"""Ratings that 1.3.0 gave for matches that were never played.

In the stored group, Ana won three unplayed matches in the lobby and lost a played one to Ben. Cleo and Dan are in a
Swiss: the leader set stage 1 before any move, corrected stage 2 to a win for Dan, and then marked him as away.
An arena that was made through the API has yet to start.
"""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from app.core.db.migrate import migrate
from app.core.db.opening import open_database
from tests.support.commands import sql, succeeds
from tests.support.people import call
from tests.support.players import Seated, ok
from tests.support.server import until
from tests.support.site import site

LEADERS_TOKEN = "t9vPbDrqEWKYzPnetigm3KPx7-7WnoaV_nAGQfA9bQw"
SWISS, CORRECTED = "h6jw66wcbw37m6aj", "zvicubtr7jqh3jj7"


def upgrade(database_url, tmp_path, *statements):
    file = tmp_path / "old.sqlite3"
    file.write_bytes(gzip.decompress((Path(__file__).parent / "unplayed-1.3.0.sqlite3.gz").read_bytes()))
    with closing(sqlite3.connect(file, isolation_level=None)) as old:
        old.execute("PRAGMA foreign_keys = ON")
        for statement in statements:
            old.execute(statement)
    succeeds(database_url, "restore", file)
    with closing(open_database(database_url)) as database:
        migrate(database, tmp_path)


def test_the_upgrade_rates_only_what_was_played(database_url, ready_engine, tmp_path):
    upgrade(database_url, tmp_path)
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


@pytest.mark.parametrize("status", ["running", "finished"])
def test_an_earlier_correction_reaches_its_match_unasked(database_url, ready_engine, tmp_path, status):
    upgrade(database_url, tmp_path, f"UPDATE tournament SET status = '{status}' WHERE id = '{SWISS}'")
    with site(database_url, ready_engine) as client:
        until(lambda: not sql(database_url, "SELECT 1 FROM tournament WHERE due_ms IS NOT NULL"))
        state = Seated(client, LEADERS_TOKEN, CORRECTED).state()
        assert (state["winner"], state["ruling"]) == ("orange", "corrected")
    assert len(sql(database_url, "SELECT 1 FROM action WHERE type = 'ruling'")) == 1
    assert "Faults found: 0" in succeeds(database_url, "check")


def test_a_match_that_was_removed_before_the_upgrade_can_be_corrected(database_url, ready_engine, tmp_path):
    unlink = f"UPDATE pairing SET match_id = NULL WHERE match_id = '{CORRECTED}'"
    upgrade(database_url, tmp_path, unlink, f"DELETE FROM match WHERE id = '{CORRECTED}'")
    with site(database_url, ready_engine) as client:
        leader = Seated(client, LEADERS_TOKEN, None)
        group_id = ok(call(leader, "PUT", f"/tournaments/{SWISS}/stages/2/pairings/1", result="pink"))["group"]
        ratings = {each["name"]: each["rating"] for each in leader.get(f"/groups/{group_id}")["members"]}
        assert (ratings["Cleo"], ratings["Dan"]) == (1662, 1338)
