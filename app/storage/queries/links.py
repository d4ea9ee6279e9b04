"""Private links."""

from sqlalchemy import delete, or_
from sqlmodel import Session, col, select

from app.storage.tables import LinkRow


def add(session: Session, link: LinkRow, now_ms: int) -> None:
    """The new link replaces its maker's earlier one for the same thing, and any of theirs that have expired."""
    same = col(LinkRow.match_id) == link.match_id
    expired = col(LinkRow.expires_ms) <= now_ms
    session.exec(delete(LinkRow).where(col(LinkRow.made_by) == link.made_by, or_(same, expired)))
    session.add(link)


def find(session: Session, link_hash: str, now_ms: int) -> LinkRow | None:
    return session.exec(select(LinkRow).where(LinkRow.hash == link_hash, LinkRow.expires_ms > now_ms)).first()


def spend(session: Session, link_hash: str) -> bool:
    """False if someone else has just used it."""
    return session.exec(delete(LinkRow).where(col(LinkRow.hash) == link_hash)).rowcount == 1


def remove_for_seat(session: Session, match_id: str, seat: str) -> None:
    session.exec(delete(LinkRow).where(col(LinkRow.match_id) == match_id, col(LinkRow.seat) == seat))
