"""Reading a group's homework, and how far each member has got."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self, cast

from sqlalchemy import case, func, or_
from sqlalchemy import select as core_select
from sqlmodel import Session, col, select

from app.engine.coach.themes import Theme
from app.groups.homework.tables import HomeworkRow, HomeworkStepRow
from app.groups.tables import MemberRow
from app.training.tables import PuzzleTryRow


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
    def of_row(cls, row: HomeworkRow) -> Self:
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
    for row, exercise_id in _steps_in(session, group_id):
        found.setdefault(row.id, Homework.of_row(row)).exercises.append(exercise_id)
    for homework_id, player_id, solved, at_once in _progress_in(session, group_id) if found else ():
        found[homework_id].progress[player_id] = Progress(solved, at_once)
    return found


def _steps_in(session: Session, group_id: str) -> list[Any]:
    """Rows of a `HomeworkRow` and one of its exercises' ids: the latest homework first, and its steps in order."""
    query = select(HomeworkRow, HomeworkStepRow.exercise_id).join(HomeworkStepRow)
    order = (col(HomeworkRow.created_us).desc(), col(HomeworkStepRow.number))
    return list(session.exec(query.where(HomeworkRow.group_id == group_id).order_by(*order)))


def _progress_in(session: Session, group_id: str) -> list[Any]:
    """Rows of `homework_id`, `player_id`, and how many steps they have `solved`, and solved `at_once`."""
    first, later = col(PuzzleTryRow.solved), col(PuzzleTryRow.solved_later)
    keys = (col(HomeworkStepRow.homework_id), col(MemberRow.player_id))
    sums = (
        func.sum(case((or_(first, later.is_(True)), 1), else_=0)).label("solved"),
        func.sum(case((first, 1), else_=0)).label("at_once"),
    )
    query = core_select(*keys, *sums).where(
        col(HomeworkRow.group_id) == group_id,
        col(HomeworkStepRow.homework_id) == HomeworkRow.id,
        col(MemberRow.group_id) == group_id,
        col(PuzzleTryRow.player_id) == MemberRow.player_id,
        col(PuzzleTryRow.puzzle_id) == HomeworkStepRow.exercise_id,
    )
    return list(session.connection().execute(query.group_by(*keys)))


def count(session: Session, group_id: str) -> int:
    return session.exec(select(func.count()).where(HomeworkRow.group_id == group_id)).one()
