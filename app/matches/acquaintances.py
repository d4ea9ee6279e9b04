"""Keeping who has played whom, and their score, in the commits that change it."""

from sqlmodel import Session

from app.matches.model.state import MatchState, Status
from app.matches.writer import Pending
from app.rules import Seat
from app.storage.queries import acquaintances, matches


def keep_acquaintances(change: Pending) -> None:
    before, after = change.match.state, change.state
    begins = after.joined and (change.new or not before.joined)
    if (begins or before.result != after.result) and all(change.match.owners.values()):
        change.also(_write, change, begins)


def _write(session: Session, change: Pending, begins: bool) -> None:
    """The owners are read again, since one may just have been merged into another player."""
    match = change.match
    orange, pink = matches.owners_if_known(session, match.id) or (None, None)
    if orange is None or pink is None:
        return
    if begins:
        acquaintances.meet(session, orange, pink, match.id, match.created_us)
    gained = [now - then for now, then in zip(_result(change.state), _result(match.state), strict=True)]
    if any(gained):
        acquaintances.add_result(session, orange, pink, *gained)


def _result(state: MatchState) -> tuple[bool, bool, bool]:
    over = state.status is Status.FINISHED
    return state.winner is Seat.ORANGE, state.winner is Seat.PINK, over and state.winner is None
