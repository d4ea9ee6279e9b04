"""The results that a group's ratings follow from."""

from sqlalchemy import func, update
from sqlmodel import Session, col, select

from app.storage.tables import ActionRow, GroupRow, MatchRow, PairingRow, ResultRow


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


def group_ids(session: Session) -> list[str]:
    return list(session.exec(select(GroupRow.id)))


def of_ended_matches(session: Session, group_id: str) -> list[tuple[str, str | None, PairingRow | None]]:
    """Each with its winner, and its pairing if it has one."""
    ended = select(MatchRow.id, MatchRow.winner, PairingRow).outerjoin(
        PairingRow, col(PairingRow.match_id) == col(MatchRow.id)
    )
    return list(
        session.exec(ended.where(MatchRow.group_id == group_id, col(MatchRow.status).in_(["finished", "unfinished"])))
    )


def stopped(session: Session, group_id: str) -> set[str]:
    return set(session.exec(select(MatchRow.id).where(MatchRow.group_id == group_id, MatchRow.status == "unfinished")))


def both_moved(session: Session, group_id: str) -> set[str]:
    """The group's matches in which each player has placed or moved a pawn."""
    plays = select(ActionRow.match_id).join(MatchRow).where(MatchRow.group_id == group_id, ActionRow.type == "play")
    return set(session.exec(plays.group_by(ActionRow.match_id).having(func.count(col(ActionRow.seat).distinct()) == 2)))
