"""Limiting wrong keys and codes, without letting one pupil lock out a class that shares an address.

Only wrong ones count. A browser that sends too many is refused. An address that does is slowed: its tries take
turns, so guessing is bounded, and someone who has the right key still gets in.
"""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from cachetools import TTLCache
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from app.core.refusals import WrongGuess
from app.web.limits import TooMany

FROM_A_BROWSER = RateLimitItemPerMinute(10, namespace="browser")
FROM_AN_ADDRESS = RateLimitItemPerMinute(150, namespace="address")
TURN_SECONDS = 0.2
_LONGEST_WAIT_SECONDS = 8


class Guesses:
    """Counted in each server process."""

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._wrong = FixedWindowRateLimiter(MemoryStorage())
        self._last_turn: TTLCache[tuple[str, bool], float] = TTLCache(10_000, 2 * _LONGEST_WAIT_SECONDS)

    @asynccontextmanager
    async def guess(self, address: str, browser: str) -> AsyncIterator[None]:
        """`browser` is empty for a program with no token. Those take their turns apart from browsers."""
        if self._enabled and browser and not self._wrong.test(FROM_A_BROWSER, browser):
            raise self._too_many(FROM_A_BROWSER, browser)
        slowed = self._enabled and not self._wrong.test(FROM_AN_ADDRESS, address)
        if slowed:
            now, lane = time.monotonic(), (address, bool(browser))
            turn = max(now, self._last_turn.get(lane, 0)) + TURN_SECONDS
            if turn - now > _LONGEST_WAIT_SECONDS:
                raise TooMany("rate_limited", _LONGEST_WAIT_SECONDS)
            self._last_turn[lane] = turn
            await asyncio.sleep(turn - now)
        try:
            yield
        except WrongGuess:
            self._wrong.hit(FROM_AN_ADDRESS, address)
            self._wrong.hit(FROM_A_BROWSER, browser)
            if slowed and not browser:
                raise self._too_many(FROM_AN_ADDRESS, address) from None
            raise

    def _too_many(self, rate: RateLimitItem, who: str) -> TooMany:
        wait = self._wrong.get_window_stats(rate, who).reset_time - time.time()
        return TooMany("rate_limited", max(1, math.ceil(wait)))
