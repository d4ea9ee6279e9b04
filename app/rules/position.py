"""A laid board and the squares that the pawns have landed on: placing, moving and winning."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from app.rules.phrases import Illegal, Phrase, phrase
from app.rules.squares import RAYS, SQUARES, Square, in_line, parse_squares, square_name, touching
from app.rules.tiles import Layout

ALL_TILES = (1 << len(SQUARES)) - 1
PLACEMENTS = 2


class Ending(StrEnum):
    CAPTURE = "capture"
    COLOUR = "colour"
    BLOCKED = "blocked"
    RESIGNED = "resigned"
    TIMEOUT = "timeout"


@dataclass(frozen=True, slots=True)
class Position:
    """Start from `Position(layout)` and `play` from there. The starter chooses when `len(moves)` is even."""

    layout: Layout
    moves: tuple[Square, ...] = ()
    tiles: int = ALL_TILES
    """One bit for each square that still has its tile."""
    ending: Ending | None = field(init=False, compare=False)
    """How the move just made won the round, if it did."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "ending", self._ending())

    @classmethod
    def parse(cls, layout: str, moves: str = "") -> "Position":
        return cls(Layout.parse(layout)).after(parse_squares(moves))

    @property
    def placing(self) -> bool:
        return len(self.moves) < PLACEMENTS

    @property
    def mover(self) -> Square:
        """Where the pawn that just moved stands."""
        return self.moves[-1]

    @property
    def waiter(self) -> Square:
        """Where the other pawn stands: the one that moves next."""
        return self.moves[-2]

    @property
    def points(self) -> int:
        """The tiles on the board, which is what a winner scores."""
        return self.tiles.bit_count()

    def has_tile(self, square: Square) -> bool:
        return bool(self.tiles >> square & 1)

    def steps_from(self, square: Square) -> tuple[Square, ...]:
        """The nearest tile in each direction that has one."""
        steps = []
        for ray in RAYS[square]:
            for step in ray:
                if self.tiles >> step & 1:
                    steps.append(step)
                    break
        return tuple(steps)

    def _ending(self) -> Ending | None:
        if len(self.moves) <= PLACEMENTS:
            return None
        if self.mover == self.waiter:
            return Ending.CAPTURE
        if self.layout[self.mover] is self.layout[self.waiter]:
            return Ending.COLOUR
        return None if self.steps_from(self.waiter) else Ending.BLOCKED

    @property
    def legal(self) -> tuple[Square, ...]:
        """The squares that the player to act may choose, in layout order."""
        if not self.moves:
            return tuple(SQUARES)
        if self.placing:
            taken = self.layout[self.mover]
            return tuple(s for s in SQUARES if self.layout[s] is not taken and not touching(s, self.mover))
        return () if self.ending else self.steps_from(self.waiter)

    @property
    def winning_now(self) -> tuple[Square, ...]:
        """The legal squares that win the round at once."""
        return tuple(square for square in self.legal if self._landed(square).ending)

    @property
    def risky(self) -> tuple[Square, ...]:
        """The legal squares that let the opponent win at once."""
        return tuple(square for square in self.legal if self.moves and self._landed(square).winning_now)

    def play(self, square: Square) -> "Position":
        if square not in self.legal:
            raise Illegal(*self._why_not(square))
        return self._landed(square)

    def after(self, moves: Iterable[Square]) -> "Position":
        """Play a list of moves. A refusal names the move that broke a rule."""
        position = self
        for square in moves:
            try:
                position = position.play(square)
            except Illegal as refusal:
                reason = phrase(
                    "Move %(number)s (%(square)s) is not allowed. %(reason)s",
                    number=len(position.moves) + 1,
                    square=square_name(square),
                    reason=refusal.reason,
                )
                raise Illegal(refusal.code, reason) from None
        return position

    def rewound(self, ply: int) -> "Position":
        """The position after the first `ply` of its moves."""
        position = Position(self.layout)
        for square in self.moves[:ply]:
            position = position._landed(square)
        return position

    def _landed(self, square: Square) -> "Position":
        tiles = self.tiles if self.placing else self.tiles & ~(1 << self.waiter)
        return Position(self.layout, (*self.moves, square), tiles)

    def _why_not(self, square: Square) -> tuple[str, Phrase]:
        if self.ending:
            return "round_over", phrase("The round is already over.")
        if self.placing:
            if square == self.mover:
                return "square_taken", phrase("The other pawn is there. The second pawn goes on another tile.")
            if touching(square, self.mover):
                return "touching", phrase("The second pawn must not touch the first, not even at a corner.")
            return "same_colour", phrase(
                "The first pawn is on %(colour)s. The second must start on a different colour.",
                colour=self.layout[square].word,
            )
        if square == self.waiter:
            return "must_move", phrase("The pawn is already there, and it must move to another tile.")
        if not self.has_tile(square):
            return "no_tile", phrase("That tile is gone. A pawn must land on a tile.")
        if not in_line(square, self.waiter):
            return "not_in_line", phrase("A pawn moves only up, down, left or right.")
        return "not_nearest", phrase("A pawn stops at the nearest tile. It jumps gaps, never tiles.")
