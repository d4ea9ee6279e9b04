"""What programs send and get about groups."""

from typing import Literal, NotRequired

from pydantic import Field, StrictBool
from typing_extensions import TypedDict

from app.groups.access import MOST_MEMBERS, Role
from app.groups.class_lists import Why
from app.groups.hooks import TournamentStatus
from app.groups.tables import Kind
from app.matches.api import shapes as match_shapes
from app.review.api import shapes as review_shapes
from app.web.json_api import Body, Name


class NewGroupBody(Body):
    name: str
    leader_name: Name = None
    kind: Kind = Field(default=Kind.CLUB, description="A newcomer who joins a `class` by its code is a pupil.")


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


class TransferBody(Body):
    to: str
    players: list[str] = Field(max_length=MOST_MEMBERS)


class Member(TypedDict):
    id: str
    name: str
    label: str
    role: Role
    rating: int | None
    provisional: bool | None
    here: bool
    pupil: NotRequired[bool]
    won: NotRequired[int]
    drawn: NotRequired[int]
    lost: NotRequired[int]
    made: NotRequired[bool]
    sight: NotRequired[review_shapes.Sight | None]


class Named(TypedDict):
    id: str
    name: str


class ListedTournament(Named):
    status: TournamentStatus


class ListedGroup(Named):
    kind: Kind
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
    match: match_shapes.State | None
