"""What programs send and get about groups and tournaments."""

from typing import Literal, NotRequired

from pydantic import Field, StrictBool, StrictInt
from typing_extensions import TypedDict

from app.groups.access import MOST_LEADERS, MOST_MEMBERS, Role
from app.groups.class_lists import Why
from app.groups.tournaments.model.results import Format, Result
from app.groups.tournaments.plans import MINUTES, STAGES, Plan
from app.groups.tournaments.progress import Status
from app.matches.model.terms import DAYS_PER_MOVE, TimeControl
from app.rules import MAX_ROUNDS, Setup
from app.web.api import shapes
from app.web.api.requests import Body, ClockBody, Name


class NewGroupBody(Body):
    name: str
    leader_name: Name = None


class JoinBody(Body):
    code: str
    name: Name = None


class GroupBody(Body):
    name: str | None = None
    code_open: StrictBool | None = None
    approval: StrictBool | None = None
    hide_ratings: StrictBool | None = None
    takebacks: StrictBool | None = None
    beginner_help: StrictBool | None = None
    archived: StrictBool | None = None


class MemberBody(Body):
    name: Name = None
    role: Literal["leader", "member"] | None = Field(default=None, description="`member` also approves a joiner.")


class PlayerBody(Body):
    player: str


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


class ResultBody(Body):
    result: Result


class EndBody(Body):
    by_points: StrictBool = False


class Member(TypedDict):
    id: str
    name: str
    label: str
    role: Role
    rating: int | None
    provisional: bool | None
    here: bool
    won: NotRequired[int]
    drawn: NotRequired[int]
    lost: NotRequired[int]
    made: NotRequired[bool]
    sight: NotRequired[shapes.Sight | None]


class Named(TypedDict):
    id: str
    name: str


class ListedTournament(Named):
    status: Status


class ListedGroup(Named):
    role: Role | None
    public: bool
    archived: bool


class Groups(TypedDict):
    groups: list[ListedGroup]


class Group(ListedGroup):
    members: list[Member]
    tournaments: list[ListedTournament]
    matches: list[str]
    code: NotRequired[str]
    waiting: NotRequired[list[Named]]
    settings: NotRequired[dict[str, bool]]


class InGroup(TypedDict):
    token: str
    group: Group


class Pupil(Named):
    label: str
    key: str


class LeftOut(TypedDict):
    text: str
    why: Why


class Pupils(TypedDict):
    members: list[Pupil]
    left_out: list[LeftOut]


class Found(TypedDict):
    token: str
    match: shapes.State | None


class Pairing(TypedDict):
    orange: str
    pink: str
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
    status: Status
    stages: list[Stage]
    standings: list[Standing]
    repeats_ahead: bool
    paused: bool
    away: list[str]
    lobby_matches: list[str]
