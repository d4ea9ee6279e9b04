"""Backups on a schedule.

Each is made by a process of its own, so that no move waits for it. A list in the folder says which files the schedule
made, and when: only those are ever deleted, and a lock on it lets one of several workers do the work.
"""

import asyncio
import hashlib
import json
import logging
import os
import re
import signal
import sys
from contextlib import closing, suppress
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen

from filelock import FileLock, Timeout

from app.core.db.backup.snapshots import save
from app.core.db.backup.whole_files import publish, scratch_beside, timestamped
from app.core.db.database import Database
from app.core.db.errors import DatabaseProblem, explained
from app.core.db.opening import open_database
from app.core.db.sqlite.database import SQLite
from app.core.jobs import Background
from app.core.settings import Settings, data_folder
from app.core.system import wall_ms

log = logging.getLogger("watch")

LOOK_SECONDS = 60
_RETRY_SECONDS = 600
_HOUR_MS = 3_600_000


class Backups:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database, self._settings = database, settings
        beside = database.path.parent if isinstance(database, SQLite) else data_folder()
        self.folder = settings.backup_folder or beside
        self._stem = re.sub(r"[^\w.-]", "_", Path(database.name).name) + ".scheduled"
        which = hashlib.sha256(database.name.encode(errors="replace")).hexdigest()[:8]  # sites may share a folder
        self._list = self.folder / f".{self._stem}-{which}"

    def start(self, background: Background) -> None:
        if self._settings.backup_hours:
            background.every(LOOK_SECONDS, self._have_one_made)

    def made(self) -> dict[str, int]:
        """The files that the schedule made and that are still there, the oldest first, each with its time."""
        try:
            listed = {str(name): int(at_ms) for name, at_ms in json.loads(self._list.read_bytes())}
        except (OSError, ValueError, TypeError):
            return {}
        ours = (name for name in listed if name.startswith(self._stem) and Path(name).name == name)
        return {name: listed[name] for name in ours if (self.folder / name).is_file()}

    def is_due(self) -> bool:
        times = list(self.made().values())
        return not times or abs(wall_ms() - times[-1]) >= (self._settings.backup_hours or 0) * _HOUR_MS

    def make_if_due(self) -> Path | None:
        """Older ones go only once the new one is whole."""
        with explained(f"Cannot write a backup in {self.folder}"):
            self.folder.mkdir(parents=True, exist_ok=True)
            with suppress(Timeout), FileLock(f"{self._list}.lock", timeout=0):
                return self._make() if self.is_due() else None
        return None

    def _make(self) -> Path:
        earlier, file, began_ms = self.made(), timestamped(self.folder / self._stem), wall_ms()
        save(self._database, file, overwrite=False)
        made = [*earlier.items(), (file.name, began_ms)]
        self._write_list(made)
        for name, _ in made[: -self._settings.backup_keep]:
            (self.folder / name).unlink(missing_ok=True)
        self._write_list(made[-self._settings.backup_keep :])
        return file

    def _write_list(self, made: list[tuple[str, int]]) -> None:
        with scratch_beside(self._list) as scratch:
            scratch.write_text(json.dumps(made), encoding="utf-8")
            publish(scratch, self._list, overwrite=True)

    async def _have_one_made(self) -> None:
        if not await asyncio.to_thread(self.is_due):
            return
        chosen = self._settings.model_dump(include={"database_url", "backup_hours", "backup_keep"})
        environment = os.environ | {f"WATCH_{name.upper()}": str(value) for name, value in chosen.items()}
        environment |= {"WATCH_BACKUP_FOLDER": str(self.folder), "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-P", "-X", "utf8", "-m", __name__]
        process = await asyncio.to_thread(Popen, command, env=environment, stdout=PIPE, stderr=STDOUT)
        try:
            output, _ = await asyncio.to_thread(process.communicate)  # not every event loop can run a process
        finally:
            process.terminate()
        said = output.decode(errors="replace").strip()
        if process.returncode:
            log.error("The scheduled backup failed, and is tried again in ten minutes. %s", said)
            await asyncio.sleep(_RETRY_SECONDS - LOOK_SECONDS)
        elif said:
            log.info("The database is backed up in %s", said)


def _main() -> None:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("It was stopped."))  # so that its scratch file is removed
    if sys.platform != "win32":
        os.nice(10)
    settings = Settings()
    try:
        with closing(open_database(settings.database_url)) as database:
            print(Backups(database, settings).make_if_due() or "")
    except DatabaseProblem as problem:
        sys.exit(str(problem))


if __name__ == "__main__":
    _main()
