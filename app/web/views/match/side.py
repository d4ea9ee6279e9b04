"""The toolbar and the score sheet. Each is hashable and holds all that its template needs, so its markup is kept."""

from typing import NamedTuple

from app.matches.game import Game
from app.matches.table import Series, Table
from app.matches.terms import Opponent, Origin, Terms
from app.rules import Outcome, Seat
from app.web.views.board import Names


class Toolbar(NamedTuple):
    match_id: str
    opponent: Opponent
    seated: bool
    playing: bool
    round_open: bool
    takeback: bool
    helped: bool
    name: str | None
    """On one device, who would be resigning."""
    friend: str | None
    """The opponent, if the viewer can help them back into their seat."""


class ScoreSheet(NamedTuple):
    terms: Terms
    names: tuple[str, str]
    outcomes: tuple[Outcome | None, ...]
    current: int | None
    totals: tuple[int, int] | None
    series: Series | None


def toolbar_of(table: Table, held: Seat | None, names: Names, round_open: bool, takeback: Seat | None) -> Toolbar:
    terms, to_act = table.game.terms, table.game.to_act
    return Toolbar(
        table.id,
        terms.opponent,
        seated=held is not None and terms.origin is not Origin.IMPORTED,
        playing=to_act is not None,
        round_open=round_open,
        takeback=takeback is not None,
        helped=terms.beginner_help and to_act is not None and held is not None and round_open,
        name=names[to_act] if to_act and terms.opponent is Opponent.LOCAL else None,
        friend=names[held.other] if held and terms.opponent is Opponent.FRIEND else None,
    )


def score_sheet_of(table: Table, names: Names, shown: int) -> ScoreSheet:
    match, playing = table.game.match, table.game.playing
    to_come = (None,) * (match.length - len(match.rounds) if playing else 0)
    return ScoreSheet(
        table.game.terms,
        (names[Seat.ORANGE], names[Seat.PINK]),
        (*(round_.outcome for round_ in match.rounds), *to_come),
        current=shown if playing else None,
        totals=None if playing else (match.total(Seat.ORANGE), match.total(Seat.PINK)),
        series=table.series if any(table.earlier) else None,
    )


def takeback_seat(game: Game, held: Seat | None) -> Seat | None:
    """Whose move the viewer's "Take back" undoes. On one device it is the very last move."""
    if held is None:
        return None
    seats = Seat if game.terms.opponent is Opponent.LOCAL else (held,)
    points = {seat: point for seat in seats if (point := game.takeback_point(seat))}
    return max(points, key=points.__getitem__, default=None)
