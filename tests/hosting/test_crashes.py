"""`kill -9`, and backups, under load."""

import os
import random
import time
from pathlib import Path

import pytest

from tests.hosting.load import Load, assert_nothing_lost
from tests.support.commands import complaint_of, succeeds
from tests.support.server import Server
from tests.support.site import site

pytestmark = pytest.mark.slow

KILLS = int(os.environ.get("WATCH_TEST_KILLS", "2"))


def test_no_move_that_anyone_saw_is_lost_to_a_kill(database_url, tmp_path, ready_engine):
    chance, seen, moves = random.Random(6), {}, 0
    for _ in range(KILLS):
        with Server(database_url, tmp_path, rate_limits="off", access_log="off") as server, Load(server) as load:
            load.wait_for(chance.randrange(20, 120))
            time.sleep(chance.random() / 20)
            server.kill()
        seen |= load.seen()
        moves += load.moves
        assert "Traceback" not in server.log.read_text()
    assert "Faults found: 0" in succeeds(database_url, "check")
    with site(database_url, ready_engine) as client:
        assert_nothing_lost(client, seen)
    print(f"{KILLS} kills, {len(seen)} matches, {moves} moves")


def test_a_backup_under_load_restores_whole(new_database, tmp_path, ready_engine):
    url, restored, file = new_database(), new_database(), tmp_path / "backup"
    with Server(url, tmp_path, rate_limits="off") as server, Load(server) as load:
        load.wait_for(60)
        seen = load.seen()
        if url.startswith("sqlite"):
            assert Path(url.removeprefix("sqlite:///") + "-wal").stat().st_size
        succeeds(url, "backup", file)
        assert "Faults found: 0" in succeeds(url, "check")
        assert "in use" in complaint_of(url, "restore", file, "--force")
        assert "in use" in complaint_of(url, "copy", restored)
        load.wait_for(10)

    succeeds(restored, "restore", file)
    assert "Faults found: 0" in succeeds(restored, "check")
    with site(restored, ready_engine) as client:
        assert_nothing_lost(client, seen)

    # The killed server has left its WAL and its lock file, and neither is in the way.
    succeeds(url, "restore", file, "--force")
    assert succeeds(url, "check") == succeeds(restored, "check")
