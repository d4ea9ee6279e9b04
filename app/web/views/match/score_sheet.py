"""The score sheet. It is hashable and holds all that its template needs, so its markup is kept."""

from dataclasses import dataclass

from app.matches.model.log import Forfeit
from app.matches.model.seats import Series
from app.matches.model.terms import Terms
from app.rules import Outcome, Seat
from app.web.views.match.viewpoint import Viewpoint


@dataclass(frozen=True, slots=True, kw_only=True)
class ScoreSheet:
    terms: Terms
    names: tuple[str, ...]
    outcomes: tuple[Outcome | None, ...]
    forfeit: Forfeit | None
    """Why the last of them ended, if nobody resigned it."""
    current: int | None
    totals: tuple[int, int]
    series: Series | None


def score_sheet_of(view: Viewpoint) -> ScoreSheet:
    match, state, playing = view.match, view.state, view.state.playing
    to_come = (None,) * (state.terms.rounds - len(state.rounds))
    return ScoreSheet(
        terms=state.terms,
        names=tuple(view.names.values()),
        outcomes=(*(round_.outcome for round_ in state.rounds), *to_come),
        forfeit=None if state.ruling else state.forfeit,
        current=view.index + 1 if playing else None,
        totals=(state.total(Seat.ORANGE), state.total(Seat.PINK)),
        series=match.series if any(match.earlier) else None,
    )
