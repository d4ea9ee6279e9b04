"""The computer's opponents. They differ only in how far ahead they see, and choose freely among what looks best."""

from collections.abc import Mapping
from enum import StrEnum
from random import Random
from types import MappingProxyType
from typing import TYPE_CHECKING

from app.engine import solver
from app.engine.analysis import looking_best
from app.rules import SQUARES, Phrase, Position, Square, phrase
from app.rules.position import PLACEMENTS

NOTHING = 0
WIN_AT_ONCE = 1
THE_REPLY = 2
"""The furthest sight that the rules alone provide, with no solver."""
THE_END = PLACEMENTS + len(SQUARES)


class Level(StrEnum):
    """The ladder, weakest first: five numbered levels, with steps between them. These values are stored."""

    number: int
    """A step between two numbered levels has the number of the lower."""
    blurb: Phrase
    sights: tuple[int, ...]
    """How many turns it sees, this one included. Attention wanders, so one of these is drawn for each turn."""
    shuffles: int
    """As setter, how many shuffled boards it picks from."""
    _title: Phrase

    CHICK = "chick", 1, phrase("Chick"), phrase("Just learning"), (NOTHING, WIN_AT_ONCE, WIN_AT_ONCE, THE_REPLY)
    FROG = "frog", 1, phrase("Frog"), phrase("Sometimes leaps before looking"), (WIN_AT_ONCE, THE_REPLY, THE_REPLY)
    RABBIT = "rabbit", 2, phrase("Rabbit"), phrase("Watches your next move"), (THE_REPLY,)
    HEDGEHOG = "hedgehog", 2, phrase("Hedgehog"), phrase("Spots a trap now and then"), (2, 3, 4)
    FOX = "fox", 3, phrase("Fox"), phrase("Sets little traps"), (3, 4, 5), 2
    CAT = "cat", 3, phrase("Cat"), phrase("Waits for you to slip"), (4, 5, 6), 2
    WOLF = "wolf", 3, phrase("Wolf"), phrase("Chases you into corners"), (6, 6, 7), 3
    OWL = "owl", 4, phrase("Owl"), phrase("Sees far ahead"), (7, 8, 9), 4
    BEAR = "bear", 4, phrase("Bear"), phrase("Patient, and very strong"), (9, 10, 11), 5
    OCTOPUS = "octopus", 4, phrase("Octopus"), phrase("Has a plan in every arm"), (10, 11, 12, 13), 8
    DRAGON = "dragon", 5, phrase("Dragon"), phrase("Never makes a mistake"), (THE_END,), 12

    if not TYPE_CHECKING:  # mypy would ask for these arguments in a look-up such as `Level("fox")`

        def __new__(cls, value, number, title, blurb, sights, shuffles=1):
            level = str.__new__(cls, value)
            level._value_, level.number, level._title, level.blurb = value, number, title, blurb
            level.sights, level.shuffles = sights, shuffles
            return level

    @property
    def name(self) -> Phrase:  # type: ignore[override]
        """What players call it, in place of the name that an enum gives its member."""
        return self._title

    @property
    def steps_up(self) -> int:
        """How far it is above its numbered level."""
        return LADDER.index(self) - LADDER.index(LEVELS[self.number])

    @property
    def label(self) -> str:
        return f"{self.number}{'+' * self.steps_up}"

    @property
    def above(self) -> "Level | None":
        return next(iter(LADDER[LADDER.index(self) + 1 :]), None)

    @property
    def needs_solver(self) -> bool:
        return max(self.sights) > THE_REPLY

    def choose(self, position: Position, chance: Random) -> Square:
        sight = chance.choice(self.sights)
        if sight <= THE_REPLY:
            return chance.choice(_glance(position, sight))
        return chance.choice(looking_best(position, solver.analyse(position).squares, sight))


def _glance(position: Position, sight: int) -> tuple[Square, ...]:
    """The squares that look best to a player who sees no further than the reply."""
    wins = position.winning_now if sight >= WIN_AT_ONCE else ()
    risky = position.risky if sight >= THE_REPLY else ()
    return wins or tuple(s for s in position.legal if s not in risky) or position.legal


LADDER = tuple(Level)
LEVELS: Mapping[int, Level] = MappingProxyType(
    {level.number: level for level in (Level.CHICK, Level.RABBIT, Level.FOX, Level.OWL, Level.DRAGON)}
)
