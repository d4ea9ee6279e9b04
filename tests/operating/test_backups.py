"""Backups on a schedule."""

from contextlib import closing

from app.admin.backups import Backups
from app.core.db.opening import open_database
from app.core.settings import Settings
from app.core.system import wall_ms
from tests.support.players import Seated
from tests.support.server import until
from tests.support.site import migrated, site


def test_two_servers_make_one_backup(client, served, ready_engine, command, tmp_path, caplog):
    Seated.create(client)
    settings = {"backup_hours": 24, "backup_folder": tmp_path / "new"}
    with (
        caplog.at_level("INFO", "watch"),
        site(served.url, ready_engine, **settings),
        site(served.url, ready_engine, **settings),
    ):
        until(lambda: "is backed up in" in caplog.text)
    (file,) = (each for each in (tmp_path / "new").iterdir() if not each.name.startswith("."))
    assert "Matches replayed: 1. Faults found: 0" in command("check", str(file))
    assert file.stat().st_mode & 0o077 == 0


def test_only_its_own_older_backups_are_deleted(sqlite_url, tmp_path, monkeypatch):
    folder = tmp_path / "backups"
    folder.mkdir()
    (lookalike := folder / "watch.db.scheduled-20200101T000000Z").write_text("precious")
    with closing(open_database(migrated(sqlite_url))) as database:
        backups, made = Backups(database, Settings(backup_hours=2, backup_keep=2, backup_folder=folder)), []
        for hour in range(7):
            monkeypatch.setattr("app.admin.backups.wall_ms", lambda hour=hour: wall_ms() + hour * 3_600_000)
            made.append(backups.make_if_due())
    assert [bool(each) for each in made] == [True, False] * 3 + [True]
    assert set(folder.glob("watch.db*")) == {lookalike, made[4], made[6]}


def test_a_backup_that_fails_is_logged_and_play_goes_on(sqlite_url, ready_engine, tmp_path, caplog):
    (tmp_path / "file").touch()
    with site(sqlite_url, ready_engine, backup_hours=1, backup_folder=tmp_path / "file") as client:
        until(lambda: "Cannot write a backup in" in caplog.text)
        assert Seated.create(client).state()["status"] == "waiting"
