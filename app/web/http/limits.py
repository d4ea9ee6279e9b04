"""The stated limits. Moves have none."""

import math
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from ipaddress import IPv6Address, ip_network

from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter

from app.groups.class_lists import MAX_LIST_BYTES
from app.records import MAX_RECORD_BYTES
from app.rules import Refusal, counted, phrase
from app.study.zips import MAX_ZIP_BYTES

HEAD_BYTES = 65_536
BODY_BYTES = 16_384
IMPORT_FORM_BYTES = 8 << 20
"""Far more than can be imported, so that a photo chosen by mistake does not cost the text typed beside it."""
_BODY_BYTES_BY_PATH = {
    r"/api/v1/records": MAX_RECORD_BYTES,
    r"/import|/g/\w+/(?:add|names|cards)": IMPORT_FORM_BYTES,
    r"/api/v1/groups/\w+/members": MAX_LIST_BYTES,
    r"(?:/api/v1/groups|/g|/t)/\w+/[\w-]+": 4 * BODY_BYTES,  # these may name every member
}
STREAMS_PER_ADDRESS = 600
STREAMS = 20_000

NEW_PLAYERS = RateLimitItemPerMinute(120, namespace="players")
"""For an address."""
# These are counted for each player, with all who show no identity at an address as one, and again for the address.
NEW_MATCHES = RateLimitItemPerMinute(300, namespace="matches")
IMPORTS = RateLimitItemPerMinute(120, namespace="imports")
ANALYSIS = RateLimitItemPerMinute(3000, namespace="analysis")
NEW_PUZZLES = RateLimitItemPerMinute(600, namespace="puzzles")
BOARDS = RateLimitItemPerMinute(240, namespace="boards")
PREVIEWS = RateLimitItemPerMinute(120, namespace="previews")
SEAT_REQUESTS = RateLimitItemPerMinute(60, namespace="seats")
ZIP_IMPORTS = RateLimitItemPerMinute(30, namespace="zips")
KEPT_KILOBYTES = RateLimitItemPerMinute(4000, namespace="kept")
NEW_GROUPS = RateLimitItemPerMinute(60, namespace="groups")
JOINS = RateLimitItemPerMinute(1200, namespace="joins")
CLASS_LISTS = RateLimitItemPerMinute(60, namespace="lists")
NEW_KEYS = RateLimitItemPerMinute(3000, namespace="keys")
SPREADSHEETS = RateLimitItemPerMinute(120, namespace="spreadsheets")
_STORING_NOTHING = (ANALYSIS, NEW_PUZZLES, BOARDS, PREVIEWS, SPREADSHEETS)
# These are counted for each player alone.
SMALL_ACTIONS = RateLimitItemPerMinute(300, namespace="talk")
SOCKET_WORDS = RateLimitItemPerMinute(1200, namespace="words")
REACTIONS = RateLimitItemPerMinute(12, namespace="reactions")
CHALLENGES = RateLimitItemPerMinute(30, namespace="challenges")
LOBBY = RateLimitItemPerMinute(60, namespace="lobby")
CHORES = RateLimitItemPerMinute(20, namespace="chores")

IMPORT_LIMITS = phrase(
    "That is too big. A record can have up to %(record)s KB, and a zip of records up to %(zip)s MB.",
    record=MAX_RECORD_BYTES >> 10,
    zip=MAX_ZIP_BYTES >> 20,
)


@cache
def for_an_address(rate: RateLimitItem) -> RateLimitItem:
    """Room for a class beside a few who flood. What costs only time is bounded by the taking of turns as well."""
    players = 30 if rate in _STORING_NOTHING else 4
    return RateLimitItemPerMinute(rate.amount * players, namespace=f"{rate.namespace}-address")


def body_bytes_at(path: str) -> int:
    return next((most for pattern, most in _BODY_BYTES_BY_PATH.items() if re.fullmatch(pattern, path)), BODY_BYTES)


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
    def __init__(self, most_bytes: int, path: str) -> None:
        usual = phrase("That is too long: the limit is %(most)s KB.", most=most_bytes // 1024)
        of_a_list = phrase("A list can have up to %(most)s MB. Copy just the names.", most=MAX_LIST_BYTES >> 20)
        reason = IMPORT_LIMITS if path == "/import" else of_a_list if most_bytes >= MAX_LIST_BYTES else usual
        super().__init__("too_large", reason)


def network_of(address: str) -> str:
    """What counts as one address: an IPv6 subscriber has a whole /64."""
    try:
        parsed = IPv6Address(address) if ":" in address else None
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ip_network((int(parsed), 64), strict=False)) if parsed else address


class Limits:
    """Counted in each server process."""

    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._limiter = FixedWindowRateLimiter(MemoryStorage())
        self._streams = Counter[str]()
        self._all_streams = 0

    def spend(self, rate: RateLimitItem, who: str, cost: int = 1) -> None:
        if self._enabled and not self._limiter.hit(rate, who, cost=cost):
            wait = self._limiter.get_window_stats(rate, who).reset_time - time.time()
            raise TooMany("rate_limited", max(1, math.ceil(wait)))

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
