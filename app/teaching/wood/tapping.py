"""A match as far as it has been tapped in. It lives in the page's address until it is saved."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

from app.rules import MAX_ROUNDS, SQUARES, Colour, Illegal, Layout, Malformed, Match, Round, Seat, Square, phrase
from app.rules.squares import SIDE, parse_squares, square_name
from app.rules.tiles import TILE_COUNTS


@dataclass(frozen=True, slots=True)
class Tapped:
    """Orange starts the first round."""

    done: tuple[Round, ...] = ()
    tiles: tuple[Colour, ...] = ()
    moves: tuple[Square, ...] = ()
    """These two are of the round that is being entered."""

    @classmethod
    def parse(cls, text: str) -> Self:
        """The opposite of `str`. Whatever breaks a rule is refused."""
        tapped = cls()
        for number, part in enumerate(text.split("_")):
            letters, _, squares = part.partition("-")
            tapped = tapped.next_round() if number else tapped
            for letter in letters:
                tapped = tapped.lay(letter)
            for square in parse_squares(squares.replace("-", " ")):
                tapped = tapped.play(square)
        return tapped

    def __str__(self) -> str:
        rounds = [(each.layout.tiles, each.moves) for each in self.done if each.layout]
        parts = (["".join(tiles), *map(square_name, moves)] for tiles, moves in [*rounds, (self.tiles, self.moves)])
        return "_".join(map("-".join, parts))

    @property
    def left(self) -> Counter[Colour]:
        return TILE_COUNTS - Counter(self.tiles)

    @property
    def round(self) -> Round:
        round_ = Round(Seat.PINK if len(self.done) % 2 else Seat.ORANGE)
        if len(self.tiles) == len(SQUARES):
            round_ = round_.lay(Layout(self.tiles))
        for square in self.moves:
            round_ = round_.play(square)
        return round_

    @property
    def match(self) -> Match:
        if not self.round.outcome:
            raise _unfinished()
        rounds = (*self.done, self.round)
        return replace(Match.start(len(rounds)), rounds=rounds)

    @property
    def row(self) -> int:
        """The row, from the top, in which the next tile goes."""
        return len(self.tiles) // SIDE + 1

    def lay(self, letter: str) -> Self:
        if letter not in self.left:
            raise Malformed("wrong_tiles", phrase("There is no tile of that colour left. Check the ones before."))
        return replace(self, tiles=(*self.tiles, Colour(letter)))

    def play(self, square: Square) -> Self:
        self.round.play(square)
        return replace(self, moves=(*self.moves, square))

    def next_round(self, *, same_tiles: bool = False) -> Self:
        if not self.round.outcome:
            raise _unfinished()
        Match.start(len(self.done) + 2)  # refuses more than MAX_ROUNDS
        return replace(self, done=(*self.done, self.round), tiles=self.tiles if same_tiles else (), moves=())

    @property
    def may_go_on(self) -> bool:
        return len(self.done) + 1 < MAX_ROUNDS

    def undone(self) -> Self:
        if self.moves:
            return replace(self, moves=self.moves[:-1])
        if self.tiles or not self.done:
            return replace(self, tiles=self.tiles[:-1])
        last = self.done[-1]
        assert last.layout
        return replace(self, done=self.done[:-1], tiles=last.layout.tiles, moves=last.moves)


def _unfinished() -> Illegal:
    return Illegal("invalid_input", phrase("Tap the moves until the round is won."))
