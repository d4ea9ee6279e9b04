"""What a board is worth, what one swap can make of it, and finding a balanced one. Values are the starter's."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import chain
from random import Random
from typing import Self, TypeAlias

from app.engine import solver
from app.engine.analysis import Analysis
from app.rules import SQUARES, Layout, Position, Square

Swap: TypeAlias = tuple[Square, Square]

BALANCED = range(-4, 5)


def starters_value(layout: Layout) -> int:
    return max(solver.analyse(Position(layout)).squares.values())


def try_balanced(chance: Random) -> Layout | None:
    """One shuffle, if it comes out balanced. About one in twenty does."""
    layout = Layout.shuffled(chance)
    return layout if starters_value(layout) in BALANCED else None


def swaps_from(layout: Layout, square: Square) -> dict[Swap, int]:
    """The value after swapping that tile with each later one of another colour. It is a short job for the solver."""
    others = (other for other in SQUARES[square + 1 :] if layout[other] is not layout[square])
    return {(square, other): starters_value(layout.swapped(square, other)) for other in others}


@dataclass(frozen=True, slots=True)
class Laying:
    value: int
    beaten_from: tuple[Square, ...]
    """The first squares from which the starter can force a win."""
    swap: Swap | None
    """The one that leaves the starter least, unless none helps."""
    value_after: int
    winning_swaps: tuple[Swap, ...]
    """Those after which the starter loses."""

    @property
    def easiest_swap(self) -> Swap:
        """One of the `winning_swaps`, which begins with the tile that is in most of them."""
        [(tile, _)] = Counter(chain.from_iterable(self.winning_swaps)).most_common(1)
        return next((tile, sum(swap) - tile) for swap in self.winning_swaps if tile in swap)

    @classmethod
    def of(cls, opening: Analysis, swaps: Mapping[Swap, int]) -> Self:
        value, best = max(opening.squares.values()), min(swaps, key=swaps.__getitem__)
        return cls(
            value,
            tuple(square for square, worth in opening.squares.items() if worth > 0),
            best if swaps[best] < value else None,
            min(value, swaps[best]),
            tuple(swap for swap, worth in swaps.items() if worth < 0),
        )
