"""Erasing a player, in steps that are short however long their history is. Each can be repeated."""

from sqlalchemy import delete, or_, update
from sqlmodel import Session, col, select

from app.groups.tables import MemberRow
from app.inbox.tables import InboxRow
from app.matches.tables import MatchRow, SeatRow
from app.players.queries import players
from app.players.tables import LinkRow, PlayerRow, TokenRow

_OWNERS = {"orange": col(MatchRow.orange_id), "pink": col(MatchRow.pink_id)}
_match_id = col(MatchRow.id)


def shut_out(session: Session, player_id: str, erase_ms: int) -> None:
    """From here on nothing admits the player, seats them, or gives their name to a new match."""
    session.exec(delete(TokenRow).where(col(TokenRow.player_id) == player_id))
    session.exec(delete(LinkRow).where(col(LinkRow.made_by) == player_id))
    session.exec(update(MemberRow).where(col(MemberRow.player_id) == player_id).values(name=None, made=False))
    players.blank_out(session, player_id, erase_ms)


def due(session: Session, now_ms: int) -> list[str]:
    return list(session.exec(select(PlayerRow.id).where(col(PlayerRow.erase_ms) <= now_ms)))


def hold(session: Session, player_id: str, erase_ms: int) -> None:
    """Keep other servers off the job until then."""
    going = update(PlayerRow).where(col(PlayerRow.id) == player_id, col(PlayerRow.erase_ms).is_not(None))
    session.exec(going.values(erase_ms=erase_ms))


def leave_matches(session: Session, player_id: str, most: int) -> bool:
    """The newest first. A match in which another player has a seat stays, for them. False if there was none."""
    seats = select(SeatRow.match_id).where(SeatRow.player_id == player_id).order_by(col(SeatRow.created_us).desc())
    match_ids = session.exec(seats.limit(most)).all()
    if not match_ids:
        return False
    those, connection = _match_id.in_(match_ids), session.connection()
    alone = (or_(owner.is_(None), owner == player_id) for owner in _OWNERS.values())
    connection.execute(delete(MatchRow).where(those, *alone))
    for seat, owner in _OWNERS.items():
        connection.execute(update(MatchRow).where(those, owner == player_id).values({f"{seat}_name": None}))
    owned = select(MatchRow.id).where(those, or_(*(owner == player_id for owner in _OWNERS.values())))
    connection.execute(delete(InboxRow).where(col(InboxRow.kind) == "rematch", col(InboxRow.match_id).in_(owned)))
    connection.execute(delete(SeatRow).where(col(SeatRow.player_id) == player_id, col(SeatRow.match_id).in_(match_ids)))
    return True


def leave_challenges(session: Session, player_id: str, most: int) -> bool:
    """Those that were sent to the player. False if there was none."""
    match_ids = session.exec(select(MatchRow.id).where(MatchRow.invited_id == player_id).limit(most)).all()
    if not match_ids:
        return False
    those = update(MatchRow).where(_match_id.in_(match_ids))
    session.connection().execute(those.where(col(MatchRow.pink_id).is_(None)).values(pink_name=None))
    session.connection().execute(those.values(invited_id=None))
    return True
