"""A board ready to draw. It is handed its marks, and the template knows no rules."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from typing import TypeAlias

from app.rules import SQUARES, Colour, Ending, Layout, Phrase, Position, Round, Seat, Square
from app.rules.squares import in_line
from app.web.board.arrows import Arrow, Connector, link_between

Names: TypeAlias = Mapping[Seat, str]
Say: TypeAlias = Callable[[str | Phrase], str]
"""Puts a phrase in the viewer's language."""


class Sign(StrEnum):
    """A mark on a square. Each is a CSS class."""

    LEGAL = "legal"
    RISKY = "risky"
    BEST = "best"
    PICKED = "picked"
    LEFT = "left"
    LAST = "last"
    WINNING = "winning"
    SWAPPED = "swapped"
    PLAYED = "played"
    """The mistake that was made here, in the match that an exercise comes from."""
    START = "wins-from"
    """A first square from which the starter wins."""
    BARE = "bare"
    """In the empty row or column of a blocked pawn."""


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Cell:
    """All boards are made of the same few. Each is made once, so a cell is known by its identity."""

    square: Square
    colour: Colour | None
    present: bool
    signs: tuple[Sign, ...] = ()
    pawns: tuple[str, ...] = ()
    """The names of the players who stand here."""
    value: int | None = None
    """What choosing this square is worth, where the solver's values are shown."""


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class Pawn:
    seat: Seat
    square: Square
    caught: bool


@dataclass(slots=True, kw_only=True)
class Board:
    cells: list[Cell]
    pawns: tuple[Pawn, ...]
    arrows: tuple[Arrow, ...] = ()
    link: Connector | None = None
    """Between the two tiles whose colour won the round."""


CACHED_CELLS = 4096


@lru_cache(CACHED_CELLS)
def _cell(
    square: Square,
    colour: Colour | None,
    present: bool,
    signs: tuple[Sign, ...],
    pawns: tuple[str, ...],
    value: int | None,
) -> Cell:
    return Cell(square=square, colour=colour, present=present, signs=signs, pawns=pawns, value=value)


_PLAIN = {
    colour: [[Cell(square=square, colour=colour, present=present) for square in SQUARES] for present in (False, True)]
    for colour in Colour
}


@cache
def _pawn(seat: Seat, square: Square, caught: bool) -> Pawn:
    return Pawn(seat=seat, square=square, caught=caught)


def pawn_squares(round_: Round) -> dict[Seat, Square]:
    moves = round_.moves
    return {round_.seat_at(ply): moves[ply] for ply in range(max(0, len(moves) - 2), len(moves))}


def board_of(
    round_: Round,
    names: Names,
    signs: Mapping[Sign, Iterable[Square]] | None = None,
    values: Mapping[Square, int] | None = None,
) -> Board:
    """The round's position, with its last move and the reason for its ending marked, and any other `signs`."""
    position = round_.position
    if position is None:
        return Board(cells=[_cell(square, None, False, (), (), None) for square in SQUARES], pawns=())
    marked: dict[Square, tuple[Sign, ...]] = {}
    for sign, squares in (_story(position) | dict(signs or {})).items():
        for square in squares:
            marked[square] = (*marked.get(square, ()), sign)
    standing, on = pawn_squares(round_), dict[Square, tuple[str, ...]]()
    for seat, square in standing.items():
        on[square] = (*on.get(square, ()), names[seat])
    values, tiles = values or {}, position.tiles
    colours = position.layout.tiles
    cells = [_PLAIN[colour][tiles >> square & 1][square] for square, colour in enumerate(colours)]
    for square in {*marked, *on, *values}:
        present, signs_here = cells[square].present, marked.get(square, ())
        cells[square] = _cell(square, colours[square], present, signs_here, on.get(square, ()), values.get(square))
    caught = round_.seat_at(len(position.moves)) if position.ending is Ending.CAPTURE else None
    pawns = tuple(_pawn(seat, square, seat is caught) for seat, square in sorted(standing.items()))
    link = link_between(position.mover, position.waiter) if position.ending is Ending.COLOUR else None
    return Board(cells=cells, pawns=pawns, link=link)


def layout_board(layout: Layout, picked: Square | None = None, advised: tuple[Square, ...] = ()) -> Board:
    """Tiles being laid, with the first of two to swap picked up."""
    return board_of(
        Round(Seat.ORANGE, Position(layout)), {}, {Sign.PICKED: [] if picked is None else [picked], Sign.BEST: advised}
    )


def round_at(position: Position, starter: Seat = Seat.ORANGE) -> Round:
    """A position on its own, as a round with its outcome."""
    round_ = Round(starter).lay(position.layout)
    for square in position.moves:
        round_ = round_.play(square)
    return round_


def _story(position: Position) -> dict[Sign, Iterable[Square]]:
    moves, ending = position.moves, position.ending
    signs: dict[Sign, Iterable[Square]] = {Sign.LAST: moves[-1:], Sign.LEFT: moves[-3:-2]}
    if ending is Ending.BLOCKED:
        signs[Sign.BARE] = [s for s in SQUARES if s != position.waiter and in_line(s, position.waiter)]
    elif ending:
        signs[Sign.WINNING] = set(moves[-2:])
    return signs
