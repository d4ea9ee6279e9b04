"""SQLite: WAL, durable commits, and one writer at a time across all processes."""

import math
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, Engine, QueuePool, create_engine, event

from app.core.db import schema
from app.core.db.backup.whole_files import publish, scratch_beside
from app.core.db.database import LOCK_WAIT_SECONDS, READERS, Database, Notice, Notices
from app.core.db.errors import DatabaseProblem, InUse, NotEmpty
from app.core.db.sqlite import files
from app.core.db.sqlite.lock import WriteLock
from app.core.db.sqlite.notices import LoopbackNotices, roll_call, running_servers

_REACH_THE_DRIVE = ("fullfsync=ON", "checkpoint_fullfsync=ON")
"""On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore these."""


class SQLite(Database):
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path)
        self.locks = path.with_name(path.name + "-locks")
        """A folder for the write lock, and for a file that each running server keeps locked."""
        self._lock = WriteLock(self.locks / "write")
        self.reader = self._engine("BEGIN", READERS, "query_only=ON")
        # A transaction that reads and then writes fails at once if another has written, unless it is IMMEDIATE.
        self.writer = self._engine("BEGIN IMMEDIATE", 1, "synchronous=FULL", "foreign_keys=ON", "secure_delete=FAST")

    def _engine(self, begin: str, size: int, *pragmas: str) -> Engine:
        def connect() -> sqlite3.Connection:
            connection = sqlite3.connect(
                self.path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            for pragma in (*_REACH_THE_DRIVE, *pragmas):
                connection.execute(f"PRAGMA {pragma}")
            return connection

        engine = create_engine(
            "sqlite://", creator=connect, poolclass=QueuePool, pool_size=size, max_overflow=0, hide_parameters=True
        )
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
        return engine

    def write_lock(self, wait_seconds: float = LOCK_WAIT_SECONDS + 1) -> AbstractContextManager[object]:
        return self._lock.held(wait_seconds)

    def revision(self) -> str | None:
        if not self._lock.path.exists():  # no server has been here, and a refusal must leave no lock behind
            try:
                return self._revision()
            except Exception:
                if not self._lock.path.exists():  # or else one has just begun to write
                    raise
        with self._lock.held(math.inf):
            return self._revision()

    def _revision(self) -> str | None:
        if not self.path.exists():
            return None
        with files.untouched(self.path) as connection:
            return schema.revision_of(connection, self.name)

    @contextmanager
    def changing_schema(self) -> Iterator[Connection]:
        """Foreign keys are off meanwhile: SQLite alters a table by dropping it, which would cascade to the log."""
        engine = self._engine("BEGIN IMMEDIATE", 1, "journal_mode=WAL", "synchronous=FULL", "foreign_keys=OFF")
        with self._lock.held(math.inf):
            try:
                with engine.begin() as connection:
                    yield connection
                    changed = connection.exec_driver_sql("SELECT total_changes()").scalar()
                    if changed and (orphans := list(files.orphans(connection))):
                        raise DatabaseProblem(f"{self.name} is not upgraded, because {orphans[0]}.")
            finally:
                engine.dispose()

    def notices(self, deliver: Callable[[str, Notice], None], reconnected: Callable[[], None]) -> Notices:
        return LoopbackNotices(self.locks, deliver, reconnected)

    def in_use(self) -> bool:
        if not self.locks.exists():
            return False
        with roll_call(self.locks):
            return bool(running_servers(self.locks))

    def save_to(self, file: Path) -> None:
        with closing(sqlite3.connect(self.path, timeout=LOCK_WAIT_SECONDS)) as connection:
            connection.execute("VACUUM INTO ?", [str(file)])

    def replace_with(self, file: Path, overwrite: bool) -> Path | None:
        self._require_free(overwrite)
        self.locks.mkdir(parents=True, exist_ok=True)
        with scratch_beside(self.path) as scratch:
            with files.untouched(file) as source:
                source.exec_driver_sql("VACUUM INTO ?", (str(scratch),))
            with roll_call(self.locks), self.write_lock():
                if running_servers(self.locks):
                    raise InUse(self.name)
                self._require_vacant(overwrite)
                if self.path.exists():
                    shutil.copymode(self.path, scratch)
                kept = files.set_aside(self.path)
                publish(scratch, self.path, overwrite=False)
        return kept

    def _require_free(self, overwrite: bool) -> None:
        if self.in_use():
            raise InUse(self.name)
        self._require_vacant(overwrite)

    def _require_vacant(self, overwrite: bool) -> None:
        if self.path.is_dir():
            raise DatabaseProblem(f"{self.name} is not a file.")
        if self.path.exists() and not overwrite:
            raise NotEmpty(self.name)

    def close(self) -> None:
        if self._lock.used:
            with suppress(TimeoutError), self._lock.held(1):  # the last connection to close checkpoints
                super().close()
            self._lock.close()
        else:
            super().close()
