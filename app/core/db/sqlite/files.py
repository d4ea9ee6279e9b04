"""SQLite databases as files: looking into one, checking one, and moving one out of the way."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import quote

from sqlalchemy import Connection, NullPool, create_engine, inspect
from sqlalchemy.exc import DBAPIError

from app.core.db import private_files, schema
from app.core.db.backup.whole_files import timestamped
from app.core.db.errors import DatabaseProblem, InUse

_HEADER = b"SQLite format 3\0"
_COMPANIONS = ("-wal", "-shm", "-journal")


def companions(file: Path) -> list[Path]:
    """The files that SQLite would read as part of a database of that name."""
    return [path for ending in _COMPANIONS if (path := file.with_name(file.name + ending)).exists()]


def uri_of(file: PurePath) -> str:
    """SQLite refuses a host in a URI, so that of a Windows share goes in the path: `file:////host/share/name`."""
    path = file.as_posix()
    if path.startswith("//?/"):  # Windows' form for long paths
        path = "//" + path[8:] if path[4:8].upper() == "UNC/" else path[4:]
    return "file://" + quote(os.fsencode(path if path.startswith("/") else f"/{path}"), safe="/:")


@contextmanager
def _opened(file: Path, options: str) -> Iterator[Connection]:
    uri = f"{uri_of(file.resolve())}?{options}"
    engine = create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(uri, uri=True), poolclass=NullPool, hide_parameters=True
    )
    with engine.begin() as connection:
        yield connection


def untouched(file: Path) -> AbstractContextManager[Connection]:
    """A connection that changes no byte. Even a read-only one would make a WAL where there was none."""
    if not file.is_file():
        raise DatabaseProblem(f"{file} is not a file." if file.exists() else f"There is no file {file}.")
    if 0 < file.stat().st_size < len(_HEADER):  # SQLite takes a file of one byte for an empty database
        raise DatabaseProblem(f"{file} is not a database.")
    return _opened(file, "mode=ro" if file.with_name(file.name + "-wal").exists() else "mode=ro&immutable=1")


def scratch(file: Path) -> AbstractContextManager[Connection]:
    """A connection to a scratch file, which nobody else has open."""
    return _opened(file, "mode=rwc")


def damage(connection: Connection) -> Iterator[str]:
    """What SQLite finds wrong with its own pages, indexes and references."""
    for (finding,) in connection.exec_driver_sql("PRAGMA integrity_check"):
        if finding != "ok":
            yield " ".join(finding.split())
    yield from orphans(connection)


def orphans(connection: Connection) -> Iterator[str]:
    for table, parent in connection.exec_driver_sql('SELECT DISTINCT "table", parent FROM pragma_foreign_key_check'):
        yield f"rows of {table} refer to a missing {parent}"


def drop_kept_forms(file: Path) -> None:
    """From a copy of a database of 1.1 to 1.3, which held refused forms for minutes only."""
    with scratch(file) as connection:
        held = (
            inspect(connection).has_table("kept_form") and connection.exec_driver_sql("DELETE FROM kept_form").rowcount
        )
    if held:
        _rebuild(file)  # which leaves no trace of them


def _rebuild(file: Path) -> None:
    with scratch(file) as connection:
        connection.exec_driver_sql("VACUUM")


def set_aside(file: Path) -> Path | None:
    """Rename a database and its WAL, so that neither mixes with what takes the name. Returns the new name."""
    if file.exists():
        _fold_in_wal(file)
    kept, parts = timestamped(file.with_name(f"{file.name}.replaced")), [file] if file.exists() else []
    for part in parts + companions(file):
        private_files.restrict(part)
        part.rename(kept.with_name(kept.name + part.name.removeprefix(file.name)))
    return kept if parts else None


def scrub_if_whole(file: Path) -> None:
    """A damaged file stays as it is, since every byte of it may help a rescue. So does another program's."""
    with suppress(DBAPIError, DatabaseProblem, UnicodeError):
        with untouched(file) as connection:
            whole = schema.revision_of(connection, str(file)) and not list(damage(connection))
        if whole:
            drop_kept_forms(file)
            _rebuild(file)


def _fold_in_wal(file: Path) -> None:
    """This needs the file to itself, which also finds any other program that has it open."""
    try:
        with closing(sqlite3.connect(file, timeout=0.2, isolation_level=None)) as connection:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:  # damage is no obstacle: it is the usual reason for a restore
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise InUse(str(file)) from None
