"""The geometry of the small SVG charts."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.review.sights import SightThen


@dataclass(frozen=True, slots=True, kw_only=True)
class LineChart:
    points: list[tuple[float, float]]
    baseline: float
    """The height at which the value is zero."""
    width: int
    height: int

    @property
    def line(self) -> str:
        return " ".join(f"{x},{y}" for x, y in self.points)

    @property
    def area(self) -> str:
        return f"{self.points[0][0]},{self.baseline} {self.line} {self.points[-1][0]},{self.baseline}"


def line_chart(values: Sequence[float], low: float, high: float, width: int, height: int, margin: int = 8) -> LineChart:
    """Evenly spaced values, with `high` at the top."""

    def y_of(value: float) -> float:
        return round(margin + (high - value) / (high - low) * (height - 2 * margin), 1)

    def x_of(index: int) -> float:
        share = index / (len(values) - 1) if len(values) > 1 else 0.5
        return round(margin + share * (width - 2 * margin), 1)

    points = [(x_of(index), y_of(value)) for index, value in enumerate(values)]
    return LineChart(points=points, baseline=y_of(0), width=width, height=height)


_WIDTH, _HEIGHT = 320, 120
_MARK_EVERY = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class SightChart:
    line: LineChart
    band: str
    marks: list[tuple[int, float]]
    """Turns, and their heights."""


def sight_chart(over_time: Sequence[SightThen]) -> SightChart | None:
    if len(over_time) < 2:
        return None
    turns = range(0, max(then.sight.high for then in over_time) + _MARK_EVERY, _MARK_EVERY)

    def chart(values: Sequence[float]) -> LineChart:
        return line_chart(values, 0, turns[-1] or 1, _WIDTH, _HEIGHT)

    highs, lows = chart([then.sight.high for then in over_time]), chart([then.sight.low for then in over_time])
    return SightChart(
        line=chart([then.sight.turns for then in over_time]),
        band=" ".join(f"{x},{y}" for x, y in (*highs.points, *reversed(lows.points))),
        marks=[(each, y) for each, (_, y) in zip(turns, chart(turns).points, strict=True)],
    )
