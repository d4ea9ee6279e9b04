"""Draft a migration from the difference between the features' tables and the migrations so far.

Usage: python -m scripts.new_migration 0002 "What it changes"
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from alembic import command

import app.main  # noqa: F401  # which imports every table
from app.core.db.schema import alembic_config
from app.core.db.sqlite.database import SQLite


def main(revision: str, message: str) -> None:
    with TemporaryDirectory() as folder:
        database = SQLite(Path(folder) / "draft.db")
        with database.writer.begin() as connection:
            command.upgrade(alembic_config(connection), "head")
            command.revision(alembic_config(connection), message, autogenerate=True, rev_id=revision)
        database.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
