"""Subscriptions and the outbox. A server claims a push by moving its time on, so one that dies loses nothing."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from sqlalchemy import ColumnElement, Executable, bindparam, delete, update
from sqlalchemy import select as core_select
from sqlmodel import Session, col, select

from app.core.db.server_keys import ServerKeyRow
from app.core.db.tables import dialect_insert, insert_if_new, insert_or_replace, replacing, table_of
from app.inbox.push.tables import OutboxRow, SubscriptionRow
from app.players.tables import TokenRow

_device, _endpoint = col(SubscriptionRow.token_hash), col(SubscriptionRow.endpoint)
_VAPID = "vapid"
_OUTBOX, _SUBSCRIPTION, _TOKEN = table_of(OutboxRow), table_of(SubscriptionRow), table_of(TokenRow)
_GIVEN = ("match_id", "kind", "seq", "due_ms", "attempts")


def is_subscribed(session: Session, token_hash: str) -> bool:
    return session.get(SubscriptionRow, token_hash) is not None


def subscribe(session: Session, row: SubscriptionRow) -> None:
    """An endpoint is one browser, so whoever had it before loses it."""
    session.exec(delete(SubscriptionRow).where(_endpoint == row.endpoint, _device != row.token_hash))
    insert_or_replace(session, SubscriptionRow, **row.model_dump())


def set_language(session: Session, token_hash: str, language: str) -> None:
    session.exec(update(SubscriptionRow).where(_device == token_hash).values(language=language))


def unsubscribe(session: Session, hashes: Collection[str]) -> None:
    session.exec(delete(SubscriptionRow).where(_device.in_(hashes)))


def remove_endpoint(session: Session, endpoint: str) -> None:
    session.exec(delete(SubscriptionRow).where(_endpoint == endpoint))


def server_key(session: Session) -> ServerKeyRow | None:
    return session.get(ServerKeyRow, _VAPID)


def keep_server_key(session: Session, private: str, public: str) -> ServerKeyRow:
    """Of servers that start together, the first one's is kept."""
    insert_if_new(session, ServerKeyRow, name=_VAPID, private=private, public=public)
    return session.get_one(ServerKeyRow, _VAPID)


@dataclass(frozen=True, slots=True)
class DuePush:
    push: OutboxRow
    to: SubscriptionRow
    player_id: str


def enqueue(session: Session, player_id: str, match_id: str, kind: str, seq: int, now_ms: int) -> None:
    """To each of the player's subscribed devices, in place of an earlier push about the same thing."""
    connection = session.connection()
    given = dict(zip(_GIVEN, (match_id, kind, seq, now_ms, 0), strict=True))
    connection.execute(_enqueue_statement(connection.dialect.name), {"player_id": player_id, **given})


@cache
def _enqueue_statement(dialect: str) -> Executable:
    """One statement, made once: it is on the path of every move whose opponent is away."""
    values = (bindparam(name, type_=_OUTBOX.c[name].type) for name in _GIVEN)
    subscribed = core_select(_SUBSCRIPTION.c.token_hash, *values).join(
        _TOKEN, _TOKEN.c.hash == _SUBSCRIPTION.c.token_hash
    )
    rows = subscribed.where(_TOKEN.c.player_id == bindparam("player_id"))
    return replacing(dialect_insert(dialect, _OUTBOX).from_select(["token_hash", *_GIVEN], rows), _GIVEN)


def origins_due(session: Session, now_ms: int) -> list[str]:
    due = select(SubscriptionRow.origin).join(OutboxRow).where(OutboxRow.due_ms <= now_ms)
    return list(session.exec(due.distinct()))


def claim(session: Session, origin: str, now_ms: int, until_ms: int, most: int) -> list[DuePush]:
    due = (
        select(OutboxRow, SubscriptionRow, TokenRow.player_id)
        .join(SubscriptionRow, col(SubscriptionRow.token_hash) == col(OutboxRow.token_hash))
        .join(TokenRow, col(TokenRow.hash) == col(OutboxRow.token_hash))
        .where(OutboxRow.due_ms <= now_ms, SubscriptionRow.origin == origin)
    )
    query = due.order_by(col(OutboxRow.due_ms)).limit(most).with_for_update(of=OutboxRow, skip_locked=True)
    claimed = [DuePush(*row) for row in session.exec(query)]
    for each in claimed:
        each.push.due_ms, each.push.attempts = until_ms, each.push.attempts + 1
    return claimed


def postpone(session: Session, push: OutboxRow, until_ms: int) -> None:
    session.exec(update(OutboxRow).where(*_same_push(push)).values(due_ms=until_ms))


def settle(session: Session, push: OutboxRow) -> None:
    session.exec(delete(OutboxRow).where(*_same_push(push)))


def drop(session: Session, match_id: str, kind: str) -> None:
    session.exec(delete(OutboxRow).where(col(OutboxRow.match_id) == match_id, col(OutboxRow.kind) == kind))


def _same_push(push: OutboxRow) -> list[ColumnElement[bool]]:
    """The same row, unless a later push has taken its place."""
    return [_OUTBOX.c[name] == getattr(push, name) for name in ("token_hash", "match_id", "kind", "seq")]
