"""Matches worked out beforehand, so that the client only has to send them."""

from functools import cache
from random import Random
from typing import NamedTuple, TypeAlias

from app.engine import LEVELS
from app.rules import Layout, Position, square_name

ROUNDS = 4
MOVES = 60
"""In a match, counting each layout as one. It is about the mean for the level that plays them."""
ORANGE, PINK = 0, 1
_LEVEL = LEVELS[2]
_STOCK = 2000
_chance = Random(1)


class Move(NamedTuple):
    seat: int
    type: str
    value: str
    """A layout or a square."""


Script: TypeAlias = list[Move]


@cache
def _finished_rounds() -> list[Position]:
    rounds = []
    for _ in range(_STOCK):
        position = Position(Layout.shuffled(_chance))
        while not position.ending:
            position = position.play(_LEVEL.choose(position, _chance))
        rounds.append(position)
    return rounds


def new_script() -> Script:
    """A whole match. All are as long, so that they stay under way together to the end of a run."""
    while True:
        rounds = _chance.sample(_finished_rounds(), ROUNDS)
        if sum(1 + len(each.moves) for each in rounds) == MOVES:
            break
    script = []
    for number, position in enumerate(rounds):
        script.append(Move(number % 2, "layout", str(position.layout)))
        script += [Move((number + ply + 1) % 2, "play", square_name(to)) for ply, to in enumerate(position.moves)]
    return script


def new_name() -> str:
    """Names are part of what is drawn, so repeating them would flatter the server's caches."""
    return f"Player {_chance.randrange(1_000_000)}"
