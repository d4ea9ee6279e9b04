"""What to play next against the computer, besides a rematch: the rival above, or the same practice again."""

from dataclasses import dataclass

from app.engine.rivals import Rival
from app.matches.model.state import Status
from app.matches.model.terms import Opponent
from app.matches.views.viewpoint import Viewpoint
from app.rules import square_name


@dataclass(frozen=True, slots=True, kw_only=True)
class NextMatch:
    path: str
    fields: tuple[tuple[str, object], ...]
    above: Rival | None = None


def next_match_of(view: Viewpoint) -> NextMatch | None:
    state, terms, rival, position = view.state, view.state.terms, view.state.terms.computer, view.shown.position
    if rival is None or view.you is None or state.status is not Status.FINISHED:
        return None
    if position and not terms.allows_rematch:
        moves, waits = position.moves[: state.given], view.shown.seat_at(state.given) is not view.you
        again = {"layout": position.layout, "moves": ",".join(map(square_name, moves)), "rival": rival, "waits": waits}
        return NextMatch(path="/practise", fields=tuple(again.items()))
    if state.winner is view.you and (above := rival.above):
        fields = {"opponent": Opponent.COMPUTER, "rival": above, "rounds": terms.rounds, "setup": terms.setup}
        return NextMatch(path="/", fields=tuple(fields.items()), above=above)
    return None
