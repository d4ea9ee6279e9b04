"""What a group's leaders have set, and how far each member has got."""

from typing import Any

from sqlalchemy import case, func, or_
from sqlalchemy import select as core_select
from sqlmodel import Session, col, select

from app.groups.homework.tables import HomeworkRow, HomeworkStepRow
from app.groups.tables import MemberRow
from app.training.tables import PuzzleTryRow


def steps_in(session: Session, group_id: str) -> list[Any]:
    """Rows of a `HomeworkRow` and one of its exercises' ids: the latest homework first, and its steps in order."""
    query = select(HomeworkRow, HomeworkStepRow.exercise_id).join(HomeworkStepRow)
    order = (col(HomeworkRow.created_us).desc(), col(HomeworkStepRow.number))
    return list(session.exec(query.where(HomeworkRow.group_id == group_id).order_by(*order)))


def progress_in(session: Session, group_id: str) -> list[Any]:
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
