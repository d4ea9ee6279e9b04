"""A position as a short word for a link. Links are for ever, so this encoding must never change.

The word is one number in base 62. From its least significant end it holds the 25 tiles in base 10,
then the moves in base 25, then a 1 that marks the end.
"""

from contextlib import suppress
from string import ascii_letters, digits

from app.rules import SQUARES, Colour, Illegal, Layout, Malformed, Position, phrase

ALPHABET = digits + ascii_letters
COLOURS = "OPKSBWRYTG"
LONGEST = 40


def puzzle_id(position: Position) -> str:
    number = 1
    for square in reversed(position.moves):
        number = number * len(SQUARES) + square
    for colour in reversed(position.layout.tiles):
        number = number * len(COLOURS) + COLOURS.index(colour)
    text = ""
    while number:
        number, digit = divmod(number, len(ALPHABET))
        text = ALPHABET[digit] + text
    return text


def parse_puzzle_id(text: str) -> Position:
    """The legal position that `text` encodes. Whether it is a puzzle is for the solver to say."""
    if len(text) <= LONGEST and set(text) <= set(ALPHABET):
        with suppress(Illegal):
            position = _decode(text)
            if puzzle_id(position) == text:
                return position
    raise Malformed("bad_puzzle", phrase("This link does not lead to a puzzle. Check that all of it was copied."))


def _decode(text: str) -> Position:
    number = 0
    for letter in text:
        number = number * len(ALPHABET) + ALPHABET.index(letter)
    tiles, moves = [], []
    for _ in SQUARES:
        number, colour = divmod(number, len(COLOURS))
        tiles.append(Colour(COLOURS[colour]))
    while number > 1:
        number, square = divmod(number, len(SQUARES))
        moves.append(square)
    return Position(Layout(tuple(tiles))).after(moves)
