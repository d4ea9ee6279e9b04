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
from app.groups.ratings.ledger import result_of_match
from app.groups.snapshot import HERE_MS
from app.matches.model.results import Result
from app.matches.model.terms import Opponent, Terms, TimeControl
from app.rules import Seat, Setup, phrase
from app.tournaments import queries
from app.tournaments.pairing.league import LARGEST_COUNTED_FIELD, league_stages_left
from app.tournaments.pairing.results import Format, Pairing
from app.tournaments.pairing.standings import Standing, league_standings, standings
from app.tournaments.places import Boards
from app.tournaments.progress import By, Status, is_walkover, result_of
from app.tournaments.tables import TournamentRow


@dataclass(frozen=True, slots=True, kw_only=True)
class Entrant:
    id: str
    name: str | None
    number: int
    withdrawn: By | None
    forgotten: bool
    here: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Paired(Pairing):
    board: int
    table: int | None
    match: str | None
    ruled: bool
    ended_ms: int | None
    blocked: bool
    """By the operator, so that nobody can open its match."""
    running: bool
    """Whether it has a match in which someone is to act."""
    match_result: Result | None

    @property
    def match_disagrees(self) -> bool:
        """Its match has another result if it was corrected while the match was blocked, or before release 1.4."""
        return not self.blocked and None not in (self.result, self.match_result) and self.result != self.match_result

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
    paused: bool
    """Whether its group is archived."""

    @property
    def format(self) -> Format:
        return Format(self.row.format)

    @property
    def status(self) -> Status:
        return Status(self.row.status)

    @property
    def wooden(self) -> bool:
        return self.row.boards == Boards.WOODEN

    @property
    def at_tables(self) -> bool:
        """Whether pairs are sent to tables, where nobody signs in."""
        return self.row.boards != Boards.OWN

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
        if self.format is not Format.LEAGUE:
            return standings(self.format, listed, self.pairings)
        gone = [each for each in listed if self.entrants[each].withdrawn]
        return league_standings(listed, self.pairings, gone, cut_short=self.row.closing is not None)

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
        return self.goes_on and not (self.open or running_arena)

    @property
    def goes_on(self) -> bool:
        return not (self.paused or self.row.closing or self.status is Status.FINISHED)

    @property
    def takes_entries(self) -> bool:
        """Whether someone who came in now would still be paired."""
        return self.goes_on and self.row.stage != self.row.stages

    @property
    def away(self) -> list[str]:
        """Entrants who are not here, where that would keep an opponent waiting."""
        waited_for = self.goes_on and not (self.row.days_per_move or self.at_tables)
        return [each for each in self.present if waited_for and not self.entrants[each].here]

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


def read_tournament(session: Session, tournament_id: str) -> TournamentSnapshot:
    row = found(session, tournament_id)
    entrants = {
        each.player_id: Entrant(
            id=each.player_id,
            name=each.name,
            number=each.number or 0,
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
            table=each.table,
            orange=each.orange_id,
            pink=each.pink_id,
            match=each.match_id,
            result=result_of(each.result),
            walkover=is_walkover(each.result),
            orange_points=each.orange_points,
            pink_points=each.pink_points,
            ruled=each.ruled,
            ended_ms=each.ended_ms,
            blocked=bool(each.blocked),
            running=each.to_act is not None,
            match_result=result_of_match(each.status, each.winner),
        )
        for each in queries.pairings(session, row.id)
    )
    group = groups.find(session, row.group_id)
    return TournamentSnapshot(
        row=row, entrants=entrants, pairings=pairings, paused=group is not None and group.archived
    )
