"""The database as the event loop sees it: nothing here blocks, and every wait ends, if need be with `Unavailable`."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError
from sqlmodel import Session

from app.core.accounting import metered
from app.core.db.database import LONGEST_WAIT_SECONDS, PLAY_WAIT_SECONDS, Database
from app.core.db.errors import Unavailable, cause_of
from app.core.db.readers import Readers, ReadLane
from app.core.db.waits import Waits
from app.core.db.writer import Writer

log = logging.getLogger("watch")
P = ParamSpec("P")
T = TypeVar("T")


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        database.begin_serving()
        self._writer = Writer(database)
        self._readers = {lane: Readers(lane) for lane in ReadLane}
        self._waits = Waits(partial(self._readers[ReadLane.CLOCKS].submit, self._ping))
        self._failing = False

    def start(self) -> None:
        self._writer.start()
        for readers in self._readers.values():
            readers.start()

    async def stop(self) -> None:
        for readers in self._readers.values():
            readers.stop()
        finished = await self._writer.stop()
        self._waits.close()
        if finished:
            await asyncio.to_thread(self.database.close)

    async def read(self, query: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.read_in(ReadLane.ASKED, query, *args, **kwargs)

    async def read_in(
        self, lane: ReadLane, query: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        @metered
        def run() -> T:
            with Session(self.database.reader) as session:
                return query(session, *args, **kwargs)

        seconds = LONGEST_WAIT_SECONDS if lane is ReadLane.ASKED else PLAY_WAIT_SECONDS
        try:
            result = await self._waits.wait(seconds, lambda: self._readers[lane].submit(run))
        except DBAPIError as error:
            if not self._failing:
                log.error("Cannot read the database: %s", cause_of(error))
            self._failing = True
            raise Unavailable from None
        self._failing = False
        return result

    async def write(self, query: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        work = metered(lambda session: query(session, *args, **kwargs))
        return await self._waits.wait(LONGEST_WAIT_SECONDS, lambda: self._writer.run(work))

    async def write_first(self, query: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """A small write that moves wait for. Like theirs, it goes ahead of the queue."""
        return await self._waits.wait(
            PLAY_WAIT_SECONDS, lambda: self._writer.run(lambda session: query(session, *args, **kwargs), first=True)
        )

    async def write_together(self, write: Callable[[Connection, list[T]], None], *items: T) -> None:
        """Store all the items or none, ahead of the queue. Calls that arrive together share one `write` and commit."""
        await self._waits.wait(PLAY_WAIT_SECONDS, lambda: self._writer.batch(write, items))

    def _ping(self) -> None:
        with self.database.reader.connect() as connection:
            connection.exec_driver_sql("SELECT 1")
