"""A group's tablets, who is signed in on them, and its pupils' cards."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import delete, update
from sqlalchemy import select as core_select
from sqlmodel import Session, col, select

from app.core.system import digest, wall_ms
from app.groups.access import Role
from app.groups.hooks import TabletNews
from app.groups.queries.members import NAME
from app.groups.tables import MemberRow
from app.players.tables import PlayerRow, TokenRow
from app.tablets import projection
from app.tablets.tables import CardRow, TabletRow

ASKING_MS = 30 * 60_000
"""How long a device waits to be let in."""


def with_token(session: Session, token: str) -> TabletRow | None:
    return session.exec(select(TabletRow).where(TabletRow.token_hash == digest(token))).first()


def of_group(session: Session, group_id: str) -> list[TabletRow]:
    """By table, and then as they asked. Those that have waited too long are left out."""
    rows = session.exec(select(TabletRow).where(TabletRow.group_id == group_id))
    return sorted(filter(is_current, rows), key=lambda row: (row.table or 0, row.asked_ms))


def is_current(tablet: TabletRow) -> bool:
    return tablet.word is None or wall_ms() - tablet.asked_ms < ASKING_MS


def drop_tired_of_asking(session: Session, group_id: str) -> None:
    tired = (col(TabletRow.word).is_not(None), col(TabletRow.asked_ms) <= wall_ms() - ASKING_MS)
    session.exec(delete(TabletRow).where(col(TabletRow.group_id) == group_id, *tired))


def drop_if_pupils_have_gone(session: Session, group_id: str, archived: bool, _now_ms: int) -> None:
    """As a group is archived. Its devices are then free to ask into next year's class."""
    members = select(MemberRow.player_id).filter_by(group_id=group_id, role=Role.MEMBER.value)
    if archived and session.exec(members).first() is None:
        sign_out(session, [each.id for each in of_group(session, group_id)])
        session.exec(delete(TabletRow).where(col(TabletRow.group_id) == group_id))


def tables(session: Session, group_id: str) -> list[int]:
    return [each.table for each in of_group(session, group_id) if each.table]


def signed_in(session: Session, tablet_id: str) -> list[TokenRow]:
    on_it = select(TokenRow).where(TokenRow.tablet_id == tablet_id, col(TokenRow.expires_ms) > wall_ms())
    return list(session.exec(on_it.order_by(col(TokenRow.player_id))))


def sign_out(session: Session, tablet_ids: Collection[str]) -> Sequence[str]:
    """Returns the ids of those who were signed in."""
    on_them = delete(TokenRow).where(col(TokenRow.tablet_id).in_(tablet_ids))
    return session.connection().scalars(on_them.returning(col(TokenRow.player_id))).all()


def keep_signed_in(session: Session, tablet_id: str, until_ms: int) -> None:
    on_it = (col(TokenRow.tablet_id) == tablet_id, col(TokenRow.expires_ms) > wall_ms())
    session.exec(update(TokenRow).where(*on_it).values(expires_ms=until_ms))


def drop_expired(session: Session, tablet_id: str) -> None:
    session.exec(delete(TokenRow).where(col(TokenRow.tablet_id) == tablet_id, col(TokenRow.expires_ms) <= wall_ms()))


def named(session: Session, group_id: str, player_ids: Collection[str] | None = None) -> list[Any]:
    """Rows of `id`, `name`, `number` and `face`: of those members, or else of all the group's pupils."""
    shown = (col(PlayerRow.id), NAME.label("name"), col(MemberRow.number), col(PlayerRow.face))
    query = core_select(*shown).select_from(MemberRow).join(PlayerRow).where(col(MemberRow.group_id) == group_id)
    if player_ids is None:
        query = query.where(*_pupils_of(group_id), col(MemberRow.role) == Role.MEMBER.value)
    else:
        query = query.where(col(PlayerRow.id).in_(player_ids))
    return list(session.connection().execute(query.order_by(col(MemberRow.joined_us))))


def cards_of(session: Session, group_id: str) -> list[CardRow]:
    return list(session.exec(select(CardRow).join(PlayerRow).where(*_pupils_of(group_id))))


def card_with(session: Session, code: str) -> CardRow | None:
    return session.exec(select(CardRow).where(CardRow.code == code)).first()


def drop_cards(session: Session, player_ids: Collection[str]) -> None:
    session.exec(delete(CardRow).where(col(CardRow.player_id).in_(player_ids)))


def news(session: Session, group_id: str) -> TabletNews:
    tablets = of_group(session, group_id)
    locked = col(CardRow.locked_until_ms) > wall_ms()
    noted = select(CardRow).join(PlayerRow).where(*_pupils_of(group_id), locked | col(CardRow.key_printed))
    cards = session.exec(noted.order_by(col(CardRow.player_id))).all()
    return TabletNews(
        tables=sum(each.table is not None for each in tablets),
        asking=sum(each.word is not None for each in tablets),
        voting=projection.is_voting(session, group_id),
        locked=tuple(each.player_id for each in cards if each.locked_until_ms > wall_ms()),
        old_cards=tuple(each.player_id for each in cards if each.key_printed),
    )


def _pupils_of(group_id: str) -> tuple[Any, ...]:
    return col(PlayerRow.pupil_of) == group_id, col(PlayerRow.erase_after_ms).is_(None)
