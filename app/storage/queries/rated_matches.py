"""The matches that count for a rating, across all groups."""

from collections.abc import Sequence

from sqlmodel import Session, col, select

from app.storage.tables import GroupRow, MatchRow

_UNDER_WAY = select(MatchRow.id, MatchRow.seq).where(
    col(MatchRow.group_id).in_(select(GroupRow.id)), col(MatchRow.status).in_(["waiting", "playing"])
)
"""Naming the groups lets the index pass over their finished matches."""


def under_way(session: Session) -> Sequence[tuple[str, int]]:
    """The id of each, and the number of its latest entry."""
    return session.exec(_UNDER_WAY).all()
