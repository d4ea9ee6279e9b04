"""Challenges that wait for an answer. They are found through the inbox, which holds only those."""

from sqlmodel import Session, col, select

from app.storage.tables import InboxRow, MatchRow


def waiting_for(session: Session, player_id: str, challenger_id: str | None = None) -> list[str]:
    """The oldest first."""
    query = select(MatchRow.id).join(InboxRow, col(InboxRow.match_id) == col(MatchRow.id))
    query = query.where(InboxRow.player_id == player_id, InboxRow.kind == "challenge")
    if challenger_id:
        query = query.where(MatchRow.orange_id == challenger_id)
    return list(session.exec(query.order_by(col(MatchRow.created_us))))


def latest_sent(session: Session, challenger_id: str, player_id: str) -> MatchRow | None:
    sent = select(MatchRow).where(MatchRow.invited_id == player_id, MatchRow.orange_id == challenger_id)
    return session.exec(sent.order_by(col(MatchRow.created_us).desc()).limit(1)).first()
