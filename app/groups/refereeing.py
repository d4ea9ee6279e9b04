"""What a group does in the commits of its matches: it admits and names their players, and counts how they end."""

from dataclasses import replace
from functools import partial

from sqlmodel import Session

from app.core.refusals import Conflict
from app.groups import hooks
from app.groups.access import INSIDE, Role
from app.groups.presence import GroupPresence
from app.groups.queries import groups, members, pupil_names
from app.groups.ratings import ledger
from app.groups.ratings import queries as rating_queries
from app.matches.model.results import Result
from app.matches.model.seats import SeatedMatch
from app.matches.model.state import MatchState
from app.matches.queries import matches
from app.matches.seating import name_seat
from app.matches.writer import MatchWriter, Pending
from app.rules import Seat, phrase


class Referee:
    def __init__(self, presence: GroupPresence) -> None:
        self._presence = presence

    def follow(self, writer: MatchWriter) -> None:
        """Before any other follower, since those must find the seats under the group's names."""
        writer.before_commit(_add_writes)
        writer.after_commit(self._committed)

    def _committed(self, change: Pending, match: SeatedMatch) -> None:
        if group_id := match.terms.group:
            began_or_ended = change.new or _news(change.match.state) != _news(match.state)
            self._presence.tell(group_id, only_a_move=not began_or_ended)


def _news(state: MatchState) -> object:
    return state.status, state.result, state.paused


def _add_writes(change: Pending) -> None:
    group_id, before, after = change.match.terms.group, change.match.state, change.state
    seats_taken = change.new or after.joined != before.joined
    if group_id is None:
        if seats_taken:
            change.also(_hide_pupils_names, change)
        return
    if seats_taken:
        players = (change.match.owners[Seat.ORANGE] or "", change.match.owners[Seat.PINK] or change.match.invited or "")
        change.locks_group = group_id
        change.also(_admit, group_id, change.match.id, players, after.joined, after.terms.tournament is not None)
        for seat, player_id in zip(Seat, players, strict=True):
            name_seat(change, seat, partial(members.name_of, group_id=group_id, player_id=player_id))
    if before.joined and not after.open and after.version != before.version:
        change.locks_group = group_id
        change.also(_count, group_id, change.match.id, after)


def _hide_pupils_names(session: Session, change: Pending) -> None:
    if hidden := pupil_names.hide_in(session, matches.row_of(session, change.match.id)):
        change.match = replace(change.match, names={**change.match.names, **hidden})


def _admit(
    session: Session, group_id: str, match_id: str, players: tuple[str, str], begins: bool, paired: bool
) -> None:
    """A pairing gets its match even if a player has just left, so that it ends alike whenever they did."""
    group = groups.find(session, group_id, lock=True)
    both = [
        member for each in players if (member := members.find(session, group_id, each)) and Role(member.role) in INSIDE
    ]
    if group is None or group.archived or (len(both) < len(players) and not paired):
        raise Conflict("not_a_member", phrase("A match in a group needs both players to be in it still."))
    if group.anonymous:
        groups.make_anonymous(session, group_id, match_id)
    for member in both if begins else ():
        member.seeks_until_ms = 0


def _count(session: Session, group_id: str, match_id: str, state: MatchState) -> None:
    """As it ends, and again whenever its result is corrected."""
    group, match, result = groups.find(session, group_id, lock=True), matches.find(session, match_id), state.result
    if group is None or match is None or match.orange_id is None or match.pink_id is None or result is None:
        return
    hooks.match_ended(session, match_id, state)
    rated = result if state.both_moved else Result.VOID
    if rating_queries.find(session, match_id):
        ledger.correct(session, match_id, rated)
    else:
        ledger.add(session, group, match_id, match.orange_id, match.pink_id, rated)
