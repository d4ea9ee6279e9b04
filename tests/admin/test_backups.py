"""Backups on a schedule."""

import signal
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from app.admin.backups import Backups
from app.core.db.backup import copies
from app.core.db.errors import DatabaseProblem
from app.core.db.opening import open_database
from app.core.settings import Settings
from app.core.system import wall_ms
from tests.core.samples import filled
from tests.support.commands import succeeds
from tests.support.databases import migrated
from tests.support.players import Seated
from tests.support.server import Server, until
from tests.support.site import site


@pytest.fixture
def at_once(monkeypatch):
    monkeypatch.setattr("app.admin.backups._SETTLE_SECONDS", 0)


def test_two_servers_make_one_backup(client, at_once, served, ready_engine, command, tmp_path, caplog):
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


@pytest.fixture
def schedule(sqlite_url, monkeypatch):
    """`at(hours)` is the default schedule, that many hours on."""

    def at(hours):
        monkeypatch.setattr("app.admin.backups.wall_ms", lambda: began + round(hours * 3_600_000))
        return Backups(database, Settings())

    began = wall_ms()
    with closing(open_database(filled(sqlite_url))) as database:
        yield at


def kept(backups):
    return [backups.folder / each.name for each in backups.made()]


def test_restarts_do_not_push_out_earlier_days(schedule):
    days = [schedule(24 * day).make_if_due() for day in range(3)]
    stops = [schedule(49).make_at_stop() for _ in range(8)]
    assert kept(schedule(49)) == [*days, stops[-1]]
    assert set(days[0].parent.glob("watch.db.*")) == {*days, stops[-1]}
    next_day = schedule(72).make_if_due()
    assert kept(schedule(72)) == [*days, next_day]


def test_a_lesson_is_backed_up_before_any_stop(schedule):
    first = schedule(0).make_if_due(early=True)
    assert schedule(0.1).make_if_due(early=True) is None
    assert schedule(0.2).make_if_due() is None
    extras = [schedule(hours).make_if_due(early=True) for hours in (0.2, 0.4)]
    assert kept(schedule(0.4)) == [first, extras[-1]]


def test_a_weekly_lessons_backups_go_by_their_age(schedule):
    weeks = [schedule(24 * 7 * week).make_if_due() for week in range(7)]
    assert kept(schedule(24 * 7 * 6)) == weeks[2:]


def test_an_emptied_database_does_not_push_out_the_last_good_backup(sqlite_url, tmp_path, monkeypatch):
    def stop():
        with closing(open_database(sqlite_url)) as database:
            return Backups(database, Settings()).make_at_stop()

    migrated(sqlite_url)
    stop()
    filled(sqlite_url)
    good = stop()
    (tmp_path / "watch.db").unlink()
    migrated(sqlite_url)
    stop()
    monkeypatch.setattr("app.admin.backups.wall_ms", lambda: wall_ms() + 60 * 86_400_000)
    stop()
    assert "Matches replayed: 9." in succeeds(sqlite_url, "check", good)


def test_a_ruined_database_gives_no_backup(schedule, tmp_path):
    good = schedule(0).make_if_due()
    (tmp_path / "watch.db").write_bytes(b"")
    with pytest.raises(DatabaseProblem):
        schedule(24).make_if_due()
    assert list(tmp_path.glob("watch.db.*")) == [good]


def test_copies_from_before_an_upgrade_or_a_restore_expire(database_url, ready_engine, tmp_path):
    def named(pattern, days):
        (file := tmp_path / pattern.format(stem, f"{datetime.now(UTC) - timedelta(days):%Y%m%dT%H%M%SZ}")).touch()
        return file

    with closing(open_database(database_url)) as database:
        stem = database.stem
    patterns = ("{}.before-0006-{}", "{}.replaced-{}", "{}.replaced-{}-1", "{}.replaced-{}-wal")
    old = [named(each, copies.KEPT_DAYS) for each in patterns]
    staying = [named(each, copies.KEPT_DAYS - 1) for each in patterns]
    staying += [named(each, 400) for each in ("{}.before-0006-{}.mine", "another-{}.replaced-{}", "{}.monday-{}")]
    with site(database_url, ready_engine, backup_folder=tmp_path, backup_hours=0):
        until(lambda: not any(file.exists() for file in old))
    assert all(file.exists() for file in staying)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_with_no_settings_a_short_run_ends_in_a_private_backup(tmp_path, stop):
    server, data = Server("", tmp_path, backup_hours=""), tmp_path / "watch-game"
    server.environment["XDG_DATA_HOME"] = str(tmp_path)
    with server, server.client() as client:
        if stop is signal.SIGTERM:
            until(lambda: "is backed up in" in server.log.read_text(), 60)
        Seated.create(client)
        assert [each for each in (data, *data.rglob("*")) if each.stat().st_mode & 0o077] == []
        server.process.send_signal(stop)
        assert server.process.wait(20) == 0
    latest = server.log.read_text().rpartition("is backed up in ")[2].strip()
    assert "Matches replayed: 1. Faults found: 0" in succeeds("", "check", latest)
    assert "The site is open" in server.log.read_text()


def test_none_are_made_when_they_are_off(sqlite_url):
    with closing(open_database(migrated(sqlite_url))) as database:
        assert Backups(database, Settings(backup_hours=0)).make_at_stop() is None


def test_a_backup_that_fails_is_logged_and_play_goes_on(at_once, sqlite_url, ready_engine, tmp_path, caplog):
    (tmp_path / "file").touch()
    with site(sqlite_url, ready_engine, backup_hours=1, backup_folder=tmp_path / "file") as client:
        until(lambda: "Cannot write a backup in" in caplog.text)
        assert Seated.create(client).state()["status"] == "waiting"
