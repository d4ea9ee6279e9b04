"""How a tournament's stored state moves on. These run with its group's row locked."""

from collections.abc import Sequence
from enum import StrEnum

from sqlmodel import Session

from app.core.system import wall_ms
from app.matches.model.results import Result
from app.players.player import is_player_id
from app.tournaments import places, queries
from app.tournaments.pairing.results import Format
from app.tournaments.tables import PairingRow, TournamentRow

TAKE_OVER_MS = 3000
"""If the server that made a change has not done the work that follows by now, any other may."""
_WALKOVER = ":walkover"
"""It follows the stored result of a pairing that a player left."""


class Status(StrEnum):
    WAITING = "waiting"
    RUNNING = "running"
    FINISHED = "finished"


class By(StrEnum):
    SELF = "self"
    LEADER = "leader"


class Closing(StrEnum):
    """What becomes of the matches under way, once nobody else is to be paired."""

    VOID = "void"
    POINTS = "points"
    """Whoever is ahead wins."""


def changed(session: Session, tournament: TournamentRow) -> None:
    """Give out the free tables. Then finish it if it is over, and otherwise have the director look at it."""
    tournament.seq += 1
    if tournament.boards == places.Boards.TABLES:
        places.seat_at_tablets(session, tournament.group_id)
    elif tournament.boards == places.Boards.WOODEN:
        places.seat_at_wooden_boards(session, tournament.group_id)
    if tournament.status == Status.FINISHED:
        return
    if _over(session, tournament):
        tournament.status, tournament.due_ms = Status.FINISHED.value, None
    elif tournament.due_ms is None:
        tournament.due_ms = wall_ms() + TAKE_OVER_MS


def result_of(stored: str | None) -> Result | None:
    return Result(stored.removesuffix(_WALKOVER)) if stored else None


def is_walkover(stored: str | None) -> bool:
    return stored is not None and stored.endswith(_WALKOVER)


def points_to_fit(points: tuple[int, int], result: Result) -> tuple[int, int]:
    """Points break ties, so those of a corrected match must not say the opposite of its result."""
    fewer, more = sorted(points)
    return {Result.ORANGE: (more, fewer), Result.PINK: (fewer, more), Result.DRAW: (fewer, fewer)}.get(result, points)


def decide(session: Session, pairing: PairingRow, result: Result, *, walkover: bool = False) -> None:
    pairing.result, pairing.ended_ms = result.value + _WALKOVER * walkover, pairing.ended_ms or wall_ms()
    tournament = queries.find(session, pairing.tournament_id)
    assert tournament
    changed(session, tournament)


def withdraw(session: Session, tournament: TournamentRow, player_id: str, by: By) -> None:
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
    if tournament.status != Status.FINISHED and not tournament.closing:
        tournament.closing = closing.value
        changed(session, tournament)


def close_all(session: Session, group_id: str) -> None:
    for tournament in queries.unfinished(session, group_id):
        close(session, tournament, Closing.VOID)


def _over(session: Session, tournament: TournamentRow) -> bool:
    if queries.any_open(session, tournament.id):
        return False
    if tournament.closing:
        return True
    if tournament.format == Format.LEAGUE:
        return tournament.stage > 0 and queries.all_have_met(session, tournament.id)
    return tournament.stage == tournament.stages
