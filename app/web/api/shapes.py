"""What programs get back. These types check the code that builds the answers, and describe them in OpenAPI."""

from typing import NotRequired

from typing_extensions import TypedDict

from app.inbox.kinds import Kind
from app.matches.model.log import Forfeit, OfferType
from app.matches.model.state import Ruling, Status
from app.matches.model.terms import Opponent, Origin
from app.rules import Ending, Phase, Seat, Setup
from app.web.api.requests import RivalName


class TimeControl(TypedDict):
    seconds: int
    increment: int


class MatchSettings(TypedDict):
    rounds: int
    setup: Setup
    opponent: Opponent
    level: int | None
    clock: TimeControl | None
    rival: NotRequired[RivalName]
    days_per_move: NotRequired[int]
    invite: NotRequired[str]
    group: NotRequired[str]
    tournament: NotRequired[str]
    takebacks: NotRequired[bool]


class Clocks(TypedDict):
    orange_ms: int
    pink_ms: int
    running: Seat | None


class Offer(TypedDict):
    type: OfferType
    by: Seat


class Sitter(TypedDict):
    name: str
    id: str | None
    bot: NotRequired[bool]


class Players(TypedDict):
    orange: Sitter
    pink: Sitter | None


class Totals(TypedDict):
    orange: int
    pink: int


class Series(Totals):
    draws: int


class Round(TypedDict):
    layout: str | None
    starter: Seat
    moves: list[str]
    winner: Seat | None
    ending: Ending | None
    points: int | None


class State(TypedDict):
    id: str
    url: str
    version: int
    created_at: str
    settings: MatchSettings
    clocks: Clocks | None
    offer: Offer | None
    status: Status
    phase: Phase | None
    to_act: Seat | None
    legal: list[str]
    players: Players
    totals: Totals
    winner: Seat | None
    rounds: list[Round]
    origin: Origin
    resigned: Seat | None
    beginner_help: bool
    risky: list[str]
    hint: str | None
    claimable: bool
    rematch: str | None
    series: Series
    seat_links: list[Seat]
    seats_shared: list[Seat]
    deadline: str | None
    forfeit: Forfeit | None
    ruling: Ruling | None
    paused: bool


class Reaction(TypedDict):
    id: str
    by: Seat
    reaction: str


class Presence(TypedDict):
    orange: bool
    pink: bool
    watching: int
    reaction: Reaction | None


class ListedState(State):
    seat: Seat


class MatchList(TypedDict):
    matches: list[ListedState]
    next: str | None


class Imported(TypedDict):
    token: str
    match: State


class Seated(Imported):
    seat: Seat


class Analysis(TypedDict):
    value: int | None
    moves: dict[str, int]
    line: NotRequired[list[str]]


class Named(TypedDict):
    name: str | None
    bot: NotRequired[bool]


class Me(Named):
    id: str
    face: NotRequired[str]


class Key(TypedDict):
    key: str


class Token(TypedDict):
    token: str


class Device(TypedDict):
    id: str
    label: str
    last_seen: str | None
    current: bool


class Devices(TypedDict):
    devices: list[Device]


class Item(TypedDict):
    kind: Kind
    match: str


class Inbox(TypedDict):
    items: list[Item]


class Known(Me):
    won: int
    lost: int
    drawn: int


class People(TypedDict):
    people: list[Known]
    blocked: list[Me]


class Link(TypedDict):
    code: str
    url: str


class Tally(TypedDict):
    won: int
    lost: int
    drawn: int
    points_for: int
    points_against: int


class Rival(Tally):
    opponent: str
    name: str


class Accuracy(TypedDict):
    match: str
    created_at: str
    percent: float


class Sight(TypedDict):
    turns: float
    low: int
    high: int
    decisions: int


class Statistics(TypedDict):
    matches: Tally
    as_starter: Tally
    as_setter: Tally
    endings: dict[Ending, Tally]
    opponents: list[Rival]
    accuracy: list[Accuracy]
    accuracy_pending: bool
    sight: Sight | None


class Error(TypedDict):
    error: str
    message: str
