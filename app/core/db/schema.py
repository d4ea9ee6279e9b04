"""Whose a database is, and which release's schema it has."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, NullPool, create_engine, inspect

from app.core.db.errors import DatabaseProblem
from app.core.resources import MIGRATIONS

VERSION_TABLE = "alembic_version"
_IN_EVERY_RELEASE = {VERSION_TABLE, "match", "action"}


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def revisions() -> tuple[str, ...]:
    """Those that this release knows, its own first."""
    return _revisions_in(MIGRATIONS)


@cache
def _revisions_in(folder: Path) -> tuple[str, ...]:
    """Alembic runs every migration's file to learn its number."""
    return tuple(script.revision for script in ScriptDirectory(folder).walk_revisions())


def revision_of(connection: Connection, name: str) -> str | None:
    """`None` if the database is empty. Another program's, or a newer release's, is refused."""
    tables = set(inspect(connection).get_table_names())
    if not tables:
        return None
    revision = tables >= _IN_EVERY_RELEASE and connection.exec_driver_sql(f"SELECT * FROM {VERSION_TABLE}").scalar()
    if not revision:
        raise DatabaseProblem(f"{name} is not a Watch database: it holds another program's tables.")
    if revision not in revisions():
        raise DatabaseProblem(f"{name} was made by a newer release of Watch. Upgrade watch-game.")
    return str(revision)


def upgrade(connection: Connection, revision: str) -> None:
    command.upgrade(alembic_config(connection), revision)


@cache
def tables_at(revision: str) -> frozenset[str]:
    with create_engine("sqlite://", poolclass=NullPool).begin() as connection:
        upgrade(connection, revision)
        return frozenset(inspect(connection).get_table_names())
