"""The tiles, and the ways to lay them on the board."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random
from typing import Self

from app.rules.phrases import Illegal, Malformed, Phrase, excerpt, phrase
from app.rules.squares import SIDE, SQUARES, Square


class Colour(StrEnum):
    ORANGE = "O"
    PURPLE = "P"
    BLACK = "K"
    GREY = "S"
    BLUE = "B"
    WHITE = "W"
    RED = "R"
    YELLOW = "Y"
    BEIGE = "T"
    GREEN = "G"

    @property
    def word(self) -> Phrase:
        return _WORDS[self]


_WORDS = {
    Colour.ORANGE: phrase("orange"),
    Colour.PURPLE: phrase("purple"),
    Colour.BLACK: phrase("black"),
    Colour.GREY: phrase("grey"),
    Colour.BLUE: phrase("blue"),
    Colour.WHITE: phrase("white"),
    Colour.RED: phrase("red"),
    Colour.YELLOW: phrase("yellow"),
    Colour.BEIGE: phrase("beige"),
    Colour.GREEN: phrase("green"),
}

BOX = tuple(Colour(letter) for letter in "OOOOPPPPKKKSSSBBBWWRRYYTG")
"""The 25 tiles that come with the game."""
TILE_COUNTS = Counter(BOX)
_BY_LETTER = {colour.value: colour for colour in Colour}


@dataclass(frozen=True, slots=True)
class Layout:
    """All 25 tiles, one to a square."""

    tiles: tuple[Colour, ...] = field(compare=False)
    text: str = field(init=False)

    def __post_init__(self) -> None:
        counts = Counter(self.tiles)
        wrong = [
            phrase(
                "%(found)s %(colour)s (%(letter)s) instead of %(wanted)s",
                found=counts[colour],
                colour=colour.word,
                letter=colour.value,
                wanted=wanted,
            )
            for colour, wanted in TILE_COUNTS.items()
            if counts[colour] != wanted
        ]
        if wrong:
            raise Illegal("wrong_tiles", phrase("The tile count is wrong: %(counts)s.", counts=wrong))
        letters = "".join(self.tiles)
        object.__setattr__(self, "text", "/".join(letters[start : start + SIDE] for start in SQUARES[::SIDE]))

    @classmethod
    def parse(cls, text: str) -> Self:
        rows = text.strip().upper().split("/")
        letters = "".join(rows)
        for letter in letters:
            if letter not in _BY_LETTER:
                raise Malformed(
                    "bad_layout",
                    phrase(
                        "“%(text)s” is not a tile. The letters are O, P, K, S, B, W, R, Y, T and G.",
                        text=excerpt(letter),
                    ),
                )
        if len(letters) != len(SQUARES):
            raise Malformed("bad_layout", phrase("A layout has 25 tiles, and this has %(found)s.", found=len(letters)))
        if any(len(row) != SIDE for row in rows):
            raise Malformed("bad_layout", phrase("A layout is five rows of five tiles, joined by “/”."))
        return cls(tuple(_BY_LETTER[letter] for letter in letters))

    @classmethod
    def shuffled(cls, chance: Random) -> Self:
        return cls(tuple(chance.sample(BOX, len(BOX))))

    def swapped(self, one: Square, other: Square) -> "Layout":
        tiles = list(self.tiles)
        tiles[one], tiles[other] = tiles[other], tiles[one]
        return Layout(tuple(tiles))

    def __getitem__(self, square: Square) -> Colour:
        return self.tiles[square]

    def __str__(self) -> str:
        return self.text
