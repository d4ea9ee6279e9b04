"""What a group does in the commits of its matches: it admits and names their players, and counts how they end."""

from functools import partial

from sqlmodel import Session

from app.core.refusals import Conflict
from app.groups.access import INSIDE, Role
from app.groups.presence import GroupPresence
from app.groups.queries import groups, members
from app.groups.ratings import ledger
from app.matches.model.seats import SeatedMatch
from app.matches.model.state import MatchState, Status
from app.matches.queries import matches
from app.matches.seating import name_seat
from app.matches.writer import MatchWriter, Pending
from app.rules import Seat, phrase
from app.tournaments import progress
from app.tournaments import queries as tournament_queries
from app.tournaments.pairing.results import Result


class Referee:
    def __init__(self, rooms: GroupPresence) -> None:
        self._rooms = rooms

    def follow(self, writer: MatchWriter) -> None:
        """Before any other follower, since those must find the seats under the group's names."""
        writer.before_commit(_add_writes)
        writer.after_commit(self._committed)

    def _committed(self, change: Pending, match: SeatedMatch) -> None:
        if group_id := match.terms.group:
            began_or_ended = change.new or change.match.state.status is not match.state.status
            self._rooms.tell(group_id, only_a_move=not began_or_ended)


def _add_writes(change: Pending) -> None:
    group_id, before, after = change.match.terms.group, change.match.state, change.state
    if group_id is None:
        return
    if change.new or after.joined != before.joined:
        players = (change.match.owners[Seat.ORANGE] or "", change.match.owners[Seat.PINK] or change.match.invited or "")
        change.locks_group = group_id
        change.also(_admit, group_id, change.match.id, players, begins=after.joined)
        for seat, player_id in zip(Seat, players, strict=True):
            name_seat(change, seat, partial(members.name_of, group_id=group_id, player_id=player_id))
    if before.playing and not after.open:
        change.locks_group = group_id
        change.also(_count, group_id, change.match.id, after)


def _admit(session: Session, group_id: str, match_id: str, players: tuple[str, str], begins: bool) -> None:
    group = groups.find(session, group_id, lock=True)
    both = [
        member for each in players if (member := members.find(session, group_id, each)) and Role(member.role) in INSIDE
    ]
    if group is None or group.archived or len(both) < len(players):
        raise Conflict("not_a_member", phrase("A match in a group needs both players to be in it still."))
    if group.anonymous:
        groups.make_anonymous(session, group_id, match_id)
    for member in both if begins else ():
        member.seeks_until_ms = 0


def _count(session: Session, group_id: str, match_id: str, state: MatchState) -> None:
    """A pairing that was ruled on in this very commit has its result already."""
    group, match = groups.find(session, group_id, lock=True), matches.find(session, match_id)
    if group is None or match is None or match.orange_id is None or match.pink_id is None:
        return
    result = Result(state.winner or Result.DRAW) if state.status is Status.FINISHED else Result.VOID
    if pairing := tournament_queries.pairing_of(session, match_id):
        result = Result(pairing.result or result)
        pairing.orange_points, pairing.pink_points = map(state.total, Seat)
        progress.decide(session, pairing, result)
    ledger.add(session, group, match_id, match.orange_id, match.pink_id, result)
