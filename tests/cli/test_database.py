"""`backup`, `restore`, `check` and `copy`. They are tried beside a running server in tests/hosting."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from app.admin import audit
from app.core.db.sqlite.database import SQLite
from tests.core.samples import SAMPLE, copy_of_sample, filled
from tests.support.commands import complaint_of, contents, files_in, sql, succeeds, watch_game


def test_a_backup_restores_every_row(new_database, tmp_path):
    source, target = filled(new_database()), new_database()
    succeeds(source, "backup", tmp_path / "backup")
    assert "Faults found: 0" in succeeds(target, "check", tmp_path / "backup")
    succeeds(target, "restore", tmp_path / "backup")
    assert contents(target) == contents(source)
    assert [path.name for path in tmp_path.iterdir()] == ["backup"]
    assert (tmp_path / "backup").stat().st_mode & 0o077 == 0


def test_a_backup_overwrites_only_when_told_to(sqlite_url, tmp_path):
    file = tmp_path / "backup"
    file.write_text("precious")
    assert "--force" in complaint_of(filled(sqlite_url), "backup", file)
    assert file.read_text() == "precious"
    succeeds(sqlite_url, "backup", file, "--force")
    assert "Faults found: 0" in succeeds(sqlite_url, "check", file)
    assert "the database itself" in complaint_of(sqlite_url, "backup", tmp_path / "watch.db", "--force")


def test_a_backup_that_fails_leaves_the_earlier_one(sqlite_url, tmp_path, monkeypatch):
    def run_out_of_room(_, file):
        file.write_text("half")
        raise OSError(28, "No space left on device")

    (tmp_path / "backups").mkdir()
    file = copy_of_sample(tmp_path / "backups" / "backup")
    before = files_in(file.parent)
    filled(sqlite_url)
    monkeypatch.setattr(SQLite, "save_to", run_out_of_room)
    assert "No space left" in complaint_of(sqlite_url, "backup", file, "--force")
    assert files_in(file.parent) == before


def test_a_restore_overwrites_only_when_told_to(database_url, tmp_path):
    original = contents(filled(database_url))
    succeeds(database_url, "backup", tmp_path / "backup")
    sql(database_url, "UPDATE player SET name = 'Changed'")
    changed = contents(database_url)
    assert "--force" in complaint_of(database_url, "restore", tmp_path / "backup")
    assert contents(database_url) == changed
    said = succeeds(database_url, "restore", tmp_path / "backup", "--force", backup_folder=tmp_path / "kept")
    assert contents(database_url) == original
    assert contents(f"sqlite:///{said.partition(' is now ')[2].strip()}") == changed


def test_postgresql_is_not_replaced_unless_a_copy_is_kept(postgres, tmp_path):
    before = contents(url := filled(postgres.new_database()))
    (tmp_path / "file").touch()
    assert "cannot be kept" in complaint_of(url, "restore", SAMPLE, "--force", backup_folder=tmp_path / "file")
    assert contents(url) == before


@pytest.mark.parametrize("database", ["kept", "deleted", "ruined"])
def test_a_stale_wal_is_not_mixed_into_a_restore(sqlite_url, tmp_path, database):
    live, file = copy_of_sample(tmp_path / "live"), tmp_path / "watch.db"
    with closing(sqlite3.connect(live, isolation_level=None)) as connection:
        connection.executescript("PRAGMA journal_mode=WAL; UPDATE player SET name = 'Stale'; DELETE FROM score")
        for ending in ("", "-wal", "-shm"):
            shutil.copyfile(f"{live}{ending}", f"{file}{ending}")
    if database == "deleted":
        file.unlink()
    elif database == "ruined":
        file.write_bytes(b"ruined" * 1000)
    succeeds(sqlite_url, "restore", SAMPLE, "--force")
    assert contents(sqlite_url) == contents(f"sqlite:///{copy_of_sample(tmp_path / 'sample')}")


def test_a_restore_is_refused_while_another_program_has_the_file_open(sqlite_url, tmp_path):
    filled(sqlite_url)
    with closing(sqlite3.connect(tmp_path / "watch.db")) as connection:
        connection.execute("SELECT * FROM player").fetchall()
        assert "in use" in complaint_of(sqlite_url, "restore", SAMPLE, "--force")


@pytest.mark.parametrize(
    "spoil",
    [
        lambda whole: b"",
        lambda whole: b"not a database at all",
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:-4096] + bytes(4096),
    ],
    ids=["empty", "text", "cut short", "a page lost"],
)
def test_a_bad_backup_is_refused_before_anything_changes(database_url, tmp_path, spoil):
    before, file = contents(filled(database_url)), tmp_path / "backup"
    file.write_bytes(spoil(SAMPLE.read_bytes()))
    assert str(file) in complaint_of(database_url, "restore", file, "--force")
    assert contents(database_url) == before
    assert watch_game(database_url, "check", file).complaint


def test_a_restore_that_fails_midway_leaves_postgresql_as_it_was(postgres, monkeypatch):
    def fail(*_):
        raise OSError(5, "Input/output error")

    url = filled(postgres.new_database())
    before = contents(url)
    monkeypatch.setattr("app.core.db.postgres.database.transfer", fail)
    assert "Input/output error" in complaint_of(url, "restore", SAMPLE, "--force")
    assert contents(url) == before


def test_a_restore_never_drops_another_programs_table(postgres):
    url = filled(postgres.new_database())
    sql(url, "CREATE TABLE recipes (name text)")
    assert "recipes" in complaint_of(url, "restore", SAMPLE, "--force")
    assert "recipes" in contents(url)


def test_a_copy_to_postgresql_and_back_has_every_row(sqlite_url, postgres, tmp_path):
    url, back = postgres.new_database(), f"sqlite:///{tmp_path}/back.db"
    succeeds(filled(sqlite_url), "copy", url)
    assert "--force" in complaint_of(sqlite_url, "copy", url)
    succeeds(url, "copy", back)
    assert contents(sqlite_url) == contents(url) == contents(back)


@pytest.mark.parametrize(
    ("tampering", "finding"),
    [
        ("UPDATE score SET points = points + 1", "round 1 is stored as 22 to"),
        ("DELETE FROM score", "is stored as no score"),
        ("INSERT INTO score SELECT id, 9, 'pink', 'pink', 'capture', 1 FROM match", "the log gives no score"),
        ("UPDATE match SET orange_total = 99", "orange_total is stored as 99"),
        ("UPDATE match SET seq = 0", "seq is stored as 0"),
        ("UPDATE match SET due_ms = NULL", "due_ms is stored as None"),
        ("DELETE FROM action WHERE seq = 2", "entry 2 of its log is missing"),
        ("UPDATE action SET data = 'e5' WHERE data = 'a2'", "cannot be replayed"),
        ("UPDATE action SET type = 'nonsense' WHERE type = 'hint'", "cannot be replayed"),
    ],
)
def test_check_names_each_mismatch(database_url, monkeypatch, tampering, finding):
    monkeypatch.setattr(audit, "BATCH", 2)
    sql(filled(database_url), tampering)
    output, complaint = watch_game(database_url, "check")
    assert finding in output
    assert "Matches replayed: 9." in complaint
