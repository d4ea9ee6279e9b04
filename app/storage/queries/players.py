"""Players and their tokens."""

from collections.abc import Sequence

from sqlalchemy import and_, bindparam, delete, or_, update
from sqlalchemy import select as core_select
from sqlmodel import Session, col, select

from app.storage.queries.inserting import insert_if_new
from app.storage.tables import KeptFormRow, LinkRow, MatchRow, PlayerRow, PuzzleTryRow, SeatRow, TokenRow, table_of

_TOKEN = table_of(TokenRow)
_OWNERS = core_select(_TOKEN.c.hash, _TOKEN.c.player_id).where(_TOKEN.c.hash.in_(bindparam("hashes", expanding=True)))
_SEATS = {"orange": col(MatchRow.orange_id), "pink": col(MatchRow.pink_id)}


def owners_of_tokens(session: Session, hashes: Sequence[str]) -> dict[str, str]:
    return {row.hash: row.player_id for row in session.connection().execute(_OWNERS, {"hashes": hashes})}


def has_a_device(session: Session, player_id: str) -> bool:
    """False once they are forgotten."""
    return session.exec(select(TokenRow.hash).where(TokenRow.player_id == player_id).limit(1)).first() is not None


def name_of(session: Session, player_id: str) -> str | None:
    return session.exec(select(PlayerRow.name).where(PlayerRow.id == player_id)).first()


def enrol(session: Session, player_id: str, token_hash: str) -> None:
    """Safe to repeat, as a double click does."""
    insert_if_new(session, PlayerRow, id=player_id, streak=0, best_streak=0)
    insert_if_new(session, TokenRow, hash=token_hash, player_id=player_id)


def lock(session: Session, player_id: str) -> PlayerRow:
    """Wait for any transaction that is seating this player, and keep others out: a seat's foreign key locks too."""
    return session.get_one(PlayerRow, player_id, with_for_update=True)


def remember_name(session: Session, player_id: str, name: str | None) -> None:
    """Set the name that the player's next match starts with."""
    session.exec(update(PlayerRow).where(col(PlayerRow.id) == player_id).values(name=name))


def rename(session: Session, player_id: str, name: str | None) -> None:
    """Change the name at each seat that the player owns.

    Imported records keep their names, and so does a match on one device where orange was given someone else's.
    """
    usual = lock(session, player_id).name
    lent = and_(
        col(MatchRow.opponent) == "local",
        col(MatchRow.pink_id).is_(None),
        col(MatchRow.orange_name).is_distinct_from(usual),
    )
    held = col(MatchRow.id).in_(select(SeatRow.match_id).where(SeatRow.player_id == player_id))
    for seat, owner in _SEATS.items():
        own = update(MatchRow).where(held, owner == player_id, col(MatchRow.origin) != "imported", ~lent)
        session.exec(own.values({f"{seat}_name": name}))
    remember_name(session, player_id, name)


def forget(session: Session, player_id: str) -> None:
    """Remove all that names or admits the player. A match in which another player has a seat stays, for them."""
    rename(session, player_id, None)
    held = col(MatchRow.id).in_(select(SeatRow.match_id).where(SeatRow.player_id == player_id))
    alone = (or_(owner.is_(None), owner == player_id) for owner in _SEATS.values())
    session.exec(delete(MatchRow).where(held, *alone))
    session.exec(delete(SeatRow).where(col(SeatRow.player_id) == player_id))
    session.exec(delete(TokenRow).where(col(TokenRow.player_id) == player_id))
    session.exec(delete(LinkRow).where(col(LinkRow.made_by) == player_id))
    session.exec(delete(PuzzleTryRow).where(col(PuzzleTryRow.player_id) == player_id))
    session.exec(delete(KeptFormRow).where(col(KeptFormRow.player_id) == player_id))
    session.exec(update(PlayerRow).where(col(PlayerRow.id) == player_id).values(streak=0, best_streak=0))
