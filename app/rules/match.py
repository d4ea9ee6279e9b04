"""A match: an agreed number of rounds, with setter and starter swapping each time."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random
from typing import Self

from app.rules.phrases import Illegal, phrase
from app.rules.position import Ending
from app.rules.round import Round, Seat
from app.rules.squares import Square
from app.rules.tiles import Layout

MAX_ROUNDS = 20


class Setup(StrEnum):
    SETTER = "setter"
    RANDOM = "random"
    MIRROR = "mirror"
    BALANCED = "balanced"


@dataclass(frozen=True, slots=True)
class Match:
    length: int
    setup: Setup
    rounds: tuple[Round, ...]
    """The rounds so far. The next one appears, with no layout, the moment one ends."""
    resigned: Seat | None = None

    @classmethod
    def start(cls, length: int, setup: Setup = Setup.SETTER, starter: Seat = Seat.ORANGE) -> Self:
        if not 1 <= length <= MAX_ROUNDS:
            raise Illegal("bad_rounds", phrase("A match has from 1 to %(most)s rounds.", most=MAX_ROUNDS))
        if setup is Setup.MIRROR and length % 2:
            raise Illegal(
                "odd_mirror", phrase("A mirror match plays each board twice, so it needs an even number of rounds.")
            )
        return cls(length, setup, (Round(starter),))

    @property
    def current(self) -> Round:
        """The round under way, or the last one of a finished match."""
        return self.rounds[-1]

    @property
    def over(self) -> bool:
        return self.rounds[-1].outcome is not None

    def total(self, seat: Seat) -> int:
        return sum(r.outcome.points for r in self.rounds if r.outcome and r.outcome.winner is seat)

    @property
    def winner(self) -> Seat | None:
        """`None` while the match goes on, and in a draw."""
        if self.resigned:
            return self.resigned.other
        if not self.over or self.total(Seat.ORANGE) == self.total(Seat.PINK):
            return None
        return max(Seat, key=self.total)

    def shuffle(self, chance: Random) -> Layout:
        """A shuffled layout for the current round; every second round of a mirror match repeats the one before."""
        repeats = self.setup is Setup.MIRROR and len(self.rounds) % 2 == 0
        return (self.rounds[-2].layout if repeats else None) or Layout.shuffled(chance)

    def lay(self, layout: Layout) -> "Match":
        return self._with(self.current.lay(layout))

    def play(self, square: Square) -> "Match":
        return self._with(self.current.play(square))

    def forfeit_round(self, loser: Seat, ending: Ending = Ending.RESIGNED) -> "Match":
        return self._with(self.current.forfeit(loser, ending))

    def resign(self, loser: Seat) -> "Match":
        """Give up the match, and with it the current round."""
        return Match(self.length, self.setup, (*self.rounds[:-1], self.current.forfeit(loser, Ending.RESIGNED)), loser)

    def resign_between_rounds(self, loser: Seat) -> "Match":
        """Give up the match without starting its next round, as people do at a real table."""
        if len(self.rounds) == 1 or self.current.position or self.over:
            return self.resign(loser)
        return Match(self.length, self.setup, self.rounds[:-1], loser)

    def rewound(self, index: int, ply: int) -> "Match":
        """The match as it stood after the first `ply` moves of the round with this index."""
        return Match(self.length, self.setup, (*self.rounds[:index], self.rounds[index].rewound(ply)))

    def _with(self, current: Round) -> "Match":
        rounds = (*self.rounds[:-1], current)
        if current.outcome and len(rounds) < self.length:
            rounds = (*rounds, Round(current.setter))
        return Match(self.length, self.setup, rounds)
