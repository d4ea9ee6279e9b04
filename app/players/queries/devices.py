"""A player's devices, each of which is a token."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import bindparam, delete, func, update
from sqlmodel import Session, col, select

from app.core.db.tables import table_of
from app.players.tables import LinkRow, PlayerRow, TokenRow

_HOUR_MS = 3_600_000
_TOKEN, _PLAYER = table_of(TokenRow), table_of(PlayerRow)
_NOTE_VISIT = (
    update(_PLAYER)
    .where(
        _PLAYER.c.id == select(TokenRow.player_id).where(TokenRow.hash == bindparam("token_hash")).scalar_subquery(),
        _PLAYER.c.seen_ms < bindparam("stale_ms"),
    )
    .values(seen_ms=bindparam("at_ms"))
)
_NOTE_USE = (
    update(_TOKEN)
    .where(_TOKEN.c.hash == bindparam("token_hash"))
    .values(
        seen_ms=bindparam("at_ms"),
        label=func.coalesce(_TOKEN.c.label, bindparam("new_label", type_=_TOKEN.c.label.type)),
    )
)


def add(
    session: Session, player_id: str, token_hash: str, tablet_id: str | None = None, expires_ms: int | None = None
) -> None:
    session.add(TokenRow(hash=token_hash, player_id=player_id, tablet_id=tablet_id, expires_ms=expires_ms))
    session.flush()


def find(session: Session, token_hash: str) -> TokenRow | None:
    return session.get(TokenRow, token_hash)


def of_player(session: Session, player_id: str) -> list[TokenRow]:
    return list(session.exec(select(TokenRow).where(TokenRow.player_id == player_id)))


def note_uses(session: Session, uses: Sequence[dict[str, Any]]) -> None:
    uses = sorted(uses, key=lambda use: use["token_hash"])
    visits = [
        {"token_hash": use["token_hash"], "at_ms": use["at_ms"], "stale_ms": use["at_ms"] - _HOUR_MS} for use in uses
    ]
    session.connection().execute(_NOTE_VISIT, visits)
    session.connection().execute(_NOTE_USE, uses)


def change(session: Session, hashes: Collection[str], /, **values: object) -> None:
    session.exec(update(TokenRow).where(col(TokenRow.hash).in_(hashes)).values(**values))


def remove(session: Session, player_id: str, hashes: Collection[str]) -> None:
    """Their pushes end with them, and so does a link to add a device, which one of them may have made."""
    session.exec(delete(TokenRow).where(col(TokenRow.player_id) == player_id, col(TokenRow.hash).in_(hashes)))
    end_links(session, [player_id])


def expired(session: Session, now_ms: int) -> list[str]:
    return list(session.exec(select(TokenRow.hash).where(col(TokenRow.expires_ms) <= now_ms).limit(500)))


def remove_expired(session: Session, hashes: Collection[str], now_ms: int) -> None:
    session.exec(delete(TokenRow).where(col(TokenRow.hash).in_(hashes), col(TokenRow.expires_ms) <= now_ms))


def end_links(session: Session, player_ids: Collection[str]) -> None:
    session.exec(delete(LinkRow).where(col(LinkRow.made_by).in_(player_ids), col(LinkRow.match_id).is_(None)))
