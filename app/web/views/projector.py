"""The small boards of a projector, each in a few bytes, since it redraws them all."""

from dataclasses import dataclass

from app.matches.model.seats import SeatedMatch
from app.rules import SQUARES, Colour, Seat
from app.rules.squares import SIDE
from app.web.views.board import Say, pawn_squares
from app.web.views.match.viewpoint import viewpoint_of


@dataclass(frozen=True, slots=True, kw_only=True)
class SmallBoard:
    """Hashable, and holds all that its template needs."""

    id: str
    names: tuple[str, ...]
    totals: tuple[int, ...]
    to_act: Seat | None
    number: int
    tiles: tuple[tuple[int, int, Colour], ...]
    pawns: tuple[tuple[int, int, Seat], ...]


def small_board(match: SeatedMatch, say: Say) -> SmallBoard:
    at = viewpoint_of(match, None, say)
    shown = at.on_board
    position = shown.position
    left = [square for square in SQUARES if position.tiles >> square & 1] if position else []
    return SmallBoard(
        id=match.id,
        names=tuple(at.names.values()),
        totals=tuple(map(at.state.total, Seat)),
        to_act=at.state.to_act,
        number=at.index + 1,
        tiles=tuple((square % SIDE, square // SIDE, position.layout[square]) for square in left if position),
        pawns=tuple((square % SIDE, square // SIDE, seat) for seat, square in pawn_squares(shown).items()),
    )
