"""What tournaments do when something happens in their group. `feature.py` adds these to the group's hooks."""

from typing import cast

from sqlmodel import Session

from app.core.system import wall_ms
from app.groups.hooks import ListedTournament, TournamentStatus
from app.matches.model.log import Forfeit
from app.matches.model.results import Result
from app.matches.model.state import MatchState, Ruling
from app.rules import Seat
from app.tournaments import progress, queries
from app.tournaments.progress import By

_MOST_LISTED = 30


def listed(session: Session, group_id: str) -> list[ListedTournament]:
    return [
        ListedTournament(id=row.id, name=row.name, format=row.format, status=cast(TournamentStatus, row.status))
        for row in queries.latest(session, group_id, _MOST_LISTED)
    ]


def withdraw_from_all(session: Session, group_id: str, player_id: str, by_leader: bool) -> None:
    for tournament in queries.unfinished(session, group_id):
        progress.withdraw(session, tournament, player_id, By.LEADER if by_leader else By.SELF)


def pause_all(session: Session, group_id: str, paused: bool, now_ms: int) -> None:
    """As the group is archived or brought back. In between, an arena's `ends_ms` holds the time that it has left."""
    for tournament in queries.unfinished(session, group_id):
        if tournament.ends_ms is not None:
            tournament.ends_ms += -now_ms if paused else now_ms
        tournament.seq, tournament.due_ms = tournament.seq + 1, wall_ms()


def count_match(session: Session, match_id: str, state: MatchState) -> None:
    """Unless both players moved, nobody scored the points, so they break no ties."""
    pairing, result = queries.pairing_of(session, match_id), state.result
    if pairing is None or result is None:
        return
    points = (state.total(Seat.ORANGE), state.total(Seat.PINK)) if state.both_moved else (0, 0)
    overturned = state.ruling is Ruling.CORRECTED and (state.winner is None or state.winner != state.progress.winner)
    pairing.orange_points, pairing.pink_points = progress.points_to_fit(points, result) if overturned else points
    resigned_unplayed = state.resigned is not None and not (state.both_moved or state.ruling or state.forfeit)
    walkover = resigned_unplayed or state.ruling is Ruling.WALKOVER
    pairing.ruled = walkover or state.ruling is not None or state.forfeit is Forfeit.LEADER
    pairing.rated_as = match_id if state.both_moved else None
    progress.decide(session, pairing, result, walkover=walkover)


def results_in(session: Session, group_id: str) -> dict[str, tuple[Result | None, bool]]:
    pairings = queries.pairings_in_group(session, group_id)
    return {each.match_id: (progress.result_of(each.result), each.ruled) for each in pairings if each.match_id}
