"""The stated limits, and the one limiter that counts them. A route names its own. Moves have none."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_network
from typing import Literal

from cachetools import TTLCache
from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from app.core.refusals import WrongGuess
from app.records import MAX_RECORD_BYTES
from app.rules import Refusal, counted, phrase

HEAD_BYTES = 65_536
BODY_BYTES = 16_384
"""For every route that declares no `max_body_size` of its own."""
LONG_BODY_BYTES = 65_536
"""For a request that may name every member of a group."""
IMPORT_FORM_BYTES = 8 << 20
"""Far more than can be imported, so that a photo chosen by mistake does not cost the text typed beside it."""
MAX_ZIP_BYTES = 2 << 20
MAX_LIST_BYTES = 1 << 20
STREAMS_PER_ADDRESS = 600
STREAMS = 20_000


@dataclass(eq=False)
class Rate:
    """How many there may be in a minute. All who show no identity at an address count as one player."""

    per_player: int | None
    per_address: int | None = None
    only_newcomers: bool = False
    only_wrong_guesses: bool = False


# Signing in, and whatever else takes a key, a group's code or the site's passphrase.
WRONG_GUESSES = Rate(10, 150, only_wrong_guesses=True)
_GUESS_SECONDS = 0.2
_LONGEST_WAIT_SECONDS = 8

# These store something. An address has room for a class beside a few who flood.
NEW_PLAYERS = Rate(None, 120, only_newcomers=True)
NEW_MATCHES = Rate(300, 1200)
IMPORTS = Rate(120, 480)
ZIP_IMPORTS = Rate(30, 120)
SEAT_REQUESTS = Rate(60, 240)
NEW_GROUPS = Rate(60, 240)
CLASS_LISTS = Rate(60, 240)
JOINS = Rate(1200, 4800)
NEW_KEYS = Rate(3000, 12_000)

# These cost only time, which the scheduler shares out as well, so an address has room for thirty.
ANALYSIS = Rate(3000, 90_000)
NEW_PUZZLES = Rate(600, 18_000)
BOARDS = Rate(240, 7200)
PREVIEWS = Rate(120, 3600)
SPREADSHEETS = Rate(120, 3600)

SMALL_ACTIONS = Rate(300)
VOTES = Rate(3000)
"""Class tablets with nobody signed in may all count as one player."""
SOCKET_WORDS = Rate(1200)
REACTIONS = Rate(12)
CHALLENGES = Rate(30)
LOBBY = Rate(60)
CHORES = Rate(20)

IMPORT_LIMITS = phrase(
    "That is too big. A record can have up to %(record)s KB, and a zip of records up to %(zip)s MB.",
    record=MAX_RECORD_BYTES >> 10,
    zip=MAX_ZIP_BYTES >> 20,
)


class TooMany(Refusal):
    def __init__(self, code: str, retry_seconds: int) -> None:
        reason = counted(
            "That is too many at once. Try again in %(num)s second.",
            "That is too many at once. Try again in %(num)s seconds.",
            retry_seconds,
        )
        super().__init__(code, reason)
        self.retry_seconds = retry_seconds


class TooLarge(Refusal):
    def __init__(self, most_bytes: int, *, of_a_list: bool = False) -> None:
        reason = phrase("That is too long: the limit is %(most)s KB.", most=most_bytes // 1024)
        if most_bytes == MAX_LIST_BYTES or (of_a_list and most_bytes > MAX_LIST_BYTES):
            reason = phrase("A list can have up to %(most)s MB. Copy just the names.", most=MAX_LIST_BYTES >> 20)
        elif most_bytes == IMPORT_FORM_BYTES:
            reason = IMPORT_LIMITS
        super().__init__("too_large", reason)


def network_of(address: str) -> str:
    """What counts as one address: an IPv6 subscriber has a whole /64."""
    try:
        parsed = IPv6Address(address) if ":" in address else None
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False)) if parsed else address


class Limiter:
    """Each server process counts by itself."""

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._counts = FixedWindowRateLimiter(MemoryStorage())
        self._next_guess: TTLCache[tuple[str, bool], float] = TTLCache(10_000, 2 * _LONGEST_WAIT_SECONDS)
        self._streams = Counter[str]()
        self._all_streams = 0

    def spend(self, rate: Rate, player: str, address: str, cost: int = 1) -> None:
        """The player's own count comes first, so that what they are refused is not counted against their class."""
        for window, who in ((_window(rate, "player"), player or address), (_window(rate, "address"), address)):
            if self._enabled and window and not self._counts.hit(window, who, cost=cost):
                raise self._too_many(window, who)

    @asynccontextmanager
    async def guess(self, rate: Rate, player: str, address: str) -> AsyncIterator[None]:
        """Counts only wrong guesses. A browser that sends too many is refused.

        An address that does is only slowed, so that one pupil cannot lock out a class: guessing stays bounded, and
        someone who has the right key still gets in. Programs with no token queue apart from browsers.
        """
        of_player, of_address = _window(rate, "player"), _window(rate, "address")
        assert of_player and of_address
        if self._enabled and player and not self._counts.test(of_player, player):
            raise self._too_many(of_player, player)
        slowed = self._enabled and not self._counts.test(of_address, address)
        if slowed:
            now, queue = time.monotonic(), (address, bool(player))
            turn = max(now, self._next_guess.get(queue, 0)) + _GUESS_SECONDS
            if turn - now > _LONGEST_WAIT_SECONDS:
                raise TooMany("rate_limited", _LONGEST_WAIT_SECONDS)
            self._next_guess[queue] = turn
            await asyncio.sleep(turn - now)
        try:
            yield
        except WrongGuess:
            self._counts.hit(of_address, address)
            self._counts.hit(of_player, player)
            if slowed and not player:
                raise self._too_many(of_address, address) from None
            raise

    @contextmanager
    def stream(self, address: str) -> Iterator[None]:
        if self._enabled and (self._streams[address] >= STREAMS_PER_ADDRESS or self._all_streams >= STREAMS):
            raise TooMany("too_many_streams", 10)
        self._streams[address] += 1
        self._all_streams += 1
        try:
            yield
        finally:
            self._all_streams -= 1
            self._streams[address] -= 1
            if not self._streams[address]:
                del self._streams[address]

    def _too_many(self, window: RateLimitItem, who: str) -> TooMany:
        wait = self._counts.get_window_stats(window, who).reset_time - time.time()
        return TooMany("rate_limited", max(1, math.ceil(wait)))


def _window(rate: Rate, whose: Literal["player", "address"]) -> RateLimitItem | None:
    most = rate.per_player if whose == "player" else rate.per_address
    return RateLimitItemPerMinute(most, namespace=f"{id(rate)}-{whose}") if most else None
