"""A wooden tournament's pairings. One whose moves are tapped in has a match in that tournament, which stands for it."""

from collections import defaultdict
from typing import NamedTuple

from sqlmodel import Session, col, select

from app.matches.model.results import Result
from app.matches.tables import MatchRow
from app.tournaments.places import Boards
from app.tournaments.tables import PairingRow, TournamentRow


class Meeting(NamedTuple):
    tournament_id: str
    players: frozenset[str]
    winner: str | None
    decided: bool


def not_tapped_in(session: Session, group_id: str) -> list[Meeting]:
    """Those that were played, or are being played, the latest first."""
    pairings = session.exec(
        select(PairingRow.tournament_id, PairingRow.orange_id, PairingRow.pink_id, PairingRow.result)
        .join(TournamentRow)
        .where(TournamentRow.group_id == group_id, TournamentRow.boards == Boards.WOODEN.value)
        .order_by(col(TournamentRow.created_us), col(PairingRow.stage))
    )
    left = defaultdict[tuple[str, frozenset[str]], list[Meeting]](list)
    for tournament_id, orange, pink, result in pairings:
        if pink and result in (None, Result.ORANGE, Result.PINK, Result.DRAW):
            meeting = _meeting(tournament_id, orange, pink, result)
            left[tournament_id, meeting.players].append(meeting)
    if not left:
        return []
    tapped = select(MatchRow.tournament_id, MatchRow.orange_id, MatchRow.pink_id, MatchRow.winner).where(
        MatchRow.group_id == group_id, col(MatchRow.tournament_id).in_({each for each, _ in left})
    )
    for its_tournament, one, other, winner in session.exec(tapped):
        match = _meeting(its_tournament or "", one or "", other or "", winner or Result.DRAW)
        if theirs := left[match.tournament_id, match.players]:
            theirs.remove(match if match in theirs else theirs[-1])
    return [each for theirs in reversed(left.values()) for each in reversed(theirs)]


def _meeting(tournament_id: str, orange: str, pink: str, result: str | None) -> Meeting:
    winner = orange if result == Result.ORANGE else pink if result == Result.PINK else None
    return Meeting(tournament_id, frozenset((orange, pink)), winner, result is not None)
