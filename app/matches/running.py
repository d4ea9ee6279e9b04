"""Starting and stopping the service with everything that runs beside it."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager

from app.engine import Engine
from app.matches.service import Service
from app.matches.timekeeper import Timekeeper
from app.storage.database import Database


@asynccontextmanager
async def running(database: Database, engine: Engine) -> AsyncIterator[Service]:
    """The database must already be migrated. The engine is the caller's to start and stop."""
    service = Service(database, engine)
    async with AsyncExitStack() as stack:
        service.store.start()
        stack.push_async_callback(service.store.stop)
        await service.live.start()  # before the first read: from here on, a restore is refused
        stack.push_async_callback(service.live.stop)
        stack.push_async_callback(service.tasks.stop)
        await service.time.load()
        Timekeeper(service).start()
        yield service
