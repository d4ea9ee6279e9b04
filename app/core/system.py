"""What the operating system supplies: the time of day, and chance."""

import hashlib
import re
import secrets
import time
from datetime import UTC, datetime, timedelta
from random import SystemRandom

CHANCE = SystemRandom()
_ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"  # 32 that are hard to misread, and that no chat app cuts off
_ID = re.compile(r"[a-z0-9]{16}")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def wall_ms() -> int:
    return time.time_ns() // 1_000_000


def wall_us() -> int:
    return time.time_ns() // 1000


def moment(microseconds: int) -> datetime:
    return _EPOCH + timedelta(microseconds=microseconds)


def new_id() -> str:
    """80 random bits, fit for an address."""
    return "".join(CHANCE.choice(_ID_LETTERS) for _ in range(16))


def is_id(text: str) -> bool:
    """Whether it could be one of those, and so is safe to look up."""
    return _ID.fullmatch(text) is not None


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def digest(secret: str) -> str:
    """All that is stored of a secret."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
