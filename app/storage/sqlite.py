"""SQLite: WAL, durable commits, and one writer at a time across all processes."""

import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from filelock import FileLock
from sqlalchemy import Connection, Engine, QueuePool, create_engine, event

from app.storage.database import LOCK_WAIT_SECONDS, READERS, Database
from app.storage.notices import Notice, Notices
from app.storage.sqlite_notices import LoopbackNotices


class SQLite(Database):
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path)
        self.locks = path.with_name(path.name + "-locks")
        """A folder for the write lock, and for a file that each running server keeps locked."""
        self._lock_file: IO[bytes] | None = None
        self.reader = self._engine("BEGIN", READERS, "query_only=ON")
        # A transaction that reads and then writes fails at once if another has written, unless it is IMMEDIATE.
        self.writer = self._engine("BEGIN IMMEDIATE", 1, "synchronous=FULL", "foreign_keys=ON", "secure_delete=FAST")

    def _engine(self, begin: str, size: int, *pragmas: str) -> Engine:
        def connect() -> sqlite3.Connection:
            connection = sqlite3.connect(
                self.path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
            )
            for pragma in pragmas:
                connection.execute(f"PRAGMA {pragma}")
            return connection

        engine = create_engine(
            "sqlite://", creator=connect, poolclass=QueuePool, pool_size=size, max_overflow=0, hide_parameters=True
        )
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(begin))
        return engine

    @contextmanager
    def write_lock(self) -> Iterator[None]:
        """SQLite before 3.51.3 can corrupt a WAL database when one connection writes while another checkpoints.

        Checkpoints happen inside commits, so a lock of our own around each transaction keeps the two apart.
        """
        if self._lock_file is None:
            self.locks.mkdir(parents=True, exist_ok=True)
            self._lock_file = (self.locks / "write").open("ab")
        if sys.platform == "win32":
            with FileLock(self.locks / "write.lock", poll_interval=0.002):
                yield
        else:
            import fcntl  # `filelock` reopens its file each time, which costs more than the commit

            fcntl.flock(self._lock_file, fcntl.LOCK_EX)
            try:
                yield
            finally:
                fcntl.flock(self._lock_file, fcntl.LOCK_UN)

    def lock_schema(self, connection: Connection) -> None:
        """The write lock already does."""

    def use_wal(self) -> None:
        """The mode is kept in the file, and cannot be set inside a transaction."""
        connection = self.writer.raw_connection()
        try:
            connection.cursor().execute("PRAGMA journal_mode=WAL")
        finally:
            connection.close()

    def notices(self, deliver: Callable[[str, Notice], None], reconnected: Callable[[], None]) -> Notices:
        return LoopbackNotices(self.locks, deliver, reconnected)

    def close(self) -> None:
        if self._lock_file is None:
            super().close()
            return
        with self.write_lock():  # the last connection to close checkpoints
            super().close()
        self._lock_file.close()
        self._lock_file = None
