"""The small boards of the home page and the projector, each in a few bytes, since those redraw them all."""

from dataclasses import dataclass

from app.matches.model.seats import SeatedMatch
from app.matches.views.viewpoint import viewpoint_of
from app.rules import SQUARES, Colour, Round, Seat
from app.rules.squares import SIDE
from app.web.board.cells import Say, pawn_squares


@dataclass(frozen=True, slots=True, kw_only=True)
class Miniature:
    tiles: tuple[tuple[int, int, Colour], ...]
    pawns: tuple[tuple[int, int, Seat], ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class SmallBoard:
    """Hashable, and holds all that its template needs."""

    id: str
    names: tuple[str, ...]
    totals: tuple[int, ...]
    to_act: Seat | None
    number: int
    miniature: Miniature


def miniature_of(round_: Round) -> Miniature:
    position = round_.position
    left = [square for square in SQUARES if position.tiles >> square & 1] if position else []
    return Miniature(
        tiles=tuple((square % SIDE, square // SIDE, position.layout[square]) for square in left if position),
        pawns=tuple((square % SIDE, square // SIDE, seat) for seat, square in pawn_squares(round_).items()),
    )


def small_board(match: SeatedMatch, say: Say, viewer_id: str | None = None) -> SmallBoard:
    """A setter sees the tiles that they are laying."""
    at = viewpoint_of(match, viewer_id, say)
    shown = at.on_board.lay(match.draft) if at.laying else at.on_board
    return SmallBoard(
        id=match.id,
        names=tuple(at.names.values()),
        totals=tuple(map(at.state.total, Seat)),
        to_act=at.state.to_act,
        number=at.index + 1,
        miniature=miniature_of(shown),
    )
