"""What matches and challenges hold on a player, and how it is merged and erased."""

from collections.abc import Sequence

from sqlalchemy import delete, exists, or_, update
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from app.matches.challenges import queries as challenge_queries
from app.matches.challenges.tables import AcquaintanceRow, BlockRow
from app.matches.tables import ActionRow, HeartbeatRow, MatchRow, ScoreRow, SeatRow
from app.players.personal_data import PlayerData, Section, move_rows, named_in

_OWNERS = {"orange": col(MatchRow.orange_id), "pink": col(MatchRow.pink_id)}
_match_id = col(MatchRow.id)


def _have_met(session: Session, one: str, other: str) -> bool:
    """Whether they have sat on opposite sides, even in a seat that one was only let into."""
    theirs = aliased(SeatRow)
    opposite = exists().where(
        col(theirs.match_id) == SeatRow.match_id, col(theirs.player_id) == other, col(theirs.seat) != SeatRow.seat
    )
    with_friends = select(SeatRow.match_id).join(MatchRow).where(MatchRow.opponent == "friend")
    faced = session.exec(with_friends.where(SeatRow.player_id == one, opposite).limit(1)).first()
    return faced is not None or challenge_queries.acquaintance(session, one, other) is not None


def _merge(session: Session, guest_id: str, keeper_id: str) -> None:
    held = _match_id.in_(select(SeatRow.match_id).where(SeatRow.player_id == guest_id))
    # Where both hold a seat of one match, it is the owner's seat that lasts.
    owned = select(MatchRow.id).where(held, or_(*(owner == guest_id for owner in _OWNERS.values())))
    session.exec(delete(SeatRow).where(col(SeatRow.player_id) == keeper_id, col(SeatRow.match_id).in_(owned)))
    for owner in _OWNERS.values():
        session.exec(update(MatchRow).where(held, owner == guest_id).values({owner: keeper_id}))
    session.exec(update(MatchRow).where(col(MatchRow.invited_id) == guest_id).values(invited_id=keeper_id))
    move_rows(session, SeatRow, "player_id", guest_id, keeper_id)
    for column in ("player_id", "other_id"):
        move_rows(session, BlockRow, column, guest_id, keeper_id)
    challenge_queries.unblock(session, keeper_id, keeper_id)


def next_to_erase(session: Session, player_id: str, most: int) -> Sequence[str]:
    """The ids of the player's newest matches."""
    seats = select(SeatRow.match_id).where(SeatRow.player_id == player_id)
    return session.exec(seats.order_by(col(SeatRow.created_us).desc()).limit(most)).all()


def _leave_matches(session: Session, player_id: str, most: int) -> bool:
    """A match in which another player has a seat stays, for them, without this player's name."""
    match_ids = next_to_erase(session, player_id, most)
    if not match_ids:
        return False
    those, connection = _match_id.in_(match_ids), session.connection()
    alone = (or_(owner.is_(None), owner == player_id) for owner in _OWNERS.values())
    connection.execute(delete(MatchRow).where(those, *alone))
    for seat, owner in _OWNERS.items():
        connection.execute(update(MatchRow).where(those, owner == player_id).values({f"{seat}_name": None}))
    connection.execute(delete(SeatRow).where(col(SeatRow.player_id) == player_id, col(SeatRow.match_id).in_(match_ids)))
    return True


def _leave_challenges(session: Session, player_id: str, most: int) -> bool:
    """Those that were sent to the player."""
    match_ids = session.exec(select(MatchRow.id).where(MatchRow.invited_id == player_id).limit(most)).all()
    if not match_ids:
        return False
    those = update(MatchRow).where(_match_id.in_(match_ids))
    session.connection().execute(those.where(col(MatchRow.pink_id).is_(None)).values(pink_name=None))
    session.connection().execute(those.values(invited_id=None))
    return True


def _erase_some(session: Session, player_id: str, most: int) -> bool:
    return _leave_matches(session, player_id, most) or _leave_challenges(session, player_id, most)


PLAYER_DATA = PlayerData(
    sections={
        "people": Section(AcquaintanceRow),
        "stopped_challengers": Section(BlockRow),
        "challenges_received": Section(MatchRow, named_in("invited_id")),
    },
    match_sections={"seats": Section(SeatRow), "log": Section(ActionRow), "scores": Section(ScoreRow)},
    impersonal=[HeartbeatRow],
    have_met=_have_met,
    merge=_merge,
    after_merge=challenge_queries.recount,
    erase_some=_erase_some,
)
