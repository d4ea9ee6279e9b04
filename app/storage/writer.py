"""The one thread that writes. Appends that arrive together share a commit, and so share its wait for the disk."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError
from sqlmodel import Session

from app.storage.appends import Append, write_appends
from app.storage.database import Database
from app.storage.errors import Unavailable, cause_of

log = logging.getLogger("watch")
T = TypeVar("T")

_DATABASE_FAULTS = (DBAPIError, sqlite3.Error, OSError)
_OWN_FAULTS = (IntegrityError, DataError)
"""What one job has done wrong, for which the others in its commit must not fail."""
_DEADLOCK = "40P01"


@dataclass(slots=True)
class _Job:
    future: asyncio.Future[Any]
    appends: Sequence[Append] = ()
    work: Callable[[Session], object] | None = None
    result: object = None
    error: Exception | None = None


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._connection: Connection | None = None
        self._thread = threading.Thread(target=self._serve, name="watch-writer", daemon=True)
        self.failing = False
        """Whether the latest write found the database unavailable."""

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._thread.start()

    async def stop(self) -> bool:
        """Finish the queued writes. False if the thread is still stuck in one."""
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join, 1)
        return not self._thread.is_alive()

    async def append(self, appends: Sequence[Append]) -> None:
        """Returns once all are on disk. Raises `Collision` if a sequence number is taken."""
        job = _Job(self._loop.create_future(), appends)
        self._jobs.put(job)
        await job.future

    async def run(self, work: Callable[[Session], T]) -> T:
        """Run `work` in a transaction of its own."""
        future: asyncio.Future[T] = self._loop.create_future()
        self._jobs.put(_Job(future, work=work))
        return await future

    def _serve(self) -> None:
        running = True
        while running:
            queued = [self._jobs.get()]
            while not self._jobs.empty():
                queued.append(self._jobs.get())
            jobs = [job for job in queued if job]
            running = len(jobs) == len(queued)
            groups = [[job for job in jobs if not job.work], *([job] for job in jobs if job.work)]
            down = False
            for group in filter(None, groups):
                if down:  # do not make each job wait out the same lock in turn
                    _fail(group, Unavailable())
                else:
                    self._commit(group)
                    down = self.failing
                with suppress(RuntimeError):  # the loop is closed
                    self._loop.call_soon_threadsafe(_settle, group)
        if self._connection:
            self._connection.close()

    def _commit(self, group: list[_Job]) -> None:
        try:
            with self._database.write_lock():
                self._transact(group)
        except Exception as error:
            if isinstance(error, _DATABASE_FAULTS) and not isinstance(error, _OWN_FAULTS):
                if not self.failing:
                    log.error("Cannot write to the database: %s", cause_of(error))
                self.failing = True
                _fail(group, Unavailable())
            elif len(group) > 1:  # find out whose fault it was
                for job in group:
                    self._commit([job])
            else:
                _fail(group, error)
        else:
            if self.failing:
                log.info("The database can be written again.")
            self.failing = False

    def _transact(self, group: list[_Job], retry: bool = True) -> None:
        connection = self._connection = self._connection or self._database.writer.connect()
        committing = False
        try:
            with connection.begin():
                if work := group[0].work:
                    with Session(connection, expire_on_commit=False) as session:
                        group[0].result = work(session)
                        session.flush()
                else:
                    write_appends(connection, [append for job in group for append in job.appends])
                committing = True
        except _OWN_FAULTS:
            raise
        except DBAPIError as error:
            # Start afresh next time: a connection may stay read-only after the cause has gone.
            connection.invalidate()
            connection.close()
            self._connection = None
            # The connection had died while idle, or PostgreSQL chose this side of a deadlock to give way.
            passing = error.connection_invalidated or getattr(error.orig, "sqlstate", None) == _DEADLOCK
            if committing or not (retry and passing):
                raise
            self._transact(group, retry=False)


def _fail(group: list[_Job], error: Exception) -> None:
    for job in group:
        job.error = error


def _settle(group: list[_Job]) -> None:
    for job in group:
        if job.future.done():
            continue
        if job.error:
            job.future.set_exception(job.error)
        else:
            job.future.set_result(job.result)
