"""A lock around work on the database."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from app.core.db.errors import Unavailable


class FailFastLock:
    """If its holder finds the database unavailable, those who are waiting fail at once, and not one by one."""

    __slots__ = ("_failed_reads", "_failures", "_lock")

    def __init__(self) -> None:
        self._lock = asyncio.Lock()
        self._failures = self._failed_reads = 0

    def locked(self) -> bool:
        return self._lock.locked()

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[None]:
        failures = self._failures
        async with self._lock:
            if failures != self._failures:
                raise Unavailable
            try:
                yield
            except Unavailable:
                self._failures += 1
                raise

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[None]:
        """A failed write does not stop it, since a full disk can still be read."""
        failures = self._failed_reads
        async with self._lock:
            if failures != self._failed_reads:
                raise Unavailable
            try:
                yield
            except Unavailable:
                self._failed_reads += 1
                self._failures += 1
                raise
