"""Whether solving one round would solve another: the same board turned, mirrored, recoloured, or changed where no
pawn can land any more.

Colours matter only in which pairs of squares share one. So a board is one bit for each pair, and two are compared
in a few operations on whole numbers.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple, Self

from app.rules import SQUARES, Position, Square
from app.rules.squares import SIDE, in_line

_BEYOND_CHANCE = 16
"""Two shuffles practically never agree on this many tiles. With fewer, the same tiles must also have gone."""
_MOVES_APART = 2
_TILES_FOR_A_MOVE_APART = 3
_LINES = [{other for other in SQUARES if in_line(square, other)} for square in SQUARES]


def _turned(swapped: bool, down: bool, across: bool) -> tuple[Square, ...]:
    places = (divmod(square, SIDE)[:: -1 if swapped else 1] for square in SQUARES)
    return tuple(
        (SIDE - 1 - row if down else row) * SIDE + (SIDE - 1 - file if across else file) for row, file in places
    )


_SYMMETRIES = [_turned(*each) for each in product((False, True), repeat=3)]


class _Tiles(NamedTuple):
    squares: int
    pairs: int
    """One bit for each of the squares, and one for each pair of them."""

    @classmethod
    def at(cls, squares: Sequence[Square]) -> Self:
        bits = sum(1 << square for square in squares)
        return cls(bits, sum(bits << square * len(SQUARES) for square in squares))


@dataclass(frozen=True, slots=True)
class Outline:
    """A round so far, without the names of its colours."""

    same_colour: int
    """The pairs of squares that share one."""
    steps: tuple[_Tiles, ...]
    """The tiles that mattered at the start, and after each move."""
    early: tuple[_Tiles, ...]
    """Those of the steps that have enough tiles to be known by their colours alone."""

    @classmethod
    def of(cls, position: Position, symmetry: Sequence[Square] = SQUARES) -> Self:
        colours = position.layout.tiles
        groups = ([symmetry[square] for square in SQUARES if colours[square] is each] for each in set(colours))
        steps = tuple(_Tiles.at([symmetry[square] for square in each]) for each in _tiles_that_mattered(position))
        early = tuple(each for each in steps if each.squares.bit_count() >= _BEYOND_CHANCE)
        return cls(sum(_Tiles.at(each).pairs for each in groups), steps, early)

    def gives_away(self, other: "Outline") -> bool:
        """Whether some position of this round is on the other's board, or is next to where the other stands now."""
        differences, now = self.same_colour ^ other.same_colour, other.steps[-1]
        if not differences & self.early[-1].pairs & other.early[-1].pairs:
            for mine, theirs in product(self.early, other.early):
                shared = (mine.squares & theirs.squares).bit_count()
                if shared >= _BEYOND_CHANCE and not differences & mine.pairs & theirs.pairs:
                    return True
        allowed = min(_MOVES_APART, now.squares.bit_count() // _TILES_FOR_A_MOVE_APART)
        return any(
            (mine.squares ^ now.squares).bit_count() <= allowed and not differences & mine.pairs & now.pairs
            for mine in self.steps
        )


def gives_away_any(position: Position, others: Sequence[Outline]) -> bool:
    """In any of the eight ways to turn and mirror it."""
    return bool(others) and any(form.gives_away(other) for form in _every_form(position) for other in others)


@lru_cache(256)
def _every_form(position: Position) -> tuple[Outline, ...]:
    return tuple(Outline.of(position, symmetry) for symmetry in _SYMMETRIES)


@lru_cache(8)
def _tiles_that_mattered(position: Position) -> tuple[set[Square], ...]:
    """Those that a pawn could still reach. The colour under the pawn that is about to move decides nothing."""
    found, moves = [set(SQUARES)], position.moves
    for ply in range(2, len(moves) + (not position.ending)):
        left, reached, edge = found[-1] - {moves[ply - 2]}, set[Square](), set(moves[ply - 2 : ply])
        while edge:
            edge = {other for square in edge for other in _LINES[square] & left} - reached
            reached |= edge
        found.append(reached)
    return tuple(found)
