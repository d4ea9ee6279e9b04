"""Pushes that are owed. A server claims one by moving its time on, so one that dies loses nothing."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, bindparam, delete, update
from sqlalchemy import select as core_select
from sqlmodel import Session, col, select

from app.storage.queries.inserting import insert_or_replace
from app.storage.tables import OutboxRow, SubscriptionRow, TokenRow, table_of

_SUBSCRIPTION, _TOKEN = table_of(SubscriptionRow), table_of(TokenRow)
_SUBSCRIBED = (
    core_select(_SUBSCRIPTION.c.token_hash)
    .join(_TOKEN, _TOKEN.c.hash == _SUBSCRIPTION.c.token_hash)
    .where(_TOKEN.c.player_id == bindparam("player_id"))
)


@dataclass(frozen=True, slots=True)
class Owed:
    push: OutboxRow
    to: SubscriptionRow
    player_id: str


def owe(session: Session, player_id: str, match_id: str, kind: str, seq: int, now_ms: int) -> None:
    """To each of the player's subscribed devices, in place of an earlier push about the same thing."""
    for token_hash in session.connection().scalars(_SUBSCRIBED, {"player_id": player_id}).all():
        key: dict[str, Any] = {"token_hash": token_hash, "match_id": match_id, "kind": kind}
        insert_or_replace(session, OutboxRow, **key, seq=seq, due_ms=now_ms, attempts=0)


def origins_due(session: Session, now_ms: int) -> list[str]:
    due = select(SubscriptionRow.origin).join(OutboxRow).where(OutboxRow.due_ms <= now_ms)
    return list(session.exec(due.distinct()))


def claim(session: Session, origin: str, now_ms: int, until_ms: int, most: int) -> list[Owed]:
    due = (
        select(OutboxRow, SubscriptionRow, TokenRow.player_id)
        .join(SubscriptionRow, col(SubscriptionRow.token_hash) == col(OutboxRow.token_hash))
        .join(TokenRow, col(TokenRow.hash) == col(OutboxRow.token_hash))
        .where(OutboxRow.due_ms <= now_ms, SubscriptionRow.origin == origin)
    )
    query = due.order_by(col(OutboxRow.due_ms)).limit(most).with_for_update(of=OutboxRow, skip_locked=True)
    claimed = [Owed(*row) for row in session.exec(query)]
    for owed in claimed:
        owed.push.due_ms, owed.push.attempts = until_ms, owed.push.attempts + 1
    return claimed


def put_off(session: Session, push: OutboxRow, until_ms: int) -> None:
    session.exec(update(OutboxRow).where(*_still(push)).values(due_ms=until_ms))


def settle(session: Session, push: OutboxRow) -> None:
    session.exec(delete(OutboxRow).where(*_still(push)))


def _still(push: OutboxRow) -> list[ColumnElement[bool]]:
    """The same row, unless a later push has taken its place."""
    return [table_of(OutboxRow).c[name] == getattr(push, name) for name in ("token_hash", "match_id", "kind", "seq")]
