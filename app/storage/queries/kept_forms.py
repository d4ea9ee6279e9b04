"""Refused forms, kept for a short while."""

from sqlalchemy import delete
from sqlmodel import Session, col, select

from app.storage.tables import KeptFormRow


def add(session: Session, form_id: str, player_id: str, content: str, expires_ms: int) -> None:
    session.add(KeptFormRow(id=form_id, player_id=player_id, content=content, expires_ms=expires_ms))


def find(session: Session, form_id: str, now_ms: int) -> KeptFormRow | None:
    return session.exec(select(KeptFormRow).where(KeptFormRow.id == form_id, KeptFormRow.expires_ms > now_ms)).first()


def any_expired(session: Session, now_ms: int) -> bool:
    return session.exec(select(KeptFormRow.id).where(KeptFormRow.expires_ms <= now_ms).limit(1)).first() is not None


def remove_expired(session: Session, now_ms: int) -> None:
    session.exec(delete(KeptFormRow).where(col(KeptFormRow.expires_ms) <= now_ms))
