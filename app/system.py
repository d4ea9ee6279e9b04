"""What the operating system supplies: the time of day, and chance."""

import time
from datetime import UTC, datetime, timedelta
from random import SystemRandom

CHANCE = SystemRandom()
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def wall_ms() -> int:
    return time.time_ns() // 1_000_000


def wall_us() -> int:
    return time.time_ns() // 1000


def moment(microseconds: int) -> datetime:
    return _EPOCH + timedelta(microseconds=microseconds)
