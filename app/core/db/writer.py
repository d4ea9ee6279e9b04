"""The one thread that writes. Moves that arrive together share a commit, and so share its wait for the disk.

Moves and the heartbeat go first: they wait for one other write at most, however many are queued.
"""

import asyncio
import logging
import sqlite3
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError
from sqlmodel import Session

from app.core.db.database import Database
from app.core.db.errors import Unavailable, cause_of
from app.core.db.readers import settle

log = logging.getLogger("watch")
T = TypeVar("T")

_DATABASE_FAULTS = (DBAPIError, sqlite3.Error, OSError)
_OWN_FAULTS = (IntegrityError, DataError)
"""What one job has done wrong, for which the others in its commit must not fail."""
_DEADLOCK = "40P01"


@dataclass(slots=True)
class _Job:
    future: asyncio.Future[Any]
    write_batch: Callable[[Connection, list[Any]], None] | None = None
    items: Sequence[Any] = ()
    work: Callable[[Session], object] | None = None
    first: bool = True
    result: object = None
    error: Exception | None = None

    @property
    def given_up(self) -> bool:
        """Whether its caller has been told that it failed. One whose caller was merely cancelled is still made."""
        return self.future.done() and not self.future.cancelled()


class _GivenUp(Exception):
    """Rolls back a transaction that took so long that someone in it has been refused."""


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._jobs: SimpleQueue[list[_Job] | None] = SimpleQueue()
        self._gathered: list[_Job] = []
        self._connection: Connection | None = None
        self._thread = threading.Thread(target=self._serve, name="watch-writer", daemon=True)
        self.failing = False
        """Whether the latest write found the database unavailable."""

    def start(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._thread.start()

    async def stop(self) -> bool:
        """Finish the queued writes. False if the thread is still stuck in one."""
        self._hand_over()
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join, 1)
        return not self._thread.is_alive()

    def batch(self, write: Callable[[Connection, list[T]], None], items: Sequence[T]) -> asyncio.Future[None]:
        """Done once all are on disk."""
        return self._add(_Job(self._loop.create_future(), write, items))

    def run(self, work: Callable[[Session], T], *, first: bool = False) -> asyncio.Future[T]:
        """Run `work` in a transaction of its own."""
        return self._add(_Job(self._loop.create_future(), work=work, first=first))

    def _add(self, job: _Job) -> asyncio.Future[Any]:
        """The jobs of one pass of the event loop go over together, or the first would get a commit to itself."""
        if not self._gathered:
            self._loop.call_soon(self._hand_over)
        self._gathered.append(job)
        return job.future

    def _hand_over(self) -> None:
        jobs, self._gathered = self._gathered, []
        self._jobs.put(jobs)

    def _serve(self) -> None:
        running = True
        later: deque[_Job] = deque()
        while running or later:
            queued = [] if later else [self._jobs.get()]
            while not self._jobs.empty():
                queued.append(self._jobs.get())
            jobs = [job for each in queued for job in each or ()]
            running = running and None not in queued
            later.extend(job for job in jobs if not job.first)
            writes = {job.write_batch for job in jobs if job.write_batch}
            batches = ([job for job in jobs if job.write_batch is write] for write in writes)
            groups = [*batches, *([job] for job in jobs if job.work and job.first)]
            if later:
                groups.append([later.popleft()])
            down = False
            for group in filter(None, groups):
                if not down:
                    down = self._commit(group)
                    self._answer(group)
                else:  # do not make each job wait out the same lock in turn
                    self._answer(_fail(group, Unavailable()))
            if down:
                self._answer(_fail(list(later), Unavailable()))
                later.clear()
        if self._connection:
            self._connection.close()

    def _answer(self, group: list[_Job]) -> None:
        with suppress(RuntimeError):  # the loop is closed
            self._loop.call_soon_threadsafe(_settle, group)

    def _commit(self, group: list[_Job]) -> bool:
        """True if it found the database unavailable."""
        group = [job for job in group if not job.given_up]
        if not group:
            return False
        try:
            with self._database.write_lock():
                self._transact(group)
        except _GivenUp:
            return self._commit(group)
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
        return self.failing

    def _transact(self, group: list[_Job], retry: bool = True) -> None:
        connection = self._connection = self._connection or self._database.writer.connect()
        committing = False
        try:
            with connection.begin():
                if work := group[0].work:
                    with Session(connection, expire_on_commit=False) as session:
                        group[0].result = work(session)
                        session.flush()
                elif write := group[0].write_batch:
                    write(connection, [item for job in group for item in job.items])
                if any(job.given_up for job in group):
                    raise _GivenUp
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
            if committing or not retry or not (passing or self._database.unblock(error)):
                raise
            self._transact(group, retry=False)


def _fail(group: list[_Job], error: Exception) -> list[_Job]:
    for job in group:
        job.error = error
    return group


def _settle(group: list[_Job]) -> None:
    for job in group:
        settle(job.future, job.result, job.error)
