"""From a URL to a database."""

from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from app.storage.database import Database
from app.storage.errors import DatabaseProblem
from app.storage.sqlite import SQLite

_FORMS = "It must be sqlite:///PATH or postgresql://USER@HOST/NAME."


def open_database(url: str) -> Database:
    """Nothing is connected or created until the database is first used."""
    try:
        parts = make_url(url)
    except (ArgumentError, ValueError):
        raise DatabaseProblem(f"The database URL cannot be read. {_FORMS}") from None
    kind = parts.get_backend_name()
    if kind in ("postgresql", "postgres"):
        from app.storage.postgres import PostgreSQL  # psycopg is slow to import

        return PostgreSQL(parts)
    if kind != "sqlite":
        raise DatabaseProblem(f"The database URL names “{kind}”, which is not supported. {_FORMS}")
    if parts.host or parts.database in (None, "", ":memory:"):
        raise DatabaseProblem(f"The database URL names no file. {_FORMS}")
    return SQLite(Path(str(parts.database)).expanduser().resolve())
