"""Where pushes go, and the key that signs them."""

from collections.abc import Collection

from sqlalchemy import delete, update
from sqlmodel import Session, col

from app.storage.queries.inserting import insert_if_new, insert_or_replace
from app.storage.tables import ServerKeyRow, SubscriptionRow

_device, _endpoint = col(SubscriptionRow.token_hash), col(SubscriptionRow.endpoint)
_VAPID = "vapid"


def exists(session: Session, token_hash: str) -> bool:
    return session.get(SubscriptionRow, token_hash) is not None


def put(session: Session, row: SubscriptionRow) -> None:
    """An endpoint is one browser, so whoever had it before loses it."""
    session.exec(delete(SubscriptionRow).where(_endpoint == row.endpoint, _device != row.token_hash))
    insert_or_replace(session, SubscriptionRow, **row.model_dump())


def set_language(session: Session, token_hash: str, language: str) -> None:
    session.exec(update(SubscriptionRow).where(_device == token_hash).values(language=language))


def remove(session: Session, hashes: Collection[str]) -> None:
    session.exec(delete(SubscriptionRow).where(_device.in_(hashes)))


def remove_endpoint(session: Session, endpoint: str) -> None:
    session.exec(delete(SubscriptionRow).where(_endpoint == endpoint))


def server_key(session: Session) -> ServerKeyRow | None:
    return session.get(ServerKeyRow, _VAPID)


def keep_server_key(session: Session, private: str, public: str) -> ServerKeyRow:
    """Of servers that start together, the first one's is kept."""
    insert_if_new(session, ServerKeyRow, name=_VAPID, private=private, public=public)
    return session.get_one(ServerKeyRow, _VAPID)
