"""The copies of a database that Watch makes unasked: who may read them, and when those made for safety's sake go."""

import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from app.settings import data_folder
from app.storage import private_files
from app.storage.backup.whole_files import SCRATCH_PREFIX, TIME_FORMAT
from app.storage.database import Database
from app.system import wall_ms

KEPT_DAYS = 30
_DAY_MS = 86_400_000
_ENDING = r"\.(?P<kind>before-\w+|replaced|scheduled)-(?P<time>\d{8}T\d{6}Z)(-\d+)?(-wal|-shm|-journal)?"


def make_private(database: Database, backup_folder: Path | None) -> None:
    """An earlier release may have left them open. Of the folders, only Watch's own is closed."""
    database.make_private()
    private_files.restrict(*_found(database, backup_folder))
    for folder in _folders(database, backup_folder):
        private_files.restrict(*folder.glob(f".{database.stem}.scheduled-*"))
        if folder.resolve() == data_folder().resolve():
            private_files.restrict(folder.resolve())


def expire(database: Database, backup_folder: Path | None) -> list[Path]:
    """Delete the old copies from before an upgrade or a restore, and any that a crash left half made."""
    now_ms, expired = wall_ms(), []
    for file, name in _found(database, backup_folder).items():
        with suppress(ValueError):  # it only looks like a time
            made = datetime.strptime(name["time"], TIME_FORMAT).replace(tzinfo=UTC)
            if name["kind"] != "scheduled" and now_ms - made.timestamp() * 1000 >= KEPT_DAYS * _DAY_MS:
                file.unlink(missing_ok=True)
                expired.append(file)
    for folder in _folders(database, backup_folder):
        for scratch in folder.glob(f"{SCRATCH_PREFIX}*"):
            with suppress(FileNotFoundError):
                if now_ms - scratch.stat().st_mtime * 1000 >= _DAY_MS:
                    shutil.rmtree(scratch, ignore_errors=True)
    return expired


def _folders(database: Database, backup_folder: Path | None) -> set[Path]:
    return {database.home, backup_folder or database.home}


def _found(database: Database, backup_folder: Path | None) -> dict[Path, re.Match[str]]:
    """A replaced SQLite file keeps its own name, which may have characters that the stem has not."""
    pattern = re.compile(f"({re.escape(database.stem)}|{re.escape(Path(database.name).name)}){_ENDING}")
    files = (file for folder in _folders(database, backup_folder) for file in folder.glob("*Z*"))
    return {file: name for file in files if (name := pattern.fullmatch(file.name)) and file.is_file()}
