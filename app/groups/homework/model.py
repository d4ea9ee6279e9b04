"""A piece of homework, with how far each member has got."""

from dataclasses import dataclass
from datetime import date
from typing import Self, cast

from app.engine.coach.themes import Theme
from app.groups.homework.tables import HomeworkRow


@dataclass(frozen=True, slots=True)
class Progress:
    solved: int = 0
    at_once: int = 0
    """How many of those at the first try."""
    tried: int = 0


@dataclass(frozen=True, slots=True)
class Homework:
    id: str
    theme: Theme
    is_lesson: bool
    due: date | None
    exercises: list[str]
    progress: dict[str, Progress]
    """Of the members who have begun it."""

    @classmethod
    def of_row(cls, row: HomeworkRow) -> Self:
        return cls(row.id, cast(Theme, row.lesson or row.theme), row.lesson is not None, row.due, [], {})

    def of(self, player_id: str | None) -> Progress:
        return self.progress.get(player_id or "", Progress())

    def done_by(self, player_id: str | None) -> bool:
        return self.of(player_id).solved == len(self.exercises)

    def late_for(self, player_id: str | None, today: date) -> bool:
        return self.due is not None and self.due < today and not self.done_by(player_id)

    @property
    def finishers(self) -> set[str]:
        return set(filter(self.done_by, self.progress))
