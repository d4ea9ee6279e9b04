"""Challenges that wait for an answer. They are found through the inbox, which holds only those."""

from sqlmodel import Session, col, select

from app.storage.tables import InboxRow, MatchRow, SeatRow


def waiting_for(
    session: Session, player_id: str, challenger_id: str | None = None, group_id: str | None = None
) -> list[str]:
    """The oldest first."""
    query = select(MatchRow.id).join(InboxRow, col(InboxRow.match_id) == col(MatchRow.id))
    query = query.where(InboxRow.player_id == player_id, InboxRow.kind == "challenge")
    if challenger_id:
        query = query.where(MatchRow.orange_id == challenger_id)
    if group_id:
        query = query.where(MatchRow.group_id == group_id)
    return list(session.exec(query.order_by(col(MatchRow.created_us))))


def latest_sent(session: Session, challenger_id: str, player_id: str) -> MatchRow | None:
    sent = select(MatchRow).where(MatchRow.invited_id == player_id, MatchRow.orange_id == challenger_id)
    return session.exec(sent.order_by(col(MatchRow.created_us).desc()).limit(1)).first()


def generated_name_of(session: Session, other_id: str, player_id: str) -> str | None:
    """The one under which the player has played them in a public group."""
    theirs = select(MatchRow).join(SeatRow).where(SeatRow.player_id == player_id, MatchRow.anonymous)
    met = session.exec(
        theirs.where((col(MatchRow.orange_id) == other_id) | (col(MatchRow.pink_id) == other_id)).limit(1)
    ).first()
    if met is None:
        return None
    return met.orange_name if met.orange_id == other_id else met.pink_name
