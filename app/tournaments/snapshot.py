"""A tournament at one moment: its entrants, its pairings and what they add up to."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from sqlmodel import Session

from app.core.refusals import NotFound
from app.core.system import is_id, wall_ms
from app.groups.access import no_such_group
from app.groups.queries import groups
from app.groups.snapshot import HERE_MS
from app.matches.model.terms import Opponent, Terms, TimeControl
from app.rules import Seat, Setup, phrase
from app.tournaments import queries
from app.tournaments.pairing.league import LARGEST_COUNTED_FIELD, league_stages_left
from app.tournaments.pairing.results import Format, Pairing, Result
from app.tournaments.pairing.standings import Standing, standings
from app.tournaments.progress import By, Status
from app.tournaments.tables import TournamentRow


@dataclass(frozen=True, slots=True, kw_only=True)
class Entrant:
    id: str
    name: str | None
    withdrawn: By | None
    forgotten: bool
    here: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Paired(Pairing):
    board: int
    match: str | None
    ruled: bool
    ended_ms: int | None

    @property
    def open(self) -> bool:
        return self.pink is not None and self.result is None

    def has(self, player_id: str | None) -> bool:
        return player_id is not None and player_id in (self.orange, self.pink)


@dataclass(frozen=True, kw_only=True, eq=False)
class TournamentSnapshot:
    row: TournamentRow
    entrants: Mapping[str, Entrant]
    """In the order of seeding."""
    pairings: tuple[Paired, ...]

    @property
    def format(self) -> Format:
        return Format(self.row.format)

    @property
    def status(self) -> Status:
        return Status(self.row.status)

    @cached_property
    def present(self) -> list[str]:
        return [each.id for each in self.entrants.values() if not each.withdrawn]

    @cached_property
    def open(self) -> list[Paired]:
        return [each for each in self.pairings if each.open]

    @cached_property
    def standings(self) -> list[Standing]:
        """Someone who withdrew before they were ever paired is not in them."""
        paired = {player for each in self.pairings for player in (each.orange, each.pink)}
        listed = [each.id for each in self.entrants.values() if each.id in paired or not each.withdrawn]
        return standings(self.format, listed, self.pairings)

    @cached_property
    def stages(self) -> list[list[Paired]]:
        stages: list[list[Paired]] = [[] for _ in range(self.row.stage)]
        for each in self.pairings:
            stages[each.stage - 1].append(each)
        return stages

    @cached_property
    def planned_stages(self) -> int | None:
        """As things stand. A Swiss has by default enough for one winner."""
        if self.format is Format.SWISS:
            return self.row.stages or math.ceil(math.log2(max(2, len(self.present))))
        if self.format is Format.LEAGUE and len(self.entrants) <= LARGEST_COUNTED_FIELD:
            return self.row.stage + league_stages_left(self.present, self.pairings)
        return None

    @property
    def between_stages(self) -> bool:
        """Whether it is for a leader to start the next."""
        running_arena = self.format is Format.ARENA and self.status is Status.RUNNING
        return not (self.open or self.row.closing or running_arena or self.status is Status.FINISHED)

    def pairing(self, stage: int, board: int) -> Paired:
        """A bye is no pairing."""
        for each in self.pairings:
            if (each.stage, each.board) == (stage, board) and each.pink:
                return each
        raise NotFound("no_such_pairing", phrase("This tournament has no such pairing."))

    @property
    def terms(self) -> Terms:
        return terms_of(self.row)


def terms_of(row: TournamentRow) -> Terms:
    """Pairing gives orange to whoever is to start."""
    return Terms(
        rounds=row.rounds,
        setup=Setup(row.setup),
        opponent=Opponent.FRIEND,
        starter=Seat.ORANGE,
        clock=TimeControl(row.clock_seconds, row.clock_increment or 0) if row.clock_seconds else None,
        days_per_move=row.days_per_move,
        beginner_help=row.beginner_help,
        takebacks=row.takebacks,
        group=row.group_id,
        tournament=row.id,
    )


def found(session: Session, tournament_id: str) -> TournamentRow:
    row = queries.find(session, tournament_id) if is_id(tournament_id) else None
    if row is None:
        raise no_such_group()
    return row


def locked(session: Session, tournament_id: str) -> TournamentRow:
    """Read again once its group is locked."""
    groups.find(session, found(session, tournament_id).group_id, lock=True)
    row = queries.find(session, tournament_id, again=True)
    if row is None:
        raise no_such_group()
    return row


def read_sheet(session: Session, tournament_id: str) -> TournamentSnapshot:
    row = found(session, tournament_id)
    entrants = {
        each.player_id: Entrant(
            id=each.player_id,
            name=each.name,
            withdrawn=By(each.withdrawn) if each.withdrawn else None,
            forgotten=each.role is None,
            here=wall_ms() - (each.here_ms or 0) < HERE_MS,
        )
        for each in queries.entrants(session, row)
    }
    pairings = tuple(
        Paired(
            stage=each.stage,
            board=each.board,
            orange=each.orange_id,
            pink=each.pink_id,
            match=each.match_id,
            result=Result(each.result) if each.result else None,
            orange_points=each.orange_points,
            pink_points=each.pink_points,
            ruled=each.ruled,
            ended_ms=each.ended_ms,
        )
        for each in queries.pairings(session, row.id)
    )
    return TournamentSnapshot(row=row, entrants=entrants, pairings=pairings)
