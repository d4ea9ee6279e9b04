"""What programs get back about a match. These types check the code that builds it, and describe it in OpenAPI."""

from typing import NotRequired

from typing_extensions import TypedDict

from app.matches.api.requests import RivalName
from app.matches.model.log import Forfeit, OfferType
from app.matches.model.state import Ruling, Status
from app.matches.model.terms import Opponent, Origin
from app.rules import Ending, Phase, Seat, Setup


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


class Imported(TypedDict):
    token: str
    match: State


class Seated(Imported):
    seat: Seat
