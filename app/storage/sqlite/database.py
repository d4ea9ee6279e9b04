"""SQLite: WAL, durable commits, and one writer at a time across all processes."""

import logging
import math
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, Engine, QueuePool, create_engine, event

from app.storage import private_files, schema
from app.storage.backup import erasures
from app.storage.backup.whole_files import publish, scratch_beside
from app.storage.database import LOCK_WAIT_SECONDS, READERS, Database
from app.storage.errors import DatabaseProblem, InUse, NotEmpty, cause_of
from app.storage.notices import Notice, Notices
from app.storage.sqlite import files as sqlite_files
from app.storage.sqlite import scrubbing
from app.storage.sqlite.lock import WriteLock
from app.storage.sqlite.notices import LoopbackNotices, roll_call, running_servers

log = logging.getLogger("watch")

_READERS_WAIT_SECONDS = 0.1
"""How long a scrub, and so every move, waits for reads that are under way."""
_REACH_THE_DRIVE = ("fullfsync=ON", "checkpoint_fullfsync=ON")
"""On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore these."""


class SQLite(Database):
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path)
        self.home = path.parent
        self._scrub_failed = False
        self.locks = path.with_name(path.name + "-locks")
        """A folder for the write lock, and for a file that each running server keeps locked."""
        self._lock = WriteLock(self.locks / "write")
        self.reader = self._engine("BEGIN", READERS, "query_only=ON")
        # A transaction that reads and then writes fails at once if another has written, unless it is IMMEDIATE.
        self.writer = self._engine("BEGIN IMMEDIATE", 1, "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")

    def _connect(self, wait_seconds: float, *pragmas: str) -> sqlite3.Connection:
        """It makes no file where there is none."""
        uri = f"{sqlite_files.uri_of(self.path.absolute())}?mode=rw"
        connection = sqlite3.connect(uri, timeout=wait_seconds, isolation_level=None, check_same_thread=False, uri=True)
        for pragma in (*_REACH_THE_DRIVE, *pragmas):
            connection.execute(f"PRAGMA {pragma}")
        return connection

    def _engine(self, begin: str, size: int, *pragmas: str) -> Engine:
        def connect() -> sqlite3.Connection:
            return self._connect(LOCK_WAIT_SECONDS, *pragmas)

        engine = create_engine(
            "sqlite://", creator=connect, poolclass=QueuePool, pool_size=size, max_overflow=0, hide_parameters=True
        )
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
        return engine

    def write_lock(self, wait_seconds: float = LOCK_WAIT_SECONDS + 1) -> AbstractContextManager[object]:
        return self._lock.held(wait_seconds)

    def make_private(self) -> None:
        private_files.restrict(self.path, *sqlite_files.companions(self.path), self.locks, *self.locks.glob("*"))

    def scrub(self, *, at_rest: bool = False) -> None:
        try:
            self._scrub(at_rest)
        except TimeoutError:
            pass  # others are writing, and there is a next time
        except (sqlite3.Error, OSError) as error:
            if not self._scrub_failed:
                log.warning("Cannot clear what was deleted out of the database's files: %s", cause_of(error))
            self._scrub_failed = True
        else:
            self._scrub_failed = False

    def _scrub(self, at_rest: bool) -> None:
        """With a hold on the lock of its own, since the writer's thread uses the other."""
        listed = erasures.list_of(self)
        with (
            closing(WriteLock(self._lock.path)) as lock,
            lock.held(1),
            closing(self._connect(_READERS_WAIT_SECONDS, "synchronous=FULL", "secure_delete=ON")) as connection,
        ):
            try:
                if mark := scrubbing.due_mark(connection, listed.stat().st_size if listed.exists() else 0, at_rest):
                    scrubbing.rebuild(connection, mark)
            finally:
                scrubbing.empty_wal(connection)

    def looking(self) -> AbstractContextManager[Connection]:
        return sqlite_files.untouched(self.path)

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
        with sqlite_files.untouched(self.path) as connection:
            return schema.revision_of(connection, self.name)

    @contextmanager
    def changing_schema(self) -> Iterator[Connection]:
        """Foreign keys are off meanwhile: SQLite alters a table by dropping it, which would cascade to the log."""
        engine = self._engine("BEGIN IMMEDIATE", 1, "journal_mode=WAL", "synchronous=FULL", "foreign_keys=OFF")
        with self._lock.held(math.inf):
            private_files.make_file(self.path)  # SQLite gives its WAL the same mode
            try:
                with engine.begin() as connection:
                    new = not connection.exec_driver_sql("SELECT count(*) FROM sqlite_master").scalar()
                    yield connection
                    changed = connection.exec_driver_sql("SELECT total_changes()").scalar()
                    if changed and (orphans := list(sqlite_files.orphans(connection))):
                        raise DatabaseProblem(f"{self.name} is not upgraded, because {orphans[0]}.")
                    if changed:
                        mark = scrubbing.NOTHING_ERASED if new else scrubbing.NEVER_REBUILT
                        connection.exec_driver_sql(f"PRAGMA user_version={mark}")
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
        with closing(self._connect(LOCK_WAIT_SECONDS)) as connection:
            connection.execute("VACUUM INTO ?", [str(file)])

    def replace_with(self, file: Path, overwrite: bool, backup_folder: Path | None) -> Path | None:
        """The old file is only renamed, so it stays in its own folder."""
        self._require_free(overwrite)
        private_files.make_folder(self.home)
        private_files.make_folder(self.locks)
        with scratch_beside(self.path) as scratch:
            with sqlite_files.untouched(file) as source:
                source.exec_driver_sql("VACUUM INTO ?", (str(scratch),))
            sqlite_files.drop_kept_forms(scratch)
            with roll_call(self.locks), self.write_lock():
                if running_servers(self.locks):
                    raise InUse(self.name)
                self._require_vacant(overwrite)
                kept = sqlite_files.set_aside(self.path)
                publish(scratch, self.path, overwrite=False)
        if kept:
            sqlite_files.scrub_if_whole(kept)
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
