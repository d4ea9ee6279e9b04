"""Players and their tokens."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import and_, bindparam, delete, exists, or_, tuple_, update
from sqlalchemy import select as core_select
from sqlmodel import Session, col, select

from app.storage.queries import labels
from app.storage.queries.inserting import insert_if_new
from app.storage.tables import (
    AcquaintanceRow,
    BlockRow,
    InboxRow,
    KeptFormRow,
    LinkRow,
    MatchRow,
    MemberRow,
    MistakeRow,
    PlayerRow,
    PuzzleTryRow,
    RunRow,
    SeatRow,
    TokenRow,
    TotalsRow,
    table_of,
)

_TOKEN = table_of(TokenRow)
_OWNERS = (
    core_select(
        _TOKEN.c.hash,
        _TOKEN.c.player_id,
        exists().where(col(MemberRow.player_id) == _TOKEN.c.player_id, col(MemberRow.role) == "leader"),
        col(PlayerRow.key_hash).is_not(None),
        col(PlayerRow.blocked),
    )
    .join(PlayerRow, col(PlayerRow.id) == _TOKEN.c.player_id)
    .where(_TOKEN.c.hash.in_(bindparam("hashes", expanding=True)))
)
_SEATS = {"orange": col(MatchRow.orange_id), "pink": col(MatchRow.pink_id)}
_OF_A_PLAYER: tuple[Any, ...] = (
    SeatRow.player_id,
    TokenRow.player_id,
    LinkRow.made_by,
    PuzzleTryRow.player_id,
    MistakeRow.player_id,
    RunRow.player_id,
    TotalsRow.player_id,
    KeptFormRow.player_id,
    InboxRow.player_id,
    MemberRow.player_id,
    AcquaintanceRow.player_id,
    AcquaintanceRow.other_id,
    BlockRow.player_id,
    BlockRow.other_id,
)


class Owner(NamedTuple):
    player_id: str
    leads: bool
    """Whether they lead a group."""
    has_key: bool
    blocked: bool


def owners_of_tokens(session: Session, hashes: Sequence[str]) -> dict[str, Owner]:
    return {row[0]: Owner(*row[1:]) for row in session.connection().execute(_OWNERS, {"hashes": hashes})}


def name_of(session: Session, player_id: str) -> str | None:
    return session.exec(select(PlayerRow.name).where(PlayerRow.id == player_id)).first()


def find(session: Session, player_id: str) -> PlayerRow | None:
    return session.get(PlayerRow, player_id)


def is_managed(session: Session, player_id: str) -> bool:
    """Whether a group made them, and its leaders can still replace their key."""
    made = select(MemberRow.group_id).where(MemberRow.player_id == player_id, MemberRow.made)
    return session.exec(made.limit(1)).first() is not None


def bots_among(session: Session, player_ids: Collection[str | None]) -> set[str]:
    return set(session.exec(select(PlayerRow.id).where(col(PlayerRow.id).in_(player_ids), PlayerRow.bot)))


def faces_of(session: Session, player_ids: Collection[str]) -> dict[str, str | None]:
    return dict(session.exec(select(PlayerRow.id, PlayerRow.face).where(col(PlayerRow.id).in_(player_ids))).all())


def with_key(session: Session, key_hash: str) -> str | None:
    return session.exec(select(PlayerRow.id).where(PlayerRow.key_hash == key_hash)).first()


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
    those = select(PlayerRow.id).where(col(PlayerRow.id).in_(player_ids)).order_by(PlayerRow.id)
    session.exec(those.with_for_update(read=lightly, key_share=lightly)).all()


def still_here(session: Session, player_ids: Collection[str]) -> list[str]:
    """Lock them, and leave out any who have been forgotten or merged."""
    those = select(PlayerRow.id, PlayerRow.gone).where(col(PlayerRow.id).in_(player_ids)).order_by(PlayerRow.id)
    return [player_id for player_id, gone in session.exec(those.with_for_update(key_share=True)) if not gone]


def change(session: Session, player_id: str, /, **values: object) -> None:
    session.exec(update(PlayerRow).where(col(PlayerRow.id) == player_id).values(**values))


def remember_name(session: Session, player_id: str, name: str | None) -> None:
    """Set the name that the player's next match starts with."""
    change(session, player_id, name=name)
    labels.give(session, [player_id])


def rename(session: Session, player_id: str, name: str | None) -> None:
    """Change the name at each seat that the player owns.

    Imported records keep their names, and so does a match on one device where orange was given someone else's.
    So do those of a group that has its own name for the player.
    """
    player = lock(session, player_id)
    if player.gone:
        return
    usual = player.name
    lent = and_(
        col(MatchRow.opponent) == "local",
        col(MatchRow.pink_id).is_(None),
        col(MatchRow.orange_name).is_distinct_from(usual),
    )
    held = col(MatchRow.id).in_(select(SeatRow.match_id).where(SeatRow.player_id == player_id))
    named = (col(MemberRow.group_id) == col(MatchRow.group_id), col(MemberRow.player_id) == player_id)
    in_group = or_(col(MatchRow.anonymous), exists().where(*named, col(MemberRow.name).is_not(None)))
    theirs_to_name = ~in_group
    for seat, owner in _SEATS.items():
        own = update(MatchRow).where(
            held, owner == player_id, col(MatchRow.origin) != "imported", ~lent, theirs_to_name
        )
        session.exec(own.values({f"{seat}_name": name}))
    challenged = update(MatchRow).where(col(MatchRow.invited_id) == player_id, col(MatchRow.pink_id).is_(None))
    session.exec(challenged.where(theirs_to_name).values(pink_name=name))
    remember_name(session, player_id, name)


def clear(session: Session, player_id: str) -> None:
    """Leave a bare id. A device's subscription and pushes go with its token."""
    for column in _OF_A_PLAYER:
        session.exec(delete(column.class_).where(column == player_id))
    blank_out(session, player_id)


def blank_out(session: Session, player_id: str, erase_ms: int | None = None) -> None:
    labels.retire(session, player_id)
    blank = PlayerRow(id=player_id, gone=True, seen_ms=None, erase_ms=erase_ms)
    change(session, player_id, **blank.model_dump(exclude={"id"}))


def clear_some(session: Session, player_id: str, most: int) -> bool:
    """A part of what `clear` deletes. False if there was nothing."""
    for column in _OF_A_PLAYER:
        key = list(table_of(column.class_).primary_key)
        some = core_select(*key).where(column == player_id).limit(most)
        if session.connection().execute(delete(table_of(column.class_)).where(tuple_(*key).in_(some))).rowcount:
            return True
    return False
