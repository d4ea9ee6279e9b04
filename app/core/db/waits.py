"""The limit on every wait for the database, and noticing that it has gone silent.

A slow answer may be one long query, or a database that has stopped. So once any wait is slow, the database is asked
something trivial. While that goes unanswered too, every wait ends at once.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import Any, TypeVar

from app.core.db.errors import Unavailable

log = logging.getLogger("watch")
T = TypeVar("T")

_TICK_SECONDS = 0.1
_LONGEST_TICK_SECONDS = 0.5
"""Of a longer one, the rest was a pause of this process, which is not held against the database."""
_SLOW_SECONDS = 0.5
_SILENT_SECONDS = 2.5
_LOG_EVERY_SECONDS = 10


class Waits:
    def __init__(self, ping: Callable[[], asyncio.Future[Any]]) -> None:
        self._ping = ping
        self._waiting: dict[asyncio.Future[Any], tuple[float, float]] = {}
        """When each began, and how long it may last."""
        self._now = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._pinged: float | None = None
        self._next_log = 0.0
        self._silent = False

    async def wait(self, seconds: float, begin: Callable[[], asyncio.Future[T]]) -> T:
        """Raises `Unavailable` after that long. The future is then done, which tells its thread not to go on."""
        if self._silent:
            await asyncio.sleep(0)
            raise Unavailable
        future = begin()
        self._waiting[future] = (self._now, seconds)
        self._keep_ticking()
        try:
            return await future
        finally:
            del self._waiting[future]

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _keep_ticking(self) -> None:
        if self._timer is None:
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(_TICK_SECONDS, self._tick, loop.time())

    def _tick(self, since: float) -> None:
        self._timer = None
        self._now += min(asyncio.get_running_loop().time() - since, _LONGEST_TICK_SECONDS)
        if not self._silent and self._pinged is not None and self._now - self._pinged >= _SILENT_SECONDS:
            log.error("The database does not answer.")
            self._silent = True
        slow = False
        for future, (began, seconds) in self._waiting.items():
            slow = slow or self._now - began >= _SLOW_SECONDS
            if not future.done() and (self._silent or self._now - began >= seconds):
                future.set_exception(Unavailable())
                if not self._silent and self._now >= self._next_log:
                    log.error("Gave up waiting for the database after %g seconds.", seconds)
                    self._next_log = self._now + _LOG_EVERY_SECONDS
        if self._pinged is None and (slow or self._silent):
            self._pinged = self._now
            self._ping().add_done_callback(self._ping_ended)
        if self._waiting or self._silent or self._pinged is not None:
            self._keep_ticking()

    def _ping_ended(self, ping: asyncio.Future[Any]) -> None:
        """A prompt refusal is not silence: each request then finds out for itself, as promptly."""
        answered = ping.exception() is None
        if self._silent and (answered or self._now - (self._pinged or 0) < _SLOW_SECONDS):
            self._silent = False
            if answered:
                log.info("The database answers again.")
        self._pinged = None
