"""Groups, and their matches."""

from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, delete, exists, true, update
from sqlalchemy import select as core_select
from sqlmodel import Session, col, select

from app.groups.tables import GroupRow, MemberRow
from app.inbox.tables import InboxRow
from app.matches.tables import ActionRow, MatchRow

_OPEN = col(MatchRow.status).in_(["waiting", "playing"])


def find(session: Session, group_id: str, lock: bool = False) -> GroupRow | None:
    return session.get(
        GroupRow, group_id, with_for_update={"key_share": True} if lock else None, populate_existing=lock
    )


def lock_all(connection: Connection, group_ids: Collection[str]) -> None:
    """In one order for all servers."""
    those = select(GroupRow.id).where(col(GroupRow.id).in_(group_ids)).order_by(GroupRow.id)
    connection.execute(those.with_for_update(key_share=True)).all()


def ever_played_in(session: Session, group_id: str) -> bool:
    return session.exec(select(MatchRow.id).where(MatchRow.group_id == group_id).limit(1)).first() is not None


def with_code(session: Session, code: str) -> GroupRow | None:
    return session.exec(
        select(GroupRow).where(GroupRow.code == code, GroupRow.code_open, ~col(GroupRow.archived))
    ).first()


def public(session: Session) -> GroupRow | None:
    return session.exec(select(GroupRow).where(col(GroupRow.public) == true())).first()


def of_player(session: Session, player_id: str) -> list[tuple[GroupRow, MemberRow]]:
    """In the order of their ids, which is the order to lock them in."""
    joined = select(GroupRow, MemberRow).join(MemberRow).where(MemberRow.player_id == player_id)
    return list(session.exec(joined.order_by(GroupRow.id)))


def due_for_erasing(session: Session, now_ms: int) -> list[str]:
    return list(session.exec(select(GroupRow.id).where(col(GroupRow.erase_after_ms) <= now_ms)))


def remove(session: Session, group_id: str) -> None:
    session.exec(delete(GroupRow).where(col(GroupRow.id) == group_id))


def open_matches(session: Session, group_id: str) -> list[Any]:
    """Rows of the match's columns, `changed_ms`, and `orange_absent` and `pink_absent`: yet to open the board."""

    def absent(owner: Any) -> Any:
        called = (
            col(InboxRow.match_id) == MatchRow.id,
            col(InboxRow.player_id) == owner,
            col(InboxRow.kind) == "pairing",
        )
        return exists().where(*called)

    latest = (col(ActionRow.match_id) == col(MatchRow.id)) & (col(ActionRow.seq) == col(MatchRow.seq))
    query = core_select(
        MatchRow,
        col(ActionRow.at_ms).label("changed_ms"),
        absent(MatchRow.orange_id).label("orange_absent"),
        absent(MatchRow.pink_id).label("pink_absent"),
    ).outerjoin(ActionRow, latest)
    return list(
        session.connection().execute(
            query.where(col(MatchRow.group_id) == group_id, _OPEN).order_by(col(MatchRow.created_us))
        )
    )


def make_anonymous(session: Session, group_id: str, match_id: str | None = None) -> None:
    """One of its matches, or all."""
    query = update(MatchRow).where(col(MatchRow.group_id) == group_id).values(anonymous=True)
    session.exec(query.where(col(MatchRow.id) == match_id) if match_id else query)


def name_seats(session: Session, group_id: str, player_id: str, name: str | None) -> None:
    theirs = update(MatchRow).where(col(MatchRow.group_id) == group_id)
    session.exec(theirs.where(col(MatchRow.orange_id) == player_id).values(orange_name=name))
    session.exec(
        theirs.where((col(MatchRow.pink_id) == player_id) | (col(MatchRow.invited_id) == player_id)).values(
            pink_name=name
        )
    )


def leaders(session: Session, group_id: str) -> list[str]:
    leading = select(MemberRow.player_id).where(MemberRow.group_id == group_id, MemberRow.role == "leader")
    return list(session.exec(leading))
