"""Bring a database up to this release's schema."""

import sqlite3

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from app.resources import MIGRATIONS
from app.storage.database import Database
from app.storage.errors import DatabaseProblem, cause_of
from app.storage.sqlite import SQLite


def alembic_config(connection: Connection | None = None) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def migrate(database: Database) -> None:
    scripts = ScriptDirectory.from_config(alembic_config())
    try:
        with database.write_lock():
            with database.writer.begin() as connection:
                database.lock_schema(connection)
                revision = MigrationContext.configure(connection).get_current_revision()
                if revision and revision not in {script.revision for script in scripts.walk_revisions()}:
                    raise DatabaseProblem(f"{database.name} was made by a newer release of Watch. Upgrade watch-game.")
                if revision != scripts.get_current_head():
                    command.upgrade(alembic_config(connection), "head")
            if isinstance(database, SQLite):
                database.use_wal()
    except (DBAPIError, sqlite3.Error, OSError) as error:
        raise DatabaseProblem(f"Cannot open the database {database.name}: {cause_of(error)}") from None
