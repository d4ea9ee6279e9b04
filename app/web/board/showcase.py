"""The board that shows what the game looks like."""

from app.rules import Layout, Position, Seat, parse_squares
from app.rules.round import PAWN_NAMES
from app.web.board.cells import Board, Names, Say, Sign, board_of, round_at

LAYOUT = Layout.parse("BPOKS/YSRPW/OKBGO/PWTSK/RBOYP")

_POSITION = Position(LAYOUT).after(parse_squares("b1 e3 b2 d3 c2 d4"))


def pawn_names(say: Say) -> Names:
    """For a board with no players."""
    return {seat: say(PAWN_NAMES[seat]) for seat in Seat}


def showcase(say: Say, *, ringed: bool = True) -> Board:
    return board_of(round_at(_POSITION), pawn_names(say), {Sign.LEGAL: _POSITION.legal if ringed else ()})
