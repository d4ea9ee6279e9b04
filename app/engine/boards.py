"""Layouts chosen by their value."""

from random import Random

from app.engine import solver
from app.rules import Layout, Position

BALANCED = range(-4, 5)


def starters_value(layout: Layout) -> int:
    return max(solver.analyse(Position(layout)).squares.values())


def try_balanced(chance: Random) -> Layout | None:
    """One shuffle, if it comes out balanced. About one in twenty does."""
    layout = Layout.shuffled(chance)
    return layout if starters_value(layout) in BALANCED else None
