"""The toolbar and the score sheet. Each is hashable and holds all that its template needs, so its markup is kept."""

from dataclasses import dataclass

from app.matches.model.seats import SeatedMatch, Series
from app.matches.model.state import MatchState
from app.matches.model.takebacks import takeback_point
from app.matches.model.terms import Terms
from app.rules import Outcome, Seat
from app.web.views.board import Names


@dataclass(frozen=True, slots=True, kw_only=True)
class Toolbar:
    match_id: str
    terms: Terms
    seated: bool
    playing: bool
    round_open: bool
    takeback: bool
    helped: bool
    name: str | None
    """On one device, who would be resigning."""
    friend: str | None
    """The opponent, if the viewer can help them back into their seat."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ScoreSheet:
    terms: Terms
    names: tuple[str, str]
    outcomes: tuple[Outcome | None, ...]
    current: int | None
    totals: tuple[int, int] | None
    series: Series | None


def toolbar_of(match: SeatedMatch, held: Seat | None, names: Names, round_open: bool, takeback: Seat | None) -> Toolbar:
    terms, to_act = match.terms, match.state.to_act
    return Toolbar(
        match_id=match.id,
        terms=terms,
        seated=held is not None and not terms.imported,
        playing=to_act is not None,
        round_open=round_open,
        takeback=takeback is not None,
        helped=terms.beginner_help and to_act is not None and held is not None and round_open,
        name=names[to_act] if to_act and terms.on_one_device else None,
        friend=names[held.other] if held and terms.played_apart else None,
    )


def score_sheet_of(match: SeatedMatch, names: Names, shown: int) -> ScoreSheet:
    state, playing = match.state, match.state.playing
    to_come = (None,) * (match.terms.rounds - len(state.rounds) if playing else 0)
    return ScoreSheet(
        terms=match.terms,
        names=(names[Seat.ORANGE], names[Seat.PINK]),
        outcomes=(*(round_.outcome for round_ in state.rounds), *to_come),
        current=shown if playing else None,
        totals=None if playing else (state.total(Seat.ORANGE), state.total(Seat.PINK)),
        series=match.series if any(match.earlier) else None,
    )


def takeback_seat(state: MatchState, held: Seat | None) -> Seat | None:
    """Whose move the viewer's "Take back" undoes. On one device it is the very last move."""
    if held is None:
        return None
    seats = Seat if state.terms.on_one_device else (held,)
    points = {seat: point for seat in seats if (point := takeback_point(state, seat))}
    return max(points, key=points.__getitem__, default=None)
