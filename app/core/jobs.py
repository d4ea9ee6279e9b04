"""Background work that ends with the server."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from typing import TypeVar

from app.core.db.errors import Unavailable
from app.core.refusals import NotFound

log = logging.getLogger("watch")
T = TypeVar("T")


async def gently(step: Awaitable[T]) -> T:
    """One step of a long job, and then a rest as long, which leaves the database to moves."""
    began = time.monotonic()
    result = await step
    await asyncio.sleep(time.monotonic() - began)
    return result


class Background:
    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[None]] = {}
        self._again: set[Hashable] = set()

    def start(self, key: Hashable, work: Callable[[], Awaitable[object]]) -> None:
        """Run `work`. If it is already running under this key, it runs once more when it has finished."""
        if key in self._running:
            self._again.add(key)
        else:
            self._spawn(key, self._until_caught_up(key, work))

    def every(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        async def repeat() -> None:
            while True:
                await _attempt(work)
                await asyncio.sleep(seconds)

        self._spawn(work, repeat())

    async def stop(self) -> None:
        tasks = list(self._running.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _spawn(self, key: Hashable, coroutine: Coroutine[None, None, None]) -> None:
        self._running[key] = asyncio.create_task(coroutine)

    async def _until_caught_up(self, key: Hashable, work: Callable[[], Awaitable[object]]) -> None:
        try:
            await _attempt(work)
            while key in self._again:
                self._again.discard(key)
                await _attempt(work)
        finally:
            del self._running[key]


async def _attempt(work: Callable[[], Awaitable[object]]) -> None:
    try:
        await work()
    except (Unavailable, NotFound):
        pass  # The store has logged the outage, and a periodic check brings the work back.
    except Exception:
        log.exception("Background work failed")
