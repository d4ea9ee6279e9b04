"""Bring a database up to this release's schema."""

from pathlib import Path

from app.storage import private_files, schema
from app.storage.backup.snapshots import save
from app.storage.backup.whole_files import timestamped
from app.storage.database import Database
from app.storage.problems import explained
from app.storage.schema import alembic_config

__all__ = ["alembic_config", "migrate"]


def migrate(database: Database, backup_folder: Path | None = None) -> Path | None:
    """If an older release's database had to be changed, returns the backup that was made first."""
    latest, backup = schema.revisions()[0], None
    with explained(f"Cannot open the database {database.name}"):
        database.revision()  # refuses what is not ours before anything is touched
        with database.changing_schema() as connection:
            revision = schema.revision_of(connection, database.name)
            if revision != latest:
                backup = _back_up(database, backup_folder, latest) if revision else None
                schema.upgrade(connection, latest)
    return backup


def _back_up(database: Database, folder: Path | None, coming: str) -> Path:
    folder = folder or database.home
    file = timestamped(folder / f"{database.stem}.before-{coming}")
    with explained(f"The database is not upgraded, because its backup {file} cannot be written"):
        private_files.make_folder(folder)
        save(database, file, overwrite=False)
    return file
