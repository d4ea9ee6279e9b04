"""Backups on a schedule.

Each is made by a process of its own, so that no move waits for it. A list in the folder says which files the schedule
made, and when: only those are ever deleted, and a lock on it lets one of several workers do the work.

A laptop may run the server for one lesson a week, so an *extra* backup is made now and then early in a run, and at its
end. The next backup takes its place, so that however often a server is started, the earlier days' are not pushed out.
"""

import asyncio
import json
import logging
import math
import os
import signal
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen
from typing import NamedTuple

from filelock import FileLock, Timeout
from sqlalchemy.exc import SQLAlchemyError

from app.core.db import private_files
from app.core.db.backup import comparing, copies, erasures
from app.core.db.backup.snapshots import require_whole, save
from app.core.db.backup.whole_files import publish, scratch_beside, timestamped
from app.core.db.database import Database
from app.core.db.errors import DatabaseProblem, cause_of, explained
from app.core.db.opening import open_database
from app.core.jobs import Background
from app.core.settings import Settings
from app.core.system import wall_ms

log = logging.getLogger("watch")

LOOK_SECONDS = 60
_SETTLE_SECONDS = 3
"""A server that has just started has more urgent work."""
_RETRY_SECONDS = 600
_EARLY_SECONDS = 7200
_EXTRA_MS = 600_000
"""How old the latest backup may get, early in a run."""
_STOP_WAIT_SECONDS = 5
_HOUR_MS = 3_600_000
_EARLY = "early"


class Made(NamedTuple):
    name: str
    at_ms: int
    extra: bool = False


def longest_days(settings: Settings) -> int:
    """How long a running server keeps any copy that it made."""
    return max(copies.KEPT_DAYS, math.ceil(settings.backup_hours * settings.backup_keep / 24) + 1)


class Backups:
    def __init__(self, database: Database, settings: Settings) -> None:
        self._database, self._settings = database, settings
        self.folder = settings.backup_folder or database.home
        self._stem = f"{database.stem}.scheduled"
        self._list = self.folder / f".{self._stem}-{database.fingerprint}"
        self._started = time.monotonic()
        self._cleanup_failed = False

    def start(self, background: Background) -> None:
        background.every(LOOK_SECONDS, lambda: asyncio.to_thread(self._clean_folder))
        if self._settings.backup_hours:
            background.every(LOOK_SECONDS - _SETTLE_SECONDS, self._back_up_in_a_process)

    def made(self) -> list[Made]:
        """The files that the schedule made and that are still there, the oldest first."""
        try:
            entries = json.loads(self._list.read_bytes())
            listed = [Made(str(name), int(at_ms), any(extra)) for name, at_ms, *extra in entries]
        except (OSError, ValueError, TypeError):
            return []
        ours = (each for each in listed if each.name.startswith(self._stem) and Path(each.name).name == each.name)
        return [each for each in ours if (self.folder / each.name).is_file()]

    def is_due(self, *, early: bool = False) -> bool:
        made = self.made()
        regular = [each for each in made if not each.extra]
        if not regular or abs(wall_ms() - regular[-1].at_ms) >= self._settings.backup_hours * _HOUR_MS:
            return True
        return early and abs(wall_ms() - made[-1].at_ms) >= _EXTRA_MS

    def make_if_due(self, *, early: bool = False) -> Path | None:
        with explained(f"Cannot write a backup in {self.folder}"), suppress(Timeout), self._lock(0):
            return self._make() if self.is_due(early=early) else None
        return None

    def make_at_stop(self) -> Path | None:
        self._clean_folder()
        if not self._settings.backup_hours:
            return None
        with explained(f"Cannot write a backup in {self.folder}"), self._lock(_STOP_WAIT_SECONDS):
            return self._make()

    def _lock(self, wait_seconds: float) -> FileLock:
        private_files.make_folder(self.folder)
        return FileLock(f"{self._list}.lock", timeout=wait_seconds, mode=private_files.FILE_MODE)

    def _make(self) -> Path:
        """Older ones go only once the new one is known to be whole."""
        earlier, file = self.made(), timestamped(self.folder / self._stem)
        new = Made(file.name, wall_ms(), extra=not self.is_due())
        save(self._database, file, overwrite=False)
        self._write_list([*earlier, new])
        try:
            require_whole(file)
        except DatabaseProblem:
            file.unlink()
            raise
        kept = [*(each for each in earlier if not self._is_spent(each, file)), new][-self._settings.backup_keep :]
        for each in set(earlier) - set(kept):
            (self.folder / each.name).unlink(missing_ok=True)
        self._write_list(kept)
        return file

    def _is_spent(self, made: Made, new: Path) -> bool:
        """One from before the database was lost or put back may be all that is left, so it goes only in its turn."""
        age_at_the_next_ms = wall_ms() - made.at_ms + self._settings.backup_hours * _HOUR_MS
        if not made.extra and age_at_the_next_ms <= longest_days(self._settings) * 24 * _HOUR_MS:
            return False
        try:
            return comparing.continues(new, self.folder / made.name)
        except (SQLAlchemyError, DatabaseProblem):  # it has itself been damaged
            return True

    def _write_list(self, made: list[Made]) -> None:
        with scratch_beside(self._list) as scratch:
            scratch.write_text(json.dumps(made), encoding="utf-8")
            publish(scratch, self._list, overwrite=True)

    def _clean_folder(self) -> None:
        try:
            for file in copies.expire(self._database, self.folder):
                log.info("%s is deleted, after %d days.", file, copies.KEPT_DAYS)
            erasures.copy_to(self._database, self.folder)
        except OSError as error:
            if not self._cleanup_failed:
                log.error("Cannot look after the folder of backups: %s", cause_of(error))
            self._cleanup_failed = True
        else:
            self._cleanup_failed = False

    async def _back_up_in_a_process(self) -> None:
        await asyncio.sleep(_SETTLE_SECONDS)
        early = time.monotonic() - self._started < _EARLY_SECONDS
        if not await asyncio.to_thread(self.is_due, early=early):
            return
        chosen = self._settings.model_dump(include={"database_url", "backup_hours", "backup_keep"})
        environment = os.environ | {f"WATCH_{name.upper()}": str(value) for name, value in chosen.items()}
        environment |= {"WATCH_BACKUP_FOLDER": str(self.folder), "PYTHONPATH": os.pathsep.join(sys.path)}
        command = [sys.executable, "-P", "-X", "utf8", "-m", __name__, *[_EARLY] * early]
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
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server, which then stops this
    if sys.platform != "win32":
        os.nice(10)
    settings = Settings()
    try:
        with closing(open_database(settings.database_url)) as database:
            print(Backups(database, settings).make_if_due(early=_EARLY in sys.argv) or "")
    except DatabaseProblem as problem:
        sys.exit(str(problem))


if __name__ == "__main__":
    _main()
