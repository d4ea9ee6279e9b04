"""An operator's mistake gives one line that names the cause."""

import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version

import psycopg
import pytest
import uvicorn

from tests.hosting.operating import complaint_of, files_in, sql, succeeds
from tests.storage.samples import SAMPLE, copy_of_sample, filled
from tests.support.postgres import AS_ROOT
from tests.support.programs import free_port, missing
from tests.support.server import COMMAND, environment

SERVE = ("serve", "--port", "0")


@pytest.fixture(autouse=True)
def never_serving(monkeypatch):
    monkeypatch.setattr(uvicorn, "Config", lambda *_, **__: pytest.fail("the server started"))


def test_the_port_is_taken(sqlite_url, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port}: Address already in use" in complaint_of(sqlite_url, "serve", "--port", port)
    assert not files_in(tmp_path)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("watch.db", "cannot be read"),
        ("mysql://ana:hunter2@127.0.0.1/watch", "not supported"),
        ("sqlite://watch.db", "names no file"),
        ("sqlite:///:memory:", "names no file"),
        ("sqlite:///~no-such-user/watch.db", "no usable file"),
        ("postgresql://ana:hunter2/watch", "cannot be read"),
        ("postgresql://ana:x@hunter2@127.0.0.1/watch", "%40"),
        ("postgresql://ana:hunter2@127.0.0.1:{port}/watch", "Connection refused"),
        ("postgresql://ana@127.0.0.1:{port}/watch?password=hunter2", "Connection refused"),
        ("postgresql://ana:hunter2@127.0.0.1:{port}/watch?colour=red", "colour"),
        ("postgresql://ana:hunter2@127.0.0.1:{port}/watch?connect_timeout=soon", "connect_timeout"),
        ("postgresql://ana:hunter2@127.0.0.1/watch?port=x", "port"),
    ],
)
def test_the_url_is_wrong(url, cause, tmp_path):
    for command in (SERVE, ["check"], ["backup", tmp_path / "backup"], ["restore", SAMPLE]):
        complaint = complaint_of(url.format(port=free_port()), *command)
        assert cause in complaint
        assert "hunter2" not in complaint


def test_postgresql_is_there_but_will_not_do(postgres):
    url = postgres.new_database()
    cluster = url.rpartition("/")[0]
    assert '"nowhere" does not exist' in complaint_of(f"{cluster}/nowhere", *SERVE)
    assert "no Watch database" in complaint_of(url, "check")
    sql(url, "CREATE TABLE recipes (name text)")
    assert "another program's" in complaint_of(url, *SERVE)
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute("CREATE DATABASE latin ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
    assert "need UTF8" in complaint_of(f"{cluster}/latin", *SERVE)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("public_url", "example.org"),
        ("public_url", "https://example.org:99999"),
        ("public_url", "https://ana:hunter2@example.org"),
        ("public_url", "https://example.org/a b"),
        ("rate_limits", "sometimes"),
        ("trusted_proxies", "the proxy"),
    ],
)
def test_a_setting_is_wrong(sqlite_url, name, value):
    complaint = complaint_of(sqlite_url, *SERVE, **{name: value})
    assert f"WATCH_{name.upper()}" in complaint
    assert "hunter2" not in complaint


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("pass_phrase", "PASSPHRASE"),
        ("password", "PASSPHRASE"),
        ("database", "DATABASE_URL"),
        ("backup_hour", "BACKUP_HOURS"),
        ("keep_player_days", "KEEP_PLAYERS_DAYS"),
    ],
)
def test_a_setting_is_misspelt(sqlite_url, tmp_path, typed, meant):
    for command in (SERVE, ["check"], ["usage"], ["restore", SAMPLE]):
        complaint = complaint_of(sqlite_url, *command, **{typed: "hunter2 hunter2"})
        assert f"WATCH_{typed.upper()} is not a setting. The nearest is WATCH_{meant}." in complaint
        assert "hunter2" not in complaint
    assert not files_in(tmp_path)


def test_an_empty_variable_or_one_for_the_tests_is_no_mistake(sqlite_url):
    assert "Faults found: 0" in succeeds(filled(sqlite_url), "check", test_seed=7, colour="")


@pytest.mark.parametrize(
    "command", ["usage", "find a", "remove a", "block a", "new-key a", "rename a b", "public-group"]
)
def test_no_database_is_made_just_to_be_read(tmp_path, command):
    assert "with its settings" in complaint_of(f"sqlite:///{tmp_path}/new/watch.db", *command.split())
    assert not files_in(tmp_path)


def run_script(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda file: file.write_text("Dear diary,\n" * 100), "not a database"),
        (lambda file: file.write_text("x"), "not a database"),
        (lambda file: file.mkdir(), "not a file"),
        (lambda file: run_script(file, "CREATE TABLE recipes (name)"), "another program's"),
        (lambda file: run_script(file, "PRAGMA journal_mode=WAL; CREATE TABLE match (name)"), "another program's"),
        (
            lambda file: run_script(file, "CREATE TABLE alembic_version AS SELECT '0001' AS version_num"),
            "another program's",
        ),
        (
            lambda file: run_script(
                copy_of_sample(file), "PRAGMA journal_mode=WAL; UPDATE alembic_version SET version_num = 'later'"
            ),
            "newer release",
        ),
    ],
)
def test_a_file_that_is_not_ours_is_refused_untouched(sqlite_url, tmp_path, make, cause):
    make(tmp_path / "watch.db")
    before = files_in(tmp_path)
    for command in (SERVE, ["check"], ["backup", tmp_path / "backup"], ["copy", f"sqlite:///{tmp_path}/copy"]):
        assert cause in complaint_of(sqlite_url, *command)
    assert cause in complaint_of(f"sqlite:///{tmp_path}/restored", "restore", tmp_path / "watch.db")
    assert complaint_of(sqlite_url, "restore", SAMPLE)
    assert files_in(tmp_path) == before


def test_a_file_is_missing(sqlite_url, tmp_path):
    assert "no Watch database" in complaint_of(sqlite_url, "check")
    assert "no Watch database" in complaint_of(sqlite_url, "backup", tmp_path / "backup")
    assert "no file" in complaint_of(sqlite_url, "restore", tmp_path / "backup")
    assert not files_in(tmp_path)
    assert "No such file or directory" in complaint_of(filled(sqlite_url), "backup", tmp_path / "nowhere" / "backup")
    assert "is a folder" in complaint_of(sqlite_url, "backup", tmp_path)


def test_the_folder_cannot_be_written(tmp_path):
    """In a real process, to see that the one line is all that it prints."""
    (tmp_path / "closed").mkdir(mode=0o555)
    as_anyone = [shutil.which("setpriv") or missing("setpriv"), "--bounding-set=-dac_override"] if AS_ROOT else []
    settings = environment(f"sqlite:///{tmp_path}/closed/watch.db")
    run = subprocess.run([*as_anyone, *COMMAND, *SERVE], env=settings, capture_output=True, text=True, timeout=60)
    assert (run.returncode, run.stdout) == (1, "")
    assert run.stderr.count("\n") == 1
    assert "Permission denied" in run.stderr


def test_the_version_is_printed(sqlite_url):
    assert succeeds(sqlite_url, "--version") == f"watch-game {version('watch-game')}\n"


def test_the_command_loads_nothing_heavy_until_it_is_needed():
    script = "import sys, app.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"sqlalchemy", "alembic", "fastapi", "uvicorn", "pydantic", "numba", "psycopg"} & set(loaded)
