"""Players, their tokens and their one-use links."""

from typing import Any

from sqlalchemy import delete, or_, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import Session, SQLModel, col, select

from app.storage.tables import LinkRow, MatchRow, PlayerRow, PuzzleTryRow, SeatRow, TokenRow, table_of


def insert_if_new(session: Session, model: type[SQLModel], **values: Any) -> bool:
    """Whether the row was added."""
    connection = session.connection()
    table = table_of(model)
    insert = postgresql.insert(table) if connection.dialect.name == "postgresql" else sqlite.insert(table)
    added = connection.execute(insert.on_conflict_do_nothing().returning(*table.primary_key), values)
    return added.first() is not None


def player_of(session: Session, token_hash: str) -> str | None:
    return session.exec(select(TokenRow.player_id).where(TokenRow.hash == token_hash)).first()


def get(session: Session, player_id: str) -> PlayerRow | None:
    return session.get(PlayerRow, player_id)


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


def add_link(session: Session, link: LinkRow, now_ms: int) -> None:
    """The new link replaces its maker's earlier one for the same thing, and any of theirs that have expired."""
    same = col(LinkRow.match_id) == link.match_id
    expired = col(LinkRow.expires_ms) <= now_ms
    session.exec(delete(LinkRow).where(col(LinkRow.made_by) == link.made_by, or_(same, expired)))
    session.add(LinkRow.model_validate(link))


def find_link(session: Session, link_hash: str, now_ms: int) -> LinkRow | None:
    return session.exec(select(LinkRow).where(LinkRow.hash == link_hash, LinkRow.expires_ms > now_ms)).first()


def spend_link(session: Session, link_hash: str) -> bool:
    """False if someone else has just used it."""
    return session.exec(delete(LinkRow).where(col(LinkRow.hash) == link_hash)).rowcount == 1


def first_try(session: Session, player_id: str, puzzle_id: str) -> bool | None:
    """Whether the player's first try solved the puzzle, or `None` if they have not tried it."""
    row = session.get(PuzzleTryRow, (player_id, puzzle_id))
    return row.solved if row else None


def count_try(session: Session, player_id: str, puzzle_id: str, solved: bool) -> bool:
    """Whether this try counted, by being the first."""
    if not insert_if_new(session, PuzzleTryRow, player_id=player_id, puzzle_id=puzzle_id, solved=solved):
        return False
    player = session.get_one(PlayerRow, player_id, with_for_update=True)
    player.streak = player.streak + 1 if solved else 0
    player.best_streak = max(player.best_streak, player.streak)
    return True
