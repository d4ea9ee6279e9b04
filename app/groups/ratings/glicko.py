"""Glicko-2, in the steps of Mark Glickman's "Example of the Glicko-2 system", with bounds on what comes out."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, log, pi, sqrt

SCALE = 173.7178
TOLERANCE = 1e-6
MOST_ITERATIONS = 100
PROVISIONAL_DEVIATION = 180.0
VALUES = (100.0, 3500.0)
DEVIATIONS = (30.0, 350.0)
VOLATILITIES = (0.01, 0.1)


@dataclass(frozen=True, slots=True)
class Rating:
    value: float = 1500.0
    deviation: float = 350.0
    volatility: float = 0.06

    @property
    def provisional(self) -> bool:
        return self.deviation > PROVISIONAL_DEVIATION


def updated(rating: Rating, results: Sequence[tuple[Rating, float]], tau: float = 0.5) -> Rating:
    """After one rating period. Each result is an opponent, and 1 for a win, 0.5 for a draw or 0 for a loss."""
    information = surprise = 0.0
    for opponent, score in results:
        weight = 1 / sqrt(1 + 3 * (opponent.deviation / SCALE / pi) ** 2)
        expected = 1 / (1 + exp(weight * (opponent.value - rating.value) / SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    volatility = rating.volatility
    if information:
        volatility = _within(VOLATILITIES, _volatility(rating, 1 / information, surprise / information, tau))
    variance = 1 / (1 / ((rating.deviation / SCALE) ** 2 + volatility**2) + information)
    return Rating(
        value=_within(VALUES, rating.value + SCALE * variance * surprise),
        deviation=_within(DEVIATIONS, SCALE * sqrt(variance)),
        volatility=volatility,
    )


def after_match(one: Rating, other: Rating, score: float) -> tuple[Rating, Rating]:
    """Both ratings, with the match as a rating period of its own. `score` is that of `one`: 1, 0.5 or 0."""
    return updated(one, [(other, score)]), updated(other, [(one, 1 - score)])


def _volatility(rating: Rating, variance: float, improvement: float, tau: float) -> float:
    """Step 5, which finds a root by the Illinois algorithm."""
    start = log(rating.volatility**2)
    spread = (rating.deviation / SCALE) ** 2 + variance
    excess = improvement**2 - spread

    def f(x: float) -> float:
        return exp(x) * (excess - exp(x)) / (2 * (spread + exp(x)) ** 2) - (x - start) / tau**2

    a = start
    b = log(excess) if excess > 0 else start - tau
    while excess <= 0 and f(b) < 0:
        b -= tau
    f_a, f_b = f(a), f(b)
    for _ in range(MOST_ITERATIONS):
        if abs(b - a) <= TOLERANCE or f_a == f_b:
            break
        c = a + (a - b) * f_a / (f_b - f_a)
        f_c = f(c)
        a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
        b, f_b = c, f_c
    return exp(a / 2)


def _within(bounds: tuple[float, float], number: float) -> float:
    return min(max(number, bounds[0]), bounds[1])
