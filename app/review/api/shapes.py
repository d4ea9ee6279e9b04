"""History, analysis and statistics, as the API shows them."""

from typing import NotRequired

from typing_extensions import TypedDict

from app.matches.api.shapes import State
from app.rules import Ending, Seat


class ListedState(State):
    seat: Seat


class MatchList(TypedDict):
    matches: list[ListedState]
    next: str | None


class Analysis(TypedDict):
    value: int | None
    moves: dict[str, int]
    line: NotRequired[list[str]]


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
