"""What is agreed when a match is made, and never changes."""

from dataclasses import dataclass
from enum import StrEnum

from app.rules import Seat, Setup

CLOCK_SECONDS = range(5, 86_401)
CLOCK_INCREMENTS = range(601)
COMPUTER_SEAT = Seat.PINK


class Opponent(StrEnum):
    FRIEND = "friend"
    COMPUTER = "computer"
    LOCAL = "local"


class Origin(StrEnum):
    PLAYED = "played"
    IMPORTED = "imported"
    PRACTICE = "practice"
    """Played on from a position in a review. Like an imported match, it is left out of statistics."""


@dataclass(frozen=True, slots=True)
class TimeControl:
    seconds: int
    increment: int = 0


@dataclass(frozen=True, slots=True)
class Terms:
    rounds: int
    setup: Setup
    opponent: Opponent
    starter: Seat
    level: int | None = None
    clock: TimeControl | None = None
    beginner_help: bool = False
    origin: Origin = Origin.PLAYED
