"""Whether a friend's player holds anything that the host should not be able to reach."""

from sqlalchemy import exists
from sqlmodel import Session, col, select

from app.groups.tables import MemberRow
from app.matches.tables import MatchRow, SeatRow
from app.players.tables import LinkRow, PlayerRow, TokenRow


def is_only_a_guest(session: Session, friend: PlayerRow, host_id: str) -> bool:
    """They have no key and no group, and every match or challenge of theirs is with the host."""
    if friend.key_hash or friend.pupil_of or friend.erase_after_ms or friend.bot or friend.blocked or friend.gone:
        return False
    hosts_matches = select(SeatRow.match_id).where(SeatRow.player_id == host_id).correlate(None)
    more = (
        exists().where(col(MemberRow.player_id) == friend.id),
        exists().where(col(SeatRow.player_id) == friend.id, col(SeatRow.match_id).not_in(hosts_matches)),
        exists().where(col(MatchRow.invited_id) == friend.id, col(MatchRow.id).not_in(hosts_matches)),
    )
    return not any(session.exec(select(each)).one() for each in more)


def has_come_since(session: Session, player_id: str, since_ms: int) -> bool:
    seen = exists().where(col(TokenRow.player_id) == player_id, col(TokenRow.seen_ms) >= since_ms)
    return session.exec(select(seen)).one()


def find_link(session: Session, link_hash: str, match_id: str, now_ms: int) -> LinkRow | None:
    link = session.get(LinkRow, link_hash)
    return link if link and link.match_id == match_id and link.expires_ms > now_ms else None
