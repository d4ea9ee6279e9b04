"""The 25 squares. A square is its index in a layout: a5 is 0, e5 is 4, e1 is 24."""

import re
from typing import TypeAlias

from app.rules.phrases import Malformed, excerpt, phrase

Square: TypeAlias = int

SIDE = 5
SQUARES = range(SIDE * SIDE)
_NAMES = tuple(file + rank for rank in "54321" for file in "abcde")
_BY_NAME = {name: square for square, name in enumerate(_NAMES)}


def square_name(square: Square) -> str:
    return _NAMES[square]


def parse_square(text: str) -> Square:
    square = _BY_NAME.get(text.strip().lower())
    if square is None:
        raise Malformed(
            "bad_square", phrase("“%(text)s” is not a square. Squares go from a1 to e5.", text=excerpt(text))
        )
    return square


def parse_squares(text: str) -> tuple[Square, ...]:
    """A list of squares, split by commas or spaces."""
    return tuple(parse_square(word) for word in re.split(r"[,\s]+", text) if word)


def touching(one: Square, other: Square) -> bool:
    """Whether the squares share a side or a corner, or are the same."""
    return abs(one // SIDE - other // SIDE) <= 1 and abs(one % SIDE - other % SIDE) <= 1


def in_line(one: Square, other: Square) -> bool:
    return one // SIDE == other // SIDE or one % SIDE == other % SIDE


def _rays(square: Square) -> tuple[range, ...]:
    row_start = square - square % SIDE
    return (
        range(square - SIDE, -1, -SIDE),
        range(square - 1, row_start - 1, -1),
        range(square + 1, row_start + SIDE),
        range(square + SIDE, len(SQUARES), SIDE),
    )


RAYS = tuple(_rays(square) for square in SQUARES)
"""For each square, the squares above, to the left, to the right and below, nearest first."""
