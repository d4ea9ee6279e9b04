"""What is on a group's projector at one moment."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import cast

from sqlmodel import Session

from app.core.system import digest
from app.engine.coach.themes import THEMES, Theme
from app.engine.puzzles import Goal, parse_exercise_id
from app.rules import Malformed, Position, Square, phrase, square_name
from app.tablets import projection
from app.training.lessons import LESSONS


class Kind(StrEnum):
    TOURNAMENT = "tournament"
    """Whatever suits the latest tournament: who is here, who sits where, the boards and the top five, or the podium."""
    CODE = "code"
    BOARDS = "boards"
    RULES = "rules"
    LESSON = "lesson"
    PUZZLE = "puzzle"
    COMPUTER = "computer"
    MATCH = "match"


@dataclass(frozen=True, slots=True, kw_only=True)
class Showing:
    kind: Kind = Kind.TOURNAMENT
    topic: str = ""
    """A theme, or a match's id."""
    step: int = 0
    """The slide. Each class puzzle has two: its question and its answer."""
    subject: str = ""
    voting: bool = False
    votes: Mapping[str, Square] = field(default_factory=dict)
    version: int = 0

    @property
    def what(self) -> str:
        return f"{self.kind}:{self.topic}" if self.topic else self.kind.value

    @property
    def theme(self) -> Theme:
        return cast(Theme, self.topic)

    @property
    def tally(self) -> Counter[Square]:
        return Counter(self.votes.values())

    @property
    def question(self) -> tuple[Goal, Position]:
        """What the class votes on."""
        if self.kind is Kind.COMPUTER:
            return Goal.WIN, Position.parse(*self.subject.split(" ", 1))
        return exercise(self.subject)

    def voter(self, who: str) -> str:
        return digest(f"{who} {self.subject}")[:16]


def asked_for(what: str) -> Showing:
    name, _, topic = what.partition(":")
    fits = {Kind.LESSON: topic in LESSONS, Kind.PUZZLE: topic in THEMES, Kind.MATCH: bool(topic)}
    if name not in tuple(Kind) or not fits.get(Kind(name), not topic):
        raise Malformed("invalid_input", phrase("The projector cannot show that."))
    return Showing(kind=Kind(name), topic=topic)


def exercise(exercise_id: str) -> tuple[Goal, Position]:
    parsed = parse_exercise_id(exercise_id)
    assert parsed
    return parsed


def subject_of(position: Position) -> str:
    return " ".join([str(position.layout), *map(square_name, position.moves)])


def read_showing(session: Session, group_id: str, lock: bool = False) -> Showing:
    row = projection.current(session, group_id, lock)
    if row is None:
        return Showing()
    kind, _, topic = row.what.partition(":")
    return Showing(
        kind=Kind(kind),
        topic=topic,
        step=row.step,
        subject=row.subject,
        voting=row.voting,
        votes=json.loads(row.votes),
        version=row.version,
    )
