"""What a leader asks for in a new tournament. Whatever is `None` gets a default."""

from dataclasses import dataclass

from app.core.system import CHANCE, wall_us
from app.groups.lobby import ROUNDS, SETUP
from app.groups.tables import GroupRow
from app.matches.model.terms import MatchOptions, TimeControl
from app.rules import Malformed, Match, Setup, phrase
from app.rules.names import clean_title
from app.tournaments.pairing.results import Format
from app.tournaments.places import Boards
from app.tournaments.tables import TournamentRow

STAGES = range(1, 21)
MINUTES = range(1, 30 * 24 * 60 + 1)
DEFAULT_MINUTES = 30


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    name: str
    format: Format
    boards: Boards = Boards.OWN
    stages: int | None = None
    minutes: int | None = None
    automatic: bool = False
    rounds: int | None = None
    setup: Setup | None = None
    clock: TimeControl | None = None
    days_per_move: int | None = None
    takebacks: bool | None = None
    beginner_help: bool | None = None

    def row(self, tournament_id: str, group: GroupRow) -> TournamentRow:
        """Raises now whatever would stop its matches from being made."""
        if (self.stages and self.format is not Format.SWISS) or (self.minutes and self.format is not Format.ARENA):
            raise Malformed("invalid_input", phrase("Only a Swiss has “stages”, and only an arena has “minutes”."))
        rounds = self.rounds or ROUNDS
        setup = self.setup or (Setup.RANDOM if rounds % 2 else SETUP)
        Match.start(rounds, setup)
        MatchOptions(clock=self.clock, days_per_move=self.days_per_move).terms(CHANCE)
        return TournamentRow(
            id=tournament_id,
            group_id=group.id,
            created_us=wall_us(),
            name=clean_title(self.name),
            format=self.format.value,
            stages=self.stages,
            minutes=(self.minutes or DEFAULT_MINUTES) if self.format is Format.ARENA else None,
            automatic=self.automatic,
            here_only=self.format is Format.ARENA and self.boards is Boards.OWN and not self.days_per_move,
            boards=self.boards.value,
            rounds=rounds,
            setup=setup.value,
            clock_seconds=self.clock.seconds if self.clock else None,
            clock_increment=self.clock.increment if self.clock else None,
            days_per_move=self.days_per_move,
            takebacks=group.takebacks if self.takebacks is None else self.takebacks,
            beginner_help=group.beginner_help if self.beginner_help is None else self.beginner_help,
        )
