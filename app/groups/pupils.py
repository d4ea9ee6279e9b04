"""Players whom a group makes from a class list."""

import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlmodel import Session

from app.core.db.store import Store
from app.core.system import wall_us
from app.groups import access
from app.groups.access import Role
from app.groups.cards import Issued, new_keys
from app.groups.presence import GroupPresence
from app.groups.queries import labels, members
from app.groups.tables import MemberRow
from app.players.player import Player
from app.players.tables import PlayerRow
from app.rules.names import look_of


@dataclass(frozen=True, slots=True)
class Added:
    pupils: list[tuple[str, Issued]]
    """With their names, in the list's order."""
    already_in: list[str]


def split_by_namesakes(names: Iterable[str], inside: Iterable[str | None]) -> tuple[list[str], list[str]]:
    """The names that are new, and those that are not. Each name inside accounts for one on the list."""
    unmatched = Counter(look_of(name) for name in inside if name)
    new: list[str] = []
    known: list[str] = []
    for name in names:
        unmatched[look_of(name)] -= 1
        (new if unmatched[look_of(name)] < 0 else known).append(name)
    return new, known


class Pupils:
    def __init__(self, store: Store, presence: GroupPresence) -> None:
        self._store, self._presence = store, presence

    async def require_may_add(self, group_id: str, leader: Player) -> None:
        """So that a list is not read for someone who is going to be refused."""
        await self._store.read(_new_names, group_id, leader, (), (), lock=False)

    async def add(
        self, group_id: str, leader: Player, names: Sequence[str], namesakes: Sequence[str] | None = ()
    ) -> Added:
        """Those whom the group does not have yet. Each of `namesakes` is a member who is known to be someone else.

        With `None`, all the members are.
        """
        await self._store.read(_new_names, group_id, leader, names, namesakes, lock=False)
        issued, hashes = await new_keys([secrets.token_hex(10) for _ in names])

        def write(session: Session) -> Added:
            new, known = _new_names(session, group_id, leader, names, namesakes, lock=True)
            made, now = list(zip(issued, new, hashes, strict=False)), wall_us()
            session.add_all(PlayerRow(id=each.id, name=name, key_hash=hashed) for each, name, hashed in made)
            session.flush()
            session.add_all(
                MemberRow(
                    group_id=group_id,
                    player_id=each.id,
                    role=Role.MEMBER.value,
                    name=name,
                    made=True,
                    joined_us=now + number,
                )
                for number, (each, name, _) in enumerate(made)
            )
            labels.give(session, [each.id for each, *_ in made])
            return Added([(name, each) for each, name, _ in made], known)

        added = await self._store.write(write)
        self._presence.tell(group_id)
        return added


def _new_names(
    session: Session, group_id: str, leader: Player, names: Sequence[str], namesakes: Sequence[str] | None, lock: bool
) -> tuple[list[str], list[str]]:
    group = access.led(session, group_id, leader, lock=lock)
    access.require_own_names(group)
    inside = [] if namesakes is None else [name for name in members.names_inside(session, group_id) if name]
    new, known = split_by_namesakes(names, split_by_namesakes(inside, namesakes or ())[0])
    access.require_space(session, group, len(new))
    return new, known
