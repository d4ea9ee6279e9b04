"""Reading a group's homework, and how far each member has got."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import case, func
from sqlalchemy import select as core_select
from sqlmodel import Session, col, select

from app.core.db.tables import insert_if_new
from app.groups.homework.model import Homework, Progress
from app.groups.homework.tables import HomeworkRow, HomeworkStepRow, HomeworkTryRow
from app.groups.tables import MemberRow


def read_homework(session: Session, group_id: str) -> Mapping[str, Homework]:
    """The latest first."""
    found: dict[str, Homework] = {}
    for row, exercise_id in _steps_in(session, group_id):
        found.setdefault(row.id, Homework.of_row(row)).exercises.append(exercise_id)
    for homework_id, player_id, *counts in _progress_in(session, group_id) if found else ():
        found[homework_id].progress[player_id] = Progress(*counts)
    return found


def _steps_in(session: Session, group_id: str) -> list[Any]:
    """Rows of a `HomeworkRow` and one of its exercises' ids: the latest homework first, and its steps in order."""
    query = select(HomeworkRow, HomeworkStepRow.exercise_id).join(HomeworkStepRow)
    order = (col(HomeworkRow.created_us).desc(), col(HomeworkStepRow.number))
    return list(session.exec(query.where(HomeworkRow.group_id == group_id).order_by(*order)))


def _progress_in(session: Session, group_id: str) -> list[Any]:
    """Rows of `homework_id`, `player_id`, and how many steps they have solved, solved at once, and tried."""
    keys = (col(HomeworkTryRow.homework_id), col(HomeworkTryRow.player_id))
    sums = (func.sum(case((col(each), 1), else_=0)) for each in (HomeworkTryRow.solved, HomeworkTryRow.at_once))
    query = core_select(*keys, *sums, func.count()).where(
        col(HomeworkRow.group_id) == group_id,
        col(HomeworkTryRow.homework_id) == HomeworkRow.id,
        col(HomeworkStepRow.homework_id) == HomeworkRow.id,
        col(HomeworkStepRow.exercise_id) == HomeworkTryRow.exercise_id,
    )
    return list(session.connection().execute(query.group_by(*keys)))


def tries_at(session: Session, homework_id: str, player_id: str) -> dict[str, bool]:
    """The exercises that they have tried, with whether each is solved."""
    theirs = (HomeworkTryRow.homework_id == homework_id, HomeworkTryRow.player_id == player_id)
    return dict(session.exec(select(HomeworkTryRow.exercise_id, HomeworkTryRow.solved).where(*theirs)).all())


def note_try(session: Session, player_id: str, exercise_id: str, solved: bool) -> None:
    """In all the player's homework that has the exercise, on whichever page they tried it."""
    with_it = select(HomeworkRow.id).where(
        MemberRow.player_id == player_id,
        HomeworkRow.group_id == MemberRow.group_id,
        HomeworkStepRow.homework_id == HomeworkRow.id,
        HomeworkStepRow.exercise_id == exercise_id,
    )
    kept_meanwhile = with_it.with_for_update(read=True, key_share=True, of=HomeworkRow)
    for homework_id in session.exec(kept_meanwhile).all():
        key = {"homework_id": homework_id, "player_id": player_id, "exercise_id": exercise_id}
        if not insert_if_new(session, HomeworkTryRow, **key, solved=solved, at_once=solved) and solved:
            session.get_one(HomeworkTryRow, key).solved = True


def count(session: Session, group_id: str) -> int:
    return session.exec(select(func.count()).where(HomeworkRow.group_id == group_id)).one()
