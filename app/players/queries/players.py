"""Players and their tokens."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Column, bindparam, delete, or_, tuple_, update
from sqlalchemy import select as core_select
from sqlmodel import Session, SQLModel, col, select

from app.core.db.tables import insert_if_new, table_of
from app.core.services import Hook
from app.core.system import wall_ms
from app.players.tables import PlayerRow, TokenRow

_TOKEN = table_of(TokenRow)
_OWNERS = (
    core_select(
        _TOKEN.c.hash,
        _TOKEN.c.player_id,
        col(PlayerRow.key_hash).is_not(None),
        col(PlayerRow.blocked),
        col(PlayerRow.pupil_of).is_not(None),
        _TOKEN.c.expires_ms.is_not(None),
    )
    .join(PlayerRow, col(PlayerRow.id) == _TOKEN.c.player_id)
    .where(_TOKEN.c.hash.in_(bindparam("hashes", expanding=True)), col(PlayerRow.erase_after_ms).is_(None))
    .where(or_(_TOKEN.c.expires_ms.is_(None), _TOKEN.c.expires_ms > bindparam("now_ms")))
)
_IN_ORDER = select(PlayerRow.id).where(col(PlayerRow.id).in_(bindparam("ids", expanding=True))).order_by(PlayerRow.id)
_LOCK, _LOCK_LIGHTLY = _IN_ORDER.with_for_update(), _IN_ORDER.with_for_update(read=True, key_share=True)

leaders_among = Hook[[Session, Collection[str]], Collection[str]]()
"""Which of these players lead a group."""
name_chosen = Hook[[Session, Collection[str]], None]()
"""Called with the ids of players whose usual name has just been set."""
erased = Hook[[Session, str], None]()
"""Called with the id of a player whose row is about to be blanked."""
renamed = Hook[[Session, str, str | None, str | None], None]()
"""Called with a player's id, their name until now, and their new one."""


class Owner(NamedTuple):
    player_id: str
    leads: bool
    """Whether they lead a group."""
    has_key: bool
    blocked: bool
    pupil: bool
    expires: bool


def owners_of_tokens(session: Session, hashes: Sequence[str]) -> dict[str, Owner]:
    rows = session.connection().execute(_OWNERS, {"hashes": hashes, "now_ms": wall_ms()}).all()
    leaders = {each for found in leaders_among(session, [row.player_id for row in rows]) for each in found}
    return {token: Owner(player_id, player_id in leaders, *rest) for token, player_id, *rest in rows}


def name_of(session: Session, player_id: str) -> str | None:
    return session.exec(select(PlayerRow.name).where(PlayerRow.id == player_id)).first()


def find(session: Session, player_id: str) -> PlayerRow | None:
    return session.get(PlayerRow, player_id)


def pupil_of(session: Session, player_id: str) -> str | None:
    return session.exec(select(PlayerRow.pupil_of).where(PlayerRow.id == player_id)).first()


def bots_among(session: Session, player_ids: Collection[str | None]) -> set[str]:
    return set(session.exec(select(PlayerRow.id).where(col(PlayerRow.id).in_(player_ids), PlayerRow.bot)))


def faces_of(session: Session, player_ids: Collection[str]) -> dict[str, str | None]:
    return dict(session.exec(select(PlayerRow.id, PlayerRow.face).where(col(PlayerRow.id).in_(player_ids))).all())


def with_key(session: Session, key_hash: str) -> str | None:
    may_sign_in = col(PlayerRow.erase_after_ms).is_(None)
    return session.exec(select(PlayerRow.id).where(PlayerRow.key_hash == key_hash, may_sign_in)).first()


def with_link(session: Session, code: str) -> PlayerRow | None:
    return session.exec(select(PlayerRow).where(PlayerRow.own_link == code, ~col(PlayerRow.blocked))).first()


def enrol(session: Session, player_id: str, token_hash: str) -> bool:
    """Safe to repeat. False if the player is stored, and this token is no longer theirs."""
    if insert_if_new(session, PlayerRow, id=player_id, streak=0, best_streak=0):
        return insert_if_new(session, TokenRow, hash=token_hash, player_id=player_id)
    return any(owner.player_id == player_id for owner in owners_of_tokens(session, [token_hash]).values())


def lock(session: Session, player_id: str) -> PlayerRow:
    """Wait for any transaction that is seating this player, and keep others out: a seat's foreign key locks too."""
    return session.get_one(PlayerRow, player_id, with_for_update=True)


def lock_all(session: Session, player_ids: Collection[str], *, lightly: bool = False) -> None:
    """In one order for all servers. `lightly` only waits out a merge or a forgetting."""
    session.exec(_LOCK_LIGHTLY if lightly else _LOCK, params={"ids": list(player_ids)}).all()


def lock_existing(session: Session, player_ids: Collection[str]) -> list[str]:
    """Lock them, and leave out any who have been forgotten or merged."""
    those = select(PlayerRow.id, PlayerRow.gone).where(col(PlayerRow.id).in_(player_ids)).order_by(PlayerRow.id)
    return [player_id for player_id, gone in session.exec(those.with_for_update(key_share=True)) if not gone]


def change(session: Session, player_id: str, /, **values: object) -> None:
    session.exec(update(PlayerRow).where(col(PlayerRow.id) == player_id).values(**values))


def remember_name(session: Session, player_id: str, name: str | None) -> None:
    """Set the name that the player's next match starts with."""
    change(session, player_id, name=name)
    name_chosen(session, [player_id])


def rename(session: Session, player_id: str, name: str | None) -> None:
    player = lock(session, player_id)
    if player.gone:
        return
    renamed(session, player_id, player.name, name)
    remember_name(session, player_id, name)


def clear(session: Session, player_id: str) -> None:
    """Leave a bare id. A device's subscription and pushes go with its token."""
    for column in _columns_naming_a_player():
        session.exec(delete(column.table).where(column == player_id))
    mark_gone(session, player_id)


def mark_gone(session: Session, player_id: str, erase_ms: int | None = None) -> None:
    erased(session, player_id)
    blank = PlayerRow(id=player_id, gone=True, seen_ms=None, erase_ms=erase_ms)
    change(session, player_id, **blank.model_dump(exclude={"id"}))


def due_for_erasing(session: Session, now_ms: int) -> list[str]:
    return list(session.exec(select(PlayerRow.id).where(col(PlayerRow.erase_ms) <= now_ms)))


def postpone_erasing(session: Session, player_id: str, erase_ms: int) -> None:
    """Keep other servers off the job until then."""
    going = update(PlayerRow).where(col(PlayerRow.id) == player_id, col(PlayerRow.erase_ms).is_not(None))
    session.exec(going.values(erase_ms=erase_ms))


def clear_some(session: Session, player_id: str, most: int) -> bool:
    """A part of what `clear` deletes. False if there was nothing."""
    for column in _columns_naming_a_player():
        key = list(column.table.primary_key)
        some = core_select(*key).where(column == player_id).limit(most)
        if session.connection().execute(delete(column.table).where(tuple_(*key).in_(some))).rowcount:
            return True
    return False


def _columns_naming_a_player() -> list[Column[Any]]:
    """A row with a foreign key to a player is theirs, whichever feature's table it is in."""
    keys = (key for table in SQLModel.metadata.sorted_tables for key in table.foreign_keys)
    return [key.parent for key in keys if key.references(table_of(PlayerRow))]
