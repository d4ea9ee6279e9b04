"""How many turns ahead a player sees, from the squares that they chose.

A player of sight *h* counts every ending beyond *h* turns as even, and picks at random among the squares that then
look best, except that now and then they pick any square. Each choice is weighed against that, for every *h* and
for three rates of such slips, so that carelessness is not taken for short sight.

Against an opponent who never errs, a player is never offered a win, so sight can be told only to within two turns.
"""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Self

from app.engine.analysis import looking_best
from app.rules import Position, Square

HORIZONS = range(16)
SLIPS = (0.01, 0.08, 0.3)
FEWEST_DECISIONS = 20
_WIDEST_CLEAR_RANGE = 4
_TAIL = 0.05
_CAUTION = 0.5
"""People fit the model loosely, so for the range each decision counts as half of one."""


@dataclass(frozen=True, slots=True)
class Evidence:
    decisions: int = 0
    """The choices that some horizons explain better than others."""
    weights: tuple[float, ...] = (0.0,) * (len(HORIZONS) * len(SLIPS))
    """The log-likelihood of those choices at each horizon, for one rate of slips after another."""

    @classmethod
    def of_choice(cls, position: Position, values: Mapping[Square, int], square: Square, warned: bool = False) -> Self:
        """A player who is `warned` of the squares that lose at once is judged only on their choice among the rest."""
        offered = set(values) - set(position.risky if warned else ())
        if square not in offered:
            return cls()
        bests = [set(looking_best(position, values, horizon)) for horizon in HORIZONS]

        def chance_of(some: set[Square], best: set[Square], slips: float) -> float:
            return slips * len(some) / len(values) + (1 - slips) * len(some & best) / len(best)

        chances = [
            chance_of({square}, best, slips) / chance_of(offered, best, slips) for slips in SLIPS for best in bests
        ]
        return cls() if math.isclose(min(chances), max(chances)) else cls(1, tuple(map(math.log, chances)))

    @classmethod
    def total(cls, parts: Iterable["Evidence"]) -> Self:
        parts = [cls(), *parts]
        weights = map(sum, zip(*(part.weights for part in parts), strict=True))
        return cls(sum(part.decisions for part in parts), tuple(weights))


@dataclass(frozen=True, slots=True)
class Sight:
    turns: float
    low: int
    high: int
    decisions: int

    @property
    def about(self) -> int:
        return int(self.turns + 0.5)

    @property
    def clear(self) -> bool:
        """Whether the range is narrow enough to tell anyone. Long sight can only ever be told roughly."""
        return self.high - self.low <= max(_WIDEST_CLEAR_RANGE, self.low)


def estimate(evidence: Evidence) -> Sight | None:
    """The posterior mean, and a range that holds nine tenths of a flatter posterior."""
    if evidence.decisions < FEWEST_DECISIONS:
        return None
    turns = sum(horizon * share for horizon, share in enumerate(_posterior(evidence, 1)))
    up_to = list(accumulate(_posterior(evidence, _CAUTION)))
    low, high = (next(horizon for horizon in HORIZONS if up_to[horizon] >= edge) for edge in (_TAIL, 1 - _TAIL))
    turns = round(turns, 1)
    return Sight(turns, min(low, math.floor(turns)), max(high, math.ceil(turns)), evidence.decisions)


def _posterior(evidence: Evidence, power: float) -> list[float]:
    top = max(evidence.weights)
    shares = [math.exp(power * (weight - top)) for weight in evidence.weights]
    whole = sum(shares)
    return [sum(shares[horizon :: len(HORIZONS)]) / whole for horizon in HORIZONS]
