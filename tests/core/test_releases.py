"""Every release's stored database opens whole, on both kinds of database."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from app.core.db.migrate import migrate
from app.core.db.opening import open_database
from app.matches.model.log import EntryKind
from tests.hosting.load import next_action
from tests.support.commands import succeeds
from tests.support.players import Seated, ok
from tests.support.site import site

RELEASES = sorted((Path(__file__).parent / "releases").glob("*.sqlite3"))
CORRECTED = {
    "status": "finished",
    "winner": "orange",
    "resigned": "pink",
    "version": 4,
    "series": {"orange": 1, "pink": 0, "draws": 0},
}
"""A leader's correction, which those releases showed only in the standings, reaches its match in the upgrade."""


def within(now, then):
    """What is shown now, without the fields that later releases have added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: within(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(within, now, then))
    return now


def query(file, statement):
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as connection:
        return [value for (value,) in connection.execute(statement)]


def test_the_releases_hold_every_kind_of_entry_and_fill_every_table():
    assert {kind for file in RELEASES for kind in query(file, "SELECT type FROM action")} == set(EntryKind)
    for file in RELEASES:
        for table in query(file, "SELECT name FROM sqlite_schema WHERE type = 'table'"):
            assert query(file, f'SELECT count(*) FROM "{table}"') != [0], table


@pytest.mark.parametrize("file", RELEASES, ids=lambda file: file.stem)
def test_a_release_opens_whole(file, database_url, ready_engine, tmp_path):
    if database_url.startswith("sqlite"):
        shutil.copyfile(file, database_url.removeprefix("sqlite:///"))
    else:
        succeeds(database_url, "restore", file)
    expected = json.loads(file.with_suffix(".json").read_text(encoding="utf-8"))
    with closing(open_database(database_url)) as database:
        migrate(database, tmp_path)
    assert f"replayed: {len(expected['states'])}. Faults found: 0" in succeeds(database_url, "check")

    with site(database_url, ready_engine) as client:
        client.cookies["watch_player"] = expected["token"]
        assert ok(client.get("/api/v1/me"))["name"] == expected["name"]
        if "key" in expected:
            assert ok(client.post("/api/v1/sign-in", json={"key": expected["key"]}))["token"]
        listed = [each["id"] for each in ok(client.get("/api/v1/matches"))["matches"]]
        assert set(listed) == {each["id"] for each in expected["states"]}
        people = [(each["name"], each["won"]) for each in ok(client.get("/api/v1/me/people"))["people"]]
        assert people == ([] if "key" in expected else [("Benjamín 🎲", 1)])  # where she has a key, she has stopped him
        turns = {each["match"] for each in ok(client.get("/api/v1/me/inbox"))["items"] if each["kind"] == "turn"}
        between_friends = [each for each in expected["states"] if each["settings"]["opponent"] == "friend"]
        assert turns == {each["id"] for each in between_friends if each["to_act"] == "orange"}
        for then in expected["states"]:
            player = Seated(client, expected["token"], then["id"])
            now = player.state()
            if running := then["clocks"] and then["clocks"]["running"]:  # the years between are charged to nobody
                assert now["clocks"].pop(f"{running}_ms") == pytest.approx(
                    then["clocks"].pop(f"{running}_ms"), abs=60_000
                )
            then.pop("deadline", None)  # likewise
            if file.stem in ("1.2.0", "1.3.0") and then["status"] == "unfinished" and then["settings"]["tournament"]:
                then |= CORRECTED
            assert within(now, then) == then
            assert client.get(f"/m/{then['id']}").status_code == 200
            if then["to_act"] == "orange":
                assert ok(player.send(**next_action(now)))["version"] == then["version"] + 1


def test_the_backup_before_an_upgrade_holds_no_refused_form(tmp_path):
    file = shutil.copyfile(RELEASES[0].with_name("1.3.0.sqlite3"), tmp_path / "watch.db")
    assert query(file, "SELECT count(*) FROM kept_form") != [0]
    with closing(open_database(f"sqlite:///{file}")) as database:
        backup = migrate(database, tmp_path / "backups")
    assert query(backup, "SELECT count(*) FROM kept_form") == [0]
