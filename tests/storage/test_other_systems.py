"""What SQLite needs on Windows and macOS, as far as it can be shown on any system."""

import sqlite3
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from app.storage.opening import open_database
from app.storage.sqlite.files import uri_of
from tests.support.site import migrated


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (r"\\nas\copies\my #1.db", "file:////nas/copies/my%20%231.db"),
        (r"\\?\UNC\nas\copies\a.db", "file:////nas/copies/a.db"),
        (r"C:\copies\a.db", "file:///C:/copies/a.db"),
        (r"\\?\C:\copies\a.db", "file:///C:/copies/a.db"),
    ],
)
def test_a_windows_path_names_no_host(path, uri):
    assert uri_of(PureWindowsPath(path)) == uri


def test_sqlite_opens_a_uri_of_that_form(tmp_path):
    file = tmp_path / "año 100%?.db"
    with closing(sqlite3.connect(uri_of(PurePosixPath(f"/{file}")), uri=True)) as connection:
        connection.execute("CREATE TABLE t (x)")
    assert file.exists()


def test_commits_ask_for_a_full_flush(sqlite_url):
    with closing(open_database(migrated(sqlite_url))) as database, database.writer.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA fullfsync").scalar() == 1
