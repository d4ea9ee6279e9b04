"""From a URL to a database."""

from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from app.core.db.database import Database
from app.core.db.errors import DatabaseProblem
from app.core.db.sqlite.database import SQLite

_FORMS = "It must be sqlite:///PATH or postgresql://USER@HOST/NAME."


def open_database(url: str) -> Database:
    """Nothing is connected or created until the database is first used."""
    try:
        parts = make_url(url)
    except (ArgumentError, ValueError):
        raise DatabaseProblem(f"The database URL cannot be read. {_FORMS}") from None
    kind = parts.get_backend_name()
    if kind in ("postgresql", "postgres"):
        if parts.password is not None and url.partition("://")[2].partition(":")[2].count("@") > 1:
            # The rest of the password would be read as the host, and shown in messages.
            raise DatabaseProblem(
                "The database URL has more than one @. Inside a password, write it as %40 (%%40 in a systemd unit)."
            )
        from app.core.db.postgres.database import PostgreSQL  # psycopg is slow to import

        try:
            return PostgreSQL(parts)
        except ArgumentError:
            raise DatabaseProblem(f"The database URL's hosts or ports cannot be read. {_FORMS}") from None
    if kind != "sqlite":
        raise DatabaseProblem(f"The database URL names “{kind}”, which is not supported. {_FORMS}")
    if parts.host or parts.database in (None, "", ":memory:"):
        raise DatabaseProblem(f"The database URL names no file. {_FORMS}")
    try:
        return SQLite(Path(str(parts.database)).expanduser().resolve())
    except (RuntimeError, ValueError):  # an unknown ~user, a loop of links, or the root folder
        raise DatabaseProblem(f"The database URL names no usable file. {_FORMS}") from None


def open_backup(file: Path) -> Database:
    """A backup is a SQLite file, whichever kind of database it was made from."""
    return SQLite(file.resolve())
