"""The database as the event loop sees it: nothing here blocks."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy.exc import DBAPIError
from sqlmodel import Session

from app.storage.appends import Append
from app.storage.database import READERS, Database
from app.storage.errors import Unavailable, cause_of
from app.storage.writer import Writer

log = logging.getLogger("watch")
P = ParamSpec("P")
T = TypeVar("T")


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._writer = Writer(database)
        self._readers = ThreadPoolExecutor(READERS, "watch-reader")
        self._failing = False

    def start(self) -> None:
        self._writer.start()

    async def stop(self) -> None:
        self._readers.shutdown(wait=False, cancel_futures=True)
        if await self._writer.stop():
            await asyncio.to_thread(self.database.close)

    async def read(self, query: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        def run() -> T:
            with Session(self.database.reader) as session:
                return query(session, *args, **kwargs)

        try:
            result = await asyncio.get_running_loop().run_in_executor(self._readers, run)
        except DBAPIError as error:
            if not self._failing:
                log.error("Cannot read the database: %s", cause_of(error))
            self._failing = True
            raise Unavailable from None
        self._failing = False
        return result

    async def write(self, query: Callable[Concatenate[Session, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._writer.run(lambda session: query(session, *args, **kwargs))

    async def append(self, *appends: Append) -> None:
        """Store all of them or none."""
        await self._writer.append(appends)
