"""Who is in a group."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import bindparam, case, exists, func, or_, update
from sqlalchemy import select as core_select
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from app.groups.tables import GroupRow, MemberRow
from app.matches.challenges.tables import BlockRow
from app.matches.queries import matches
from app.matches.tables import MatchRow, SeatRow
from app.players.tables import PlayerRow, TokenRow

_group, _player, _role = col(MemberRow.group_id), col(MemberRow.player_id), col(MemberRow.role)
_LEADERS = select(MemberRow.player_id).where(_player.in_(bindparam("ids", expanding=True)), _role == "leader")
_INSIDE = ("leader", "member")
NAME = func.coalesce(MemberRow.name, PlayerRow.name)
_NAME_OF = (
    select(NAME)
    .select_from(MemberRow)
    .join(PlayerRow)
    .where(_group == bindparam("group_id"), _player == bindparam("player_id"))
)


def find(session: Session, group_id: str, player_id: str) -> MemberRow | None:
    return session.get(MemberRow, (group_id, player_id))


def every(session: Session, group_id: str) -> list[MemberRow]:
    """Former members too."""
    return list(session.exec(select(MemberRow).where(_group == group_id).order_by(col(MemberRow.joined_us))))


def listed(session: Session, group_id: str, most: int) -> list[Any]:
    """Rows of the member's columns, `shown_name`, and some of the player's: leaders first, then the latest here."""
    of_the_player = (col(PlayerRow.bot), col(PlayerRow.face), col(PlayerRow.sight), col(PlayerRow.pupil_of))
    query = core_select(MemberRow, NAME.label("shown_name"), *of_the_player).join(PlayerRow)
    first = (case((_role == "leader", 0), else_=1), col(MemberRow.here_ms).desc())
    return list(
        session.connection().execute(query.where(_group == group_id, _role != "former").order_by(*first).limit(most))
    )


def name_of(session: Session, group_id: str, player_id: str) -> str | None:
    name: str | None = session.exec(_NAME_OF, params={"group_id": group_id, "player_id": player_id}).first()
    return name


def names_inside(session: Session, group_id: str) -> list[str | None]:
    inside = select(NAME).select_from(MemberRow).join(PlayerRow).where(_group == group_id, _role.in_(_INSIDE))
    return list(session.exec(inside))


def count(session: Session, group_id: str, *roles: str) -> int:
    return session.exec(select(func.count()).where(_group == group_id, _role.in_(roles))).one()


def share_a_group(session: Session, one: str, other: str) -> bool:
    """One in which they go by names that are not generated."""
    theirs = aliased(MemberRow)
    both = (col(theirs.group_id) == _group, col(theirs.player_id) == other, col(theirs.role).in_(_INSIDE))
    return session.exec(_with_own_names(one).where(exists().where(*both)).limit(1)).first() is not None


def groups_with_own_names(session: Session, player_id: str) -> Sequence[str]:
    return session.exec(_with_own_names(player_id)).all()


def _with_own_names(player_id: str) -> SelectOfScalar[str]:
    inside = select(MemberRow.group_id).join(GroupRow).where(_player == player_id, _role.in_(_INSIDE))
    return inside.where(~col(GroupRow.anonymous), col(GroupRow.erase_after_ms).is_(None))


def pupils(session: Session, group_id: str, roles: Collection[str] = _INSIDE) -> list[str]:
    return list(session.exec(_pupils(group_id).where(_role.in_(roles))))


def removed_pupils(session: Session, group_id: str, now_ms: int) -> list[Any]:
    """Rows of id, name, number and when they are to be erased, the last removed first."""
    deadline = col(PlayerRow.erase_after_ms)
    query = core_select(_player, NAME, col(MemberRow.number), deadline).select_from(MemberRow).join(PlayerRow)
    theirs = query.where(_group == group_id, col(PlayerRow.pupil_of) == group_id, deadline > now_ms)
    return list(session.connection().execute(theirs.order_by(deadline.desc())))


def _pupils(group_id: str) -> SelectOfScalar[str]:
    theirs = select(MemberRow.player_id).join(PlayerRow).where(_group == group_id, PlayerRow.pupil_of == group_id)
    return theirs.order_by(col(MemberRow.joined_us))


def never_came(session: Session, group_id: str) -> list[str]:
    """The pupils who have never been seen in it or signed in anywhere."""
    made = _pupils(group_id).where(_role.in_(_INSIDE), MemberRow.here_ms == 0)
    signed_in = exists().where(col(TokenRow.player_id) == _player)
    return list(session.exec(made.where(~signed_in)))


def has_a_seat(session: Session, player_id: str) -> bool:
    return session.exec(select(exists().where(col(SeatRow.player_id) == player_id))).one()


def note_here(session: Session, group_id: str, player_ids: Collection[str], now_ms: int, until_ms: int) -> None:
    """Someone who is waiting to play anyone goes on waiting for as long as they are here."""
    seeks = col(MemberRow.seeks_until_ms)
    still = case((seeks.between(now_ms, until_ms), until_ms), else_=seeks)
    session.exec(
        update(MemberRow)
        .where(_group == group_id, _player.in_(player_ids))
        .values(here_ms=now_ms, seeks_until_ms=still)
    )


def seeker(session: Session, group_id: str, player_id: str, now_ms: int) -> str | None:
    """Someone else who will play anyone, unless either has stopped the other's challenges."""
    blocker, blocked = col(BlockRow.player_id), col(BlockRow.other_id)
    stopped = exists().where(
        or_((blocker == player_id) & (blocked == _player), (blocker == _player) & (blocked == player_id))
    )
    seeking = (_group == group_id, _player != player_id, _role.in_(_INSIDE), col(MemberRow.seeks_until_ms) > now_ms)
    return session.exec(select(MemberRow.player_id).where(*seeking, ~stopped).limit(1)).first()


def leaders_among(session: Session, player_ids: Collection[str]) -> list[str]:
    return list(session.connection().scalars(_LEADERS, {"ids": list(player_ids)})) if player_ids else []


def rename_seats(session: Session, player_id: str, old: str | None, name: str | None) -> None:
    """A group's matches take a player's new name, unless the group has its own name for them."""
    own_name = exists().where(_group == MatchRow.group_id, _player == player_id, col(MemberRow.name).is_not(None))
    in_a_group = col(MatchRow.group_id).is_not(None) & ~col(MatchRow.anonymous)
    matches.rename_seats(session, player_id, old, name, in_a_group & ~own_name)
