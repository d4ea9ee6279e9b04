"""Backing up, restoring and copying. A backup of either kind of database is one SQLite file."""

from pathlib import Path
from tempfile import TemporaryDirectory

from app.core.db import schema
from app.core.db.backup.whole_files import publish, scratch_beside
from app.core.db.database import Database
from app.core.db.errors import DatabaseProblem, InUse, NotEmpty, explained
from app.core.db.sqlite import files
from app.core.db.sqlite.database import SQLite


def require_data(database: Database) -> str:
    """The revision of a database that has to exist already."""
    with explained(f"Cannot open the database {database.name}"):
        revision = database.revision()
    if revision is None:
        raise DatabaseProblem(f"There is no Watch database at {database.name}.")
    return revision


def back_up(database: Database, file: Path, overwrite: bool = False) -> None:
    require_data(database)
    with explained(f"Cannot write the backup {file}"):
        if file.is_dir():
            raise DatabaseProblem(f"{file} is a folder. Name a file for the backup.")
        if isinstance(database, SQLite) and file.resolve() in (database.path, *files.companions(database.path)):
            raise DatabaseProblem(f"{file} is the database itself. Name another file for the backup.")
        if file.exists() and not overwrite:
            raise NotEmpty(str(file))
        if leftovers := files.companions(file):
            raise DatabaseProblem(f"{leftovers[0]} would be read as part of the backup. Name another file.")
        save(database, file, overwrite)


def save(database: Database, file: Path, overwrite: bool) -> None:
    with scratch_beside(file) as scratch:
        database.save_to(scratch)
        scratch.chmod(0o600)
        publish(scratch, file, overwrite)


def restore(database: Database, file: Path, overwrite: bool = False) -> Path | None:
    """Returns where the SQLite file that was replaced is kept, if there was one."""
    with explained(f"Cannot read the backup {file}"), files.untouched(file) as backup:
        if schema.revision_of(backup, str(file)) is None:
            raise DatabaseProblem(f"{file} is empty, so it is not a backup.")
        if damage := list(files.damage(backup)):
            raise DatabaseProblem(f"{file} is damaged: {damage[0]}")
    with explained(f"Cannot write to the database {database.name}"):
        return database.replace_with(file, overwrite)


def copy(source: Database, target: Database, overwrite: bool = False) -> Path | None:
    """The source must be at rest, since moves made after the snapshot would be left behind."""
    require_data(source)
    with explained(f"Cannot copy {source.name}"), TemporaryDirectory(prefix="watch-copy-") as folder:
        if source.in_use():
            raise InUse(source.name)
        snapshot = Path(folder) / "snapshot"
        source.save_to(snapshot)
        return restore(target, snapshot, overwrite)
