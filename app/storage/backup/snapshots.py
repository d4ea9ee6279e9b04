"""Backing up, restoring and copying. A backup of either kind of database is one SQLite file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from app.storage import schema
from app.storage.backup.whole_files import publish, scratch_beside
from app.storage.database import Database
from app.storage.errors import DatabaseProblem, InUse, NotEmpty
from app.storage.problems import explained
from app.storage.sqlite import files as sqlite_files
from app.storage.sqlite.database import SQLite


def require_data(database: Database) -> str:
    """The revision of a database that has to exist already."""
    with explained(f"Cannot open the database {database.name}"):
        revision = database.revision()
    if revision is None:
        raise DatabaseProblem(
            f"There is no Watch database at {database.name}. Run this as the server's user, with its settings."
        )
    return revision


def back_up(database: Database, file: Path, overwrite: bool = False) -> None:
    require_data(database)
    with explained(f"Cannot write the backup {file}"):
        if file.is_dir():
            raise DatabaseProblem(f"{file} is a folder. Name a file for the backup.")
        if isinstance(database, SQLite) and file.resolve() in (database.path, *sqlite_files.companions(database.path)):
            raise DatabaseProblem(f"{file} is the database itself. Name another file for the backup.")
        if file.exists() and not overwrite:
            raise NotEmpty(str(file))
        if leftovers := sqlite_files.companions(file):
            raise DatabaseProblem(f"{leftovers[0]} would be read as part of the backup. Name another file.")
        save(database, file, overwrite)


def save(database: Database, file: Path, overwrite: bool) -> None:
    with scratch_beside(file) as scratch:
        database.save_to(scratch)
        sqlite_files.drop_kept_forms(scratch)
        publish(scratch, file, overwrite)


def require_whole(file: Path) -> None:
    with explained(f"Cannot read the backup {file}"), sqlite_files.untouched(file) as backup:
        if schema.revision_of(backup, str(file)) is None:
            raise DatabaseProblem(f"{file} is empty, so it is not a backup.")
        if damage := list(sqlite_files.damage(backup)):
            raise DatabaseProblem(f"{file} is damaged: {damage[0]}")


def restore(database: Database, file: Path, overwrite: bool = False, backup_folder: Path | None = None) -> Path | None:
    """Exactly what the file holds. Returns where what was replaced is kept, if there was anything."""
    require_whole(file)
    with explained(f"Cannot write to the database {database.name}"):
        return database.replace_with(file, overwrite, backup_folder)


@contextmanager
def to_copy(source: Database) -> Iterator[Path]:
    """A passing backup. The source must be at rest, since moves made after the snapshot would be left behind."""
    require_data(source)
    with explained(f"Cannot copy {source.name}"), TemporaryDirectory(prefix="watch-copy-") as folder:
        if source.in_use():
            raise InUse(source.name)
        save(source, snapshot := Path(folder) / "snapshot", overwrite=False)
        yield snapshot
