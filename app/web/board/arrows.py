"""A line of play as numbered arrows. The board is 500 units wide, so a square is 100."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.rules import Round, Seat, Square
from app.rules.squares import SIDE

MOST_ARROWS = 5
"""More cannot be read. The rest appear as the line is played through."""
_ASIDE = 17
"""Each keeps to its right, so that two along one row do not cover each other."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Arrow:
    number: int
    seat: Seat
    x: int
    y: int
    """Where its number stands."""
    outline: str
    """The points of a polygon. A placement has none."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Connector:
    points: str
    x: int
    y: int
    """Where its "=" stands: near the middle, in a gap between tiles, so that it hides no tile's symbol."""


def link_between(one: Square, other: Square) -> Connector:
    start, end = _middle(one), _middle(other)
    clear = (end - start) / abs(end - start) * 46
    points = " ".join(f"{round(each.real)},{round(each.imag)}" for each in (start + clear, end - clear))
    squares_apart = int(max(abs((end - start).real), abs((end - start).imag))) // 100
    gap = start + (end - start) * (squares_apart // 2 + 0.5) / squares_apart
    return Connector(points=points, x=round(gap.real), y=round(gap.imag))


def arrows_of(round_: Round, line: Sequence[Square], first: int = 1, most: int = MOST_ARROWS) -> tuple[Arrow, ...]:
    moves = (*round_.moves, *line[:most])
    return tuple(
        arrow(number, round_.seat_at(ply), moves[ply - 2] if ply >= 2 else None, moves[ply])
        for number, ply in enumerate(range(len(round_.moves), len(moves)), first)
    )


def arrow(number: int, seat: Seat, start: Square | None, end: Square) -> Arrow:
    tip = _middle(end)
    if start is None:
        return Arrow(number=number, seat=seat, x=int(tip.real), y=int(tip.imag), outline="")
    length = abs(tip - _middle(start))
    ahead = (tip - _middle(start)) / length

    def at(back: float, right: float) -> complex:
        return tip + ahead * complex(-back, right + _ASIDE)

    side = [(length - 20, 7), (30, 7), (30, 19)]
    corners = [at(back, right) for back, right in (*side, (4, 0), *((back, -right) for back, right in reversed(side)))]
    badge, outline = at(52, 0), " ".join(f"{round(each.real)},{round(each.imag)}" for each in corners)
    return Arrow(number=number, seat=seat, x=round(badge.real), y=round(badge.imag), outline=outline)


def _middle(square: Square) -> complex:
    return complex(square % SIDE * 100 + 50, square // SIDE * 100 + 50)
