"""No restore brings back what was erased for good."""

import json
import shutil
from contextlib import closing
from types import SimpleNamespace

import pytest
from sqlmodel import Session

from app.admin import merging
from app.core.db.backup import erasures
from app.core.db.opening import open_database
from tests.core.samples import SAMPLE, filled
from tests.support.commands import contents, sql
from tests.support.commands import succeeds as succeeds_now
from tests.support.people import call, friends, id_of
from tests.support.players import Seated, ok
from tests.support.server import until
from tests.support.site import site

NAMES = ("Anastasia", "Bartolomeo", "Rudeword", "Chess club")


def succeeds(url, command, *arguments):
    """On PostgreSQL, a site that has stopped in this process counts as running until its listener next wakes."""
    if command in ("restore", "copy"):
        with closing(open_database(url)) as database:
            until(lambda: not database.in_use())
    return succeeds_now(url, command, *arguments)


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


@pytest.fixture
def erased(database_url, ready_engine, tmp_path):
    """A backup, and then a player who asks to be forgotten, and a player, a match and a group that are removed."""
    (folder := tmp_path / "backups").mkdir()
    with site(database_url, ready_engine, rate_limits=False, backup_hours=0) as client:
        (ana, friend), (bart, _) = friends(client, name="Anastasia"), friends(client, name="Bartolomeo")
        match, _ = friends(client, name="Rudeword")
        group = call(friend, "POST", "/groups", name="Chess club").json()["group"]
        succeeds(database_url, "backup", folder / "yesterday")
        assert call(ana, "DELETE", "/me").status_code == 204
        for each in (id_of(bart), id_of(match), match.id, group["id"]):
            succeeds(database_url, "remove", each, "--yes")
    return SimpleNamespace(url=database_url, backup=folder / "yesterday", ana=ana, friend=friend, match=match.id)


def still_erased(url, erased, engine):
    everything = str(contents(url))
    assert [each for each in (*NAMES, erased.match) if each in everything] == []
    assert "Faults found: 0" in succeeds(url, "check")
    with site(url, engine, backup_hours=0) as client:
        assert client.get("/api/v1/me", headers=erased.ana.headers).status_code == 401
        assert len(ok(client.get("/api/v1/matches", headers=erased.friend.headers))["matches"]) == 1


@pytest.mark.sqlite_only
def test_over_the_live_database_again_and_again(erased, ready_engine):
    before = erased.backup.read_bytes()
    said = succeeds(erased.url, "restore", erased.backup, "--force")
    assert all(f"erased since then: {each}\n" in said for each in ("3 players", "1 match", "1 group"))
    still_erased(erased.url, erased, ready_engine)
    succeeds(erased.url, "restore", SAMPLE, "--force")
    succeeds(erased.url, "restore", erased.backup, "--force")
    still_erased(erased.url, erased, ready_engine)
    assert erased.backup.read_bytes() == before


def test_when_the_database_is_lost(erased, ready_engine):
    with closing(open_database(erased.url)) as database:
        file = getattr(database, "path", None)
    if file:
        file.write_bytes(b"ruined" * 1000)
        succeeds(erased.url, "restore", erased.backup, "--force")
        still_erased(erased.url, erased, ready_engine)
        file.unlink()
    else:
        sql(erased.url, "DROP SCHEMA public CASCADE", "CREATE SCHEMA public")
    succeeds(erased.url, "restore", erased.backup)
    still_erased(erased.url, erased, ready_engine)


@pytest.mark.sqlite_only
def test_on_another_machine_from_the_folder_of_backups(erased, ready_engine, sqlite_url):
    with site(erased.url, ready_engine, backup_folder=erased.backup.parent, backup_hours=0):
        until(lambda: erasures.read(*erasures.lists_in(erased.backup.parent)))
    succeeds(sqlite_url, "restore", erased.backup)
    still_erased(sqlite_url, erased, ready_engine)


def test_after_a_copy_and_when_an_old_database_is_copied_back(erased, ready_engine, sqlite_url, tmp_path):
    succeeds(erased.url, "copy", sqlite_url)
    succeeds(sqlite_url, "restore", erased.backup, "--force")
    still_erased(sqlite_url, erased, ready_engine)
    succeeds(f"sqlite:///{shutil.copy(erased.backup, tmp_path / 'old.db')}", "copy", erased.url, "--force")
    still_erased(erased.url, erased, ready_engine)


def test_after_retention(database_url, ready_engine, tmp_path):
    with site(database_url, ready_engine, backup_hours=0) as client:
        friends(client, name="Anastasia")
    succeeds(database_url, "backup", tmp_path / "backup")
    sql(database_url, "UPDATE player SET seen_ms = 1", "UPDATE seat SET created_us = 1")
    with site(database_url, ready_engine, keep_players_days=1, backup_hours=0):
        until(lambda: not sql(database_url, "SELECT id FROM player WHERE NOT gone OR erase_ms IS NOT NULL"))
    succeeds(database_url, "restore", tmp_path / "backup", "--force")
    assert "Anastasia" not in str(contents(database_url))


def test_from_the_first_releases_backup_with_no_list(database_url, ready_engine):
    token = json.loads(SAMPLE.with_suffix(".json").read_text(encoding="utf-8"))["token"]
    with site(filled(database_url), ready_engine, backup_hours=0) as client:
        assert call(Seated(client, token, ""), "DELETE", "/me").status_code == 204
    with closing(open_database(database_url)) as database:
        erasures.list_of(database).unlink()
    assert "1 player\n" in succeeds(database_url, "restore", SAMPLE, "--force")
    with site(database_url, ready_engine, backup_hours=0) as client:
        assert call(Seated(client, token, ""), "GET", "/me").status_code == 401


def test_a_player_who_was_only_merged_comes_back(sqlite_url, ready_engine, tmp_path):
    with site(sqlite_url, ready_engine, backup_hours=0) as client:
        guest, keeper = (id_of(friends(client, name=name)[0]) for name in ("Guest", "Keeper"))
    succeeds(sqlite_url, "backup", tmp_path / "backup")
    before = contents(sqlite_url)
    with closing(open_database(sqlite_url)) as database, Session(database.writer) as session, session.begin():
        merging.merge_rows(session, guest, keeper)
    succeeds(sqlite_url, "restore", tmp_path / "backup", "--force")
    assert contents(sqlite_url) == before


def test_a_line_that_was_cut_short_spoils_no_other(tmp_path):
    (tmp_path / "list").write_bytes(b"player a\n\xff\nmat")
    erasures.add(tmp_path / "list", [erasures.Erased(erasures.ErasedKind.GROUP, "b")])
    assert erasures.read(tmp_path / "list") == {("player", "a"), ("group", "b")}
