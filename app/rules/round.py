"""One round: who starts, whose turn it is, and how it came out."""

from dataclasses import dataclass
from enum import StrEnum

from app.rules import Seat, phrase
from app.rules.phrases import Illegal, phrase
from app.rules.position import Ending, Position
from app.rules.squares import SQUARES, Square
from app.rules.tiles import Layout

PAWN_NAMES = {Seat.ORANGE: phrase("Orange"), Seat.PINK: phrase("Pink")}


class Seat(StrEnum):
    ORANGE = "orange"
    PINK = "pink"

    @property
    def other(self) -> "Seat":
        return Seat.PINK if self is Seat.ORANGE else Seat.ORANGE


class Phase(StrEnum):
    LAYOUT = "layout"
    PLACE = "place"
    MOVE = "move"


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Seat
    ending: Ending
    points: int


@dataclass(frozen=True, slots=True)
class Round:
    starter: Seat
    position: Position | None = None
    """`None` until the tiles are laid."""
    outcome: Outcome | None = None

    @property
    def setter(self) -> Seat:
        return self.starter.other

    @property
    def layout(self) -> Layout | None:
        return self.position.layout if self.position else None

    @property
    def moves(self) -> tuple[Square, ...]:
        return self.position.moves if self.position else ()

    @property
    def phase(self) -> Phase | None:
        if self.outcome:
            return None
        if self.position is None:
            return Phase.LAYOUT
        return Phase.PLACE if self.position.placing else Phase.MOVE

    @property
    def to_act(self) -> Seat | None:
        if self.outcome:
            return None
        return self.seat_at(len(self.position.moves)) if self.position else self.setter

    def seat_at(self, ply: int) -> Seat:
        """Who makes the move with this index, counting from 0."""
        return self.setter if ply % 2 else self.starter

    def lay(self, layout: Layout) -> "Round":
        self._require_open()
        if self.position:
            raise Illegal("already_laid", phrase("The tiles are already laid for this round."))
        return Round(self.starter, Position(layout))

    def play(self, square: Square) -> "Round":
        self._require_open()
        if self.position is None:
            raise Illegal("not_laid", phrase("The tiles must be laid before a pawn is placed."))
        position = self.position.play(square)
        ending = position.ending
        outcome = Outcome(self.seat_at(len(self.moves)), ending, position.points) if ending else None
        return Round(self.starter, position, outcome)

    def forfeit(self, loser: Seat, ending: Ending) -> "Round":
        """End the round by resignation or on time."""
        self._require_open()
        points = self.position.points if self.position else len(SQUARES)
        return Round(self.starter, self.position, Outcome(loser.other, ending, points))

    def last_ply_of(self, seat: Seat) -> int | None:
        """The index of that seat's latest move, if it has made one."""
        return next((ply for ply in reversed(range(len(self.moves))) if self.seat_at(ply) is seat), None)

    def rewound(self, ply: int) -> "Round":
        """The round as it stood, still open, after the first `ply` of its moves."""
        return Round(self.starter, self.position.rewound(ply) if self.position else None)

    def _require_open(self) -> None:
        if self.outcome:
            raise Illegal("round_over", phrase("The round is already over."))
