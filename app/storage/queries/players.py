"""Players and their tokens."""

from sqlalchemy import delete, or_, update
from sqlmodel import Session, col, select

from app.storage.queries.inserting import insert_if_new
from app.storage.tables import LinkRow, MatchRow, PlayerRow, PuzzleTryRow, SeatRow, TokenRow


def player_of(session: Session, token_hash: str) -> str | None:
    return session.exec(select(TokenRow.player_id).where(TokenRow.hash == token_hash)).first()


def name_of(session: Session, player_id: str) -> str | None:
    return session.exec(select(PlayerRow.name).where(PlayerRow.id == player_id)).first()


def enrol(session: Session, player_id: str, token_hash: str) -> None:
    """Safe to repeat, as a double click does."""
    insert_if_new(session, PlayerRow, id=player_id, streak=0, best_streak=0)
    insert_if_new(session, TokenRow, hash=token_hash, player_id=player_id)


def remember_name(session: Session, player_id: str, name: str | None) -> None:
    """Set the name that the player's next match starts with."""
    session.exec(update(PlayerRow).where(col(PlayerRow.id) == player_id).values(name=name))


def rename(session: Session, player_id: str, name: str | None) -> None:
    """Change the name at each seat that the player holds.

    Imported records keep their names, and so does a match on one device where orange was given someone else's.
    """
    usual = session.get_one(PlayerRow, player_id).name
    own = or_(col(MatchRow.opponent) != "local", col(MatchRow.orange_name).is_not_distinct_from(usual))
    for seat in ("orange", "pink"):
        held = select(SeatRow.match_id).where(SeatRow.player_id == player_id, SeatRow.seat == seat)
        played = update(MatchRow).where(col(MatchRow.id).in_(held), col(MatchRow.origin) != "imported", own)
        session.exec(played.values({f"{seat}_name": name}))
    remember_name(session, player_id, name)


def forget(session: Session, player_id: str) -> None:
    """Remove all that names or admits the player. Matches with an opponent stay, for the opponent."""
    rename(session, player_id, None)
    theirs = col(MatchRow.id).in_(select(SeatRow.match_id).where(SeatRow.player_id == player_id))
    session.exec(delete(MatchRow).where(theirs, col(MatchRow.pink_id).is_(None)))
    session.exec(delete(SeatRow).where(col(SeatRow.player_id) == player_id))
    session.exec(delete(TokenRow).where(col(TokenRow.player_id) == player_id))
    session.exec(delete(LinkRow).where(col(LinkRow.made_by) == player_id))
    session.exec(delete(PuzzleTryRow).where(col(PuzzleTryRow.player_id) == player_id))
    session.exec(update(PlayerRow).where(col(PlayerRow.id) == player_id).values(streak=0, best_streak=0))
