"""What programs send and get about tournaments."""

from pydantic import Field, StrictBool, StrictInt
from typing_extensions import TypedDict

from app.groups.access import MOST_LEADERS, MOST_MEMBERS
from app.groups.api.shapes import Named
from app.matches.api.requests import ClockBody
from app.matches.model.results import Result
from app.matches.model.terms import DAYS_PER_MOVE, TimeControl
from app.rules import MAX_ROUNDS, Setup
from app.tournaments.pairing.results import Format
from app.tournaments.places import Boards
from app.tournaments.plans import MINUTES, STAGES, Plan
from app.tournaments.progress import Status
from app.web.json_api import Body

MOST_POINTS = 999


class TermsBody(Body):
    rounds: StrictInt | None = Field(default=None, ge=1, le=MAX_ROUNDS)
    setup: Setup | None = None
    clock: ClockBody | None = None
    days_per_move: StrictInt | None = Field(default=None, ge=DAYS_PER_MOVE[0], le=DAYS_PER_MOVE[-1])
    takebacks: StrictBool | None = None
    beginner_help: StrictBool | None = None


class TournamentBody(Body):
    name: str
    format: Format
    players: list[str] = Field(max_length=MOST_MEMBERS + MOST_LEADERS)
    boards: Boards = Boards.OWN
    settings: TermsBody | None = None
    stages: StrictInt | None = Field(default=None, ge=STAGES[0], le=STAGES[-1])
    minutes: StrictInt | None = Field(default=None, ge=MINUTES[0], le=MINUTES[-1])
    automatic: StrictBool = False

    def plan(self) -> Plan:
        terms = self.settings or TermsBody()
        clock = TimeControl(terms.clock.seconds, terms.clock.increment) if terms.clock else None
        return Plan(
            **self.model_dump(exclude={"players", "settings"}), **terms.model_dump(exclude={"clock"}), clock=clock
        )


class RenameBody(Body):
    name: str


class StageBody(Body):
    without: list[str] = Field(default=[], max_length=MOST_MEMBERS + MOST_LEADERS, description="They miss this stage.")
    end_matches: list[str] = Field(default=[], max_length=MOST_MEMBERS, description="From `lobby_matches`.")


class PointsBody(Body):
    orange: StrictInt = Field(ge=0, le=MOST_POINTS)
    pink: StrictInt = Field(ge=0, le=MOST_POINTS)


class ResultBody(Body):
    result: Result
    points: PointsBody | None = Field(default=None, description="Only on wooden boards.")


class EndBody(Body):
    by_points: StrictBool = False


class Pairing(TypedDict):
    orange: str
    pink: str
    table: int | None
    match: str | None
    result: Result | None
    ruled: bool
    walkover: bool


class Stage(TypedDict):
    pairings: list[Pairing]
    bye: str | None


class Standing(TypedDict):
    player: str
    name: str
    label: str
    score: int
    points_for: int
    points_against: int
    place: int
    withdrawn: bool
    counted: bool


class Tournament(Named):
    group: str
    format: Format
    boards: str
    status: Status
    stages: list[Stage]
    standings: list[Standing]
    repeats_ahead: bool
    paused: bool
    away: list[str]
    lobby_matches: list[str]
