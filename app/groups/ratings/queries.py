"""The results that a group's ratings follow from."""

from sqlalchemy import update
from sqlmodel import Session, col, select

from app.groups.ratings.tables import ResultRow


def find(session: Session, match_id: str) -> ResultRow | None:
    return session.get(ResultRow, match_id)


def since(session: Session, group_id: str, number: int) -> list[ResultRow]:
    later = select(ResultRow).where(ResultRow.group_id == group_id, ResultRow.number >= number)
    return list(session.exec(later.order_by(col(ResultRow.number))))


def give_to(session: Session, group_id: str, guest_id: str, keeper_id: str) -> None:
    for side in (col(ResultRow.orange_id), col(ResultRow.pink_id)):
        session.exec(
            update(ResultRow).where(col(ResultRow.group_id) == group_id, side == guest_id).values({side: keeper_id})
        )
