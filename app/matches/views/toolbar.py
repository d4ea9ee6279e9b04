"""The buttons under the board. Each keeps its place for the whole match, and is dimmed while it can do nothing.

These are hashable and hold all that their templates need, so their markup is kept.
"""

from dataclasses import dataclass

from app.matches.model.takebacks import may_ask, takeback_point
from app.matches.views.viewpoint import Viewpoint
from app.rules import SQUARES, Seat


@dataclass(frozen=True, slots=True, kw_only=True)
class Reopening:
    """What a takeback undoes when it reaches past the round on show."""

    number: int
    winner: str
    points: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Controls:
    """The same in many matches."""

    hint: bool | None
    """`None` in a match that has no hints."""
    advice_at: str | None
    """While laying, the id of the match, since help then has an address of its own."""
    takeback: bool
    undo_seat: Seat | None
    """On one device, whose move it undoes."""
    reopening: Reopening | None
    playing: bool
    number: int
    """Of the round that resigning would end."""
    round_open: bool
    points: int
    sides: tuple[str, ...]
    """On one device, both names, since either player may be the one who resigns."""


@dataclass(frozen=True, slots=True, kw_only=True)
class More:
    match_id: str
    friend: str | None
    """The opponent, if the viewer can help them back into their seat."""


def controls_of(view: Viewpoint) -> Controls | None:
    state, terms = view.state, view.state.terms
    if view.held is None or terms.imported:
        return None
    seat, reopening = _takeback(view)
    position = state.round.position
    return Controls(
        hint=view.acting if terms.allows_solver else None,
        advice_at=view.match.id if view.laying and terms.allows_solver else None,
        takeback=seat is not None,
        undo_seat=seat if view.together else None,
        reopening=reopening,
        playing=state.running,
        number=len(state.rounds),
        round_open=view.current,
        points=position.points if position else len(SQUARES),
        sides=tuple(view.names.values()) if view.together else (),
    )


def more_of(view: Viewpoint, may_help: bool) -> More:
    friend = view.names[view.you.other] if view.you and may_help else None
    return More(match_id=view.match.id, friend=friend)


def _takeback(view: Viewpoint) -> tuple[Seat | None, Reopening | None]:
    """Whose move the viewer's "Take back" undoes. On one device it is the very last move."""
    state = view.state
    seats = (view.you,) if view.you else Seat
    points = [(point, seat) for seat in seats if may_ask(state, seat) and (point := takeback_point(state, seat))]
    if not points:
        return None, None
    point, seat = max(points)
    outcome = state.rounds[point.round].outcome
    if point.round == view.index or outcome is None:
        return seat, None
    return seat, Reopening(number=point.round + 1, winner=view.names[outcome.winner], points=outcome.points)
