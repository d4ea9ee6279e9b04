"""How a tournament's stored state moves on. These run with its group's row locked."""

from collections.abc import Sequence
from enum import StrEnum

from sqlmodel import Session

from app.core.system import wall_ms
from app.players.player import is_player_id
from app.tournaments import queries
from app.tournaments.pairing.results import Format, Result
from app.tournaments.tables import PairingRow, TournamentRow

ORPHAN_MS = 3000
"""By now, the server that made a change would have done the work that follows from it."""


class Status(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    FINISHED = "finished"


class By(StrEnum):
    SELF = "self"
    LEADER = "leader"
    ABSENCE = "absence"
    """A leader found that they were not there. They can come back by themselves."""


class Closing(StrEnum):
    """What becomes of the matches under way, once nobody else is to be paired."""

    PLAY_ON = "play_on"
    """An arena's time is up. Those that have begun are played out."""
    VOID = "void"
    POINTS = "points"
    """Whoever is ahead wins."""


def changed(session: Session, tournament: TournamentRow) -> None:
    """Finish it if it is over, and otherwise have the director look at it."""
    tournament.seq += 1
    if _over(session, tournament):
        tournament.status, tournament.due_ms = Status.FINISHED.value, None
    elif tournament.due_ms is None:
        tournament.due_ms = wall_ms() + ORPHAN_MS


def decide(session: Session, pairing: PairingRow, result: Result) -> None:
    pairing.result, pairing.ended_ms = result.value, pairing.ended_ms or wall_ms()
    tournament = queries.find(session, pairing.tournament_id)
    assert tournament
    changed(session, tournament)


def withdraw(session: Session, tournament: TournamentRow, player_id: str, by: By) -> None:
    """Their results stand."""
    entrant = queries.entrant(session, tournament.id, player_id)
    if entrant and (not entrant.withdrawn or by is By.LEADER):
        entrant.withdrawn = by.value
        changed(session, tournament)


def reopen_league(session: Session, tournament: TournamentRow, player_ids: Sequence[str]) -> None:
    """One that ran out of pairings only because these had left goes on when they come back."""
    ran_out = tournament.format == Format.LEAGUE and tournament.status == Status.FINISHED and not tournament.closing
    if ran_out and all(
        (entrant := queries.entrant(session, tournament.id, each)) and entrant.withdrawn
        for each in filter(is_player_id, player_ids)
    ):
        tournament.status = Status.RUNNING.value


def close(session: Session, tournament: TournamentRow, closing: Closing) -> None:
    if tournament.status != Status.FINISHED and tournament.closing in (None, Closing.PLAY_ON):
        tournament.closing = closing.value
        changed(session, tournament)


def close_all(session: Session, group_id: str) -> None:
    for tournament in queries.unfinished(session, group_id):
        close(session, tournament, Closing.VOID)


def _over(session: Session, tournament: TournamentRow) -> bool:
    if tournament.status == Status.FINISHED:
        return True
    if queries.any_open(session, tournament.id):
        return False
    if tournament.closing:
        return True
    if tournament.format == Format.LEAGUE:
        return tournament.stage > 0 and queries.all_have_met(session, tournament.id)
    return tournament.stage == tournament.stages
