"""Only their owner can read Watch's files, and what is deleted leaves them."""

import os
import shutil
import sqlite3
from contextlib import closing

import pytest

from app import forgetting
from app.storage.backup import copies
from app.storage.migrate import migrate
from app.storage.opening import open_database
from app.storage.sqlite import scrubbing
from tests.hosting.operating import succeeds
from tests.storage.samples import SAMPLE, copy_of_sample
from tests.support.people import call, friends, id_of
from tests.support.server import Server, until
from tests.support.site import migrated, site


@pytest.fixture
def no_umask():
    before = os.umask(0)
    yield
    os.umask(before)


def open_to_others(folder):
    return [each for each in folder.rglob("*") if each.stat().st_mode & 0o077]


def holding(folder, text):
    """Through another program, since closing a file here would release this process's locks on it."""
    return os.spawnlp(os.P_WAIT, "grep", "grep", "-rqa", text, str(folder)) == 0


def test_new_files_are_private_whatever_the_umask(tmp_path, ready_engine, no_umask):
    url = f"sqlite:///{tmp_path}/new/watch.db"
    with closing(open_database(url)) as database:
        migrate(database)
    with site(url, ready_engine) as client:
        call(friends(client)[0], "DELETE", "/me")
        succeeds(url, "backup", tmp_path / "backup")
        assert (tmp_path / "new" / "watch.db-wal").exists()
        assert open_to_others(tmp_path) == []
    succeeds(url, "restore", tmp_path / "backup", "--force")
    succeeds(url, "copy", f"sqlite:///{tmp_path}/other/watch.db")
    assert open_to_others(tmp_path) == []


@pytest.mark.parametrize("name", ["watch-game", "documents"])
def test_an_earlier_releases_files_are_closed_but_not_a_folder_of_the_users(tmp_path, monkeypatch, no_umask, name):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    (folder := tmp_path / name).mkdir(0o755)
    (folder / "watch.db-locks").mkdir()
    for ending in ("", "-wal", "-shm", "-locks/write", ".replaced-20260101T000000Z", ".before-0004-20260101T000000Z"):
        (folder / f"watch.db{ending}").touch()
    (folder / "letter.txt").touch()
    copies.make_private(open_database(f"sqlite:///{folder}/watch.db"), None)
    assert open_to_others(folder) == [folder / "letter.txt"]
    assert folder.stat().st_mode & 0o777 == (0o700 if name == "watch-game" else 0o755)


def test_a_forgotten_name_leaves_the_files_of_a_running_server(sqlite_url, tmp_path, ready_engine, monkeypatch):
    monkeypatch.setattr(forgetting, "SCRUB_SECONDS", 0.05)
    with site(sqlite_url, ready_engine) as client:
        ana, _ = friends(client, name="Anastasia")
        assert holding(tmp_path, "Anastasia")
        assert call(ana, "DELETE", "/me").status_code == 204
        until(lambda: not holding(tmp_path, "Anastasia"))


def leave_in_free_pages(file, text):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA secure_delete=OFF")
        with connection:
            connection.execute("CREATE TABLE passing AS SELECT ?", [text * 50_000])
        connection.execute("DROP TABLE passing")
    assert holding(file.parent, text)


def test_a_removal_with_no_server_running_rebuilds_the_file(sqlite_url, tmp_path, ready_engine):
    with site(sqlite_url, ready_engine) as client:
        ana = id_of(friends(client, name="Anastasia")[0])
    leave_in_free_pages(tmp_path / "watch.db", "Anastasia")
    succeeds(sqlite_url, "remove", ana, "--yes")
    assert not holding(tmp_path, "Anastasia")


def test_an_upgrade_closes_the_file_and_clears_its_free_pages(sqlite_url, tmp_path, tmp_path_factory):
    shutil.copyfile(SAMPLE.with_name("1.3.0.sqlite3"), file := tmp_path / "watch.db")
    file.chmod(0o644)
    leave_in_free_pages(file, "Allergic")
    with Server(sqlite_url, tmp_path_factory.mktemp("log"), backup_hours=0):
        assert not holding(tmp_path, "Allergic")
        assert open_to_others(tmp_path) == []


def test_a_large_file_is_rebuilt_only_at_rest(sqlite_url, tmp_path, monkeypatch):
    monkeypatch.setattr(scrubbing, "QUICK_BYTES", 0)
    copy_of_sample(tmp_path / "watch.db")
    leave_in_free_pages(tmp_path / "watch.db", "Allergic")
    with closing(open_database(migrated(sqlite_url))) as database:
        database.scrub()
        assert holding(tmp_path, "Allergic")
        database.scrub(at_rest=True)
    assert not holding(tmp_path, "Allergic")
