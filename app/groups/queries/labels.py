"""The numbers that tell namesakes apart in a group, as in "Ana (2)". A label never passes to another player."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection

from sqlalchemy import delete, exists, func, update
from sqlalchemy.orm import aliased
from sqlmodel import Session, col, select

from app.core.db.tables import insert_if_new
from app.groups.tables import LabelRow, MemberRow
from app.players.tables import PlayerRow
from app.rules.names import look_of

_holder = col(LabelRow.player_id)


def key_of(group_id: str, name: str | None, number: int = 0) -> str:
    """A hash, so that a name that was changed is not kept. "Ana" and "Ana (1)" are one label."""
    label = look_of(name or "Player") + (f" ({number})" if number else "")
    return hashlib.sha256(f"{group_id}:{label.removesuffix(' (1)')}".encode()).hexdigest()[:20]


def give(session: Session, player_ids: Collection[str]) -> None:
    """After these players have joined a group or changed a name. Whoever has a label for their name keeps it."""
    session.flush()
    named = select(MemberRow, func.coalesce(MemberRow.name, PlayerRow.name)).join(PlayerRow)
    theirs = named.where(col(MemberRow.player_id).in_(player_ids)).order_by(col(MemberRow.joined_us))
    found = [(member, name, key_of(member.group_id, name)) for member, name in session.exec(theirs)]
    if not found:
        return
    together = Counter(name_key for *_, name_key in found)
    taken: defaultdict[str, dict[int, str | None]] = defaultdict(dict)
    given = select(LabelRow.name_key, LabelRow.number, LabelRow.player_id).where(col(LabelRow.name_key).in_(together))
    for name_key, number, player_id in session.exec(given):
        taken[name_key][number] = player_id
    for member, name, name_key in found:
        holders = taken[name_key]
        if own := [number for number, holder in holders.items() if holder == member.player_id]:
            member.number = member.number if member.number in own else min(own)
            continue
        number = max(*holders, 1) + 1 if holders else int(together[name_key] > 1)
        row = {"group_id": member.group_id, "name_key": name_key, "player_id": member.player_id}
        while not insert_if_new(session, LabelRow, key=key_of(member.group_id, name, number), number=number, **row):
            number = max(number, 1) + 1
        member.number, holders[number] = number, member.player_id


def reserve(session: Session, group_id: str, player_id: str, name: str | None, number: int) -> None:
    """Let a pupil bring their label from another group, unless someone has had it in this one."""
    row = {"group_id": group_id, "name_key": key_of(group_id, name), "player_id": player_id}
    insert_if_new(session, LabelRow, key=key_of(group_id, name, number), number=number, **row)


def hand_to(session: Session, guest_id: str, keeper_id: str) -> None:
    """The two are one person."""
    session.exec(update(LabelRow).where(_holder == guest_id).values(player_id=keeper_id))


def retire(session: Session, player_id: str) -> None:
    """An erased player's labels stay taken, until all who have had that name are erased too."""
    name_keys = session.exec(select(LabelRow.name_key).where(_holder == player_id)).all()
    if name_keys:
        session.exec(update(LabelRow).where(_holder == player_id).values(player_id=None))
        other = aliased(LabelRow)
        held = exists().where(col(other.name_key) == LabelRow.name_key, col(other.player_id).is_not(None))
        session.exec(delete(LabelRow).where(col(LabelRow.name_key).in_(name_keys), ~held))
