"""What a tournament has paired so far, how each pairing ended, and a stage that is still to be played."""

from dataclasses import dataclass
from enum import StrEnum

from app.matches.model.results import Result

Pair = tuple[str, str]

WIN_SCORE = 2
DRAW_SCORE = 1


class Format(StrEnum):
    LEAGUE = "league"
    SWISS = "swiss"
    ARENA = "arena"

    @property
    def bye_score(self) -> int:
        return WIN_SCORE if self is Format.SWISS else 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Pairing:
    stage: int
    """From 1."""
    orange: str
    """Starts the first round."""
    pink: str | None
    """`None` when orange has a bye."""
    result: Result | None = None
    """`None` while it is open. A bye needs none. If it is void, the two still count as having been paired."""
    walkover: bool = False
    """Whether it has that result because a player left the tournament, or resigned before both had moved."""
    orange_points: int = 0
    pink_points: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Stage:
    pairs: tuple[Pair, ...]
    """Orange and pink, top board first."""
    bye: str | None = None
    repeats: tuple[Pair, ...] = ()
    """Those of `pairs` who have been paired before."""
    second_bye: bool = False
