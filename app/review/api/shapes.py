"""History, reviews, analysis and statistics, as the API shows them."""

from typing import NotRequired

from typing_extensions import TypedDict

from app.engine.coach.patterns import Pattern
from app.engine.review import Verdict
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


class ReviewedMove(TypedDict):
    square: str
    before: int
    after: int
    better: list[str]
    verdict: Verdict
    pattern: Pattern | None


class Moment(TypedDict):
    round: int
    move: int


class Review(TypedDict):
    rounds: list[list[ReviewedMove] | None]
    moments: list[Moment]


class Laying(TypedDict):
    value: int
    beaten_from: list[str]
    swap: list[str] | None
    value_after: int
