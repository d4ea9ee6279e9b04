"""A round with the value of every square that could have been chosen. All else follows without the solver."""

import json
from dataclasses import dataclass
from typing import Self

from app.engine.analysis import Analysis
from app.engine.review import RoundReview, analyses_of, positions_in, review_from
from app.rules import Position


@dataclass(frozen=True, slots=True)
class SolvedRound:
    positions: tuple[Position, ...]
    """Before each move, and after the last."""
    analyses: tuple[Analysis, ...]
    review: RoundReview

    @property
    def judged(self) -> object:  # TODO: goes once the benchmark reads `review.moves`
        return self.review.moves

    @classmethod
    def of(cls, position: Position, analyses: tuple[Analysis, ...]) -> Self:
        positions = positions_in(position)
        return cls(positions, analyses, review_from(positions, analyses))

    @classmethod
    def from_text(cls, position: Position, text: str) -> Self:
        stored = zip(positions_in(position), json.loads(text), strict=False)
        return cls.of(position, tuple(Analysis.of(dict(zip(at.legal, each, strict=True))) for at, each in stored))

    @property
    def text(self) -> str:
        """For each move, the values of the legal squares in layout order. This is stored."""
        return json.dumps([list(each.squares.values()) for each in self.analyses], separators=(",", ":"))


def solve_round(position: Position) -> SolvedRound:
    return SolvedRound.of(position, analyses_of(position))
