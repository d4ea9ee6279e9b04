"""A lesson or some exercises that a leader sets for the group, and who has done them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self, cast

from sqlmodel import Session

from app.engine.coach.themes import Theme
from app.groups.homework import queries
from app.groups.homework.tables import HomeworkRow


@dataclass(frozen=True, slots=True)
class Progress:
    solved: int = 0
    at_once: int = 0
    """How many of those at the first try."""


@dataclass(frozen=True, slots=True)
class Homework:
    id: str
    theme: Theme
    is_lesson: bool
    exercises: list[str]
    progress: dict[str, Progress]
    """Of the members who have begun it."""

    @classmethod
    def begun(cls, row: HomeworkRow) -> Self:
        return cls(row.id, cast(Theme, row.lesson or row.theme), row.lesson is not None, [], {})

    def of(self, player_id: str | None) -> Progress:
        return self.progress.get(player_id or "", Progress())

    def done_by(self, player_id: str | None) -> bool:
        return self.of(player_id).solved == len(self.exercises)

    @property
    def finishers(self) -> set[str]:
        return set(filter(self.done_by, self.progress))


def read_homework(session: Session, group_id: str) -> Mapping[str, Homework]:
    """The latest first."""
    found: dict[str, Homework] = {}
    for row, exercise_id in queries.steps_in(session, group_id):
        found.setdefault(row.id, Homework.begun(row)).exercises.append(exercise_id)
    for homework_id, player_id, solved, at_once in queries.progress_in(session, group_id) if found else ():
        found[homework_id].progress[player_id] = Progress(solved, at_once)
    return found
