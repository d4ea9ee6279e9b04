"""Players whom a group makes from a class list, and their keys."""

import asyncio
import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from sqlmodel import Session

from app.groups import access
from app.groups.access import Role
from app.groups.rooms import Rooms
from app.live.hub import Hub
from app.live.topics import player_topic
from app.players.device import digest
from app.players.key_text import key_hash, new_key
from app.players.keys import stamp_of
from app.players.player import Player
from app.rules import phrase
from app.storage.queries import devices, labels, members, players
from app.storage.store import Store
from app.storage.tables import MemberRow, PlayerRow
from app.system import wall_us
from app.text.name_rules import look_of
from app.text.refusals import Conflict, Forbidden


@dataclass(frozen=True, slots=True)
class Issued:
    id: str
    key: str = field(repr=False)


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


def _shown_already() -> Conflict:
    return Conflict("key_made", phrase("Those cards were made already, and are shown only once."))


class Pupils:
    def __init__(self, store: Store, hub: Hub, rooms: Rooms) -> None:
        self._store, self._hub, self._rooms = store, hub, rooms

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
        issued, hashes = await _new_keys([secrets.token_hex(10) for _ in names])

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
        self._rooms.tell(group_id)
        return added

    async def never_came(self, group_id: str, leader: Player) -> list[str]:
        def read(session: Session) -> list[str]:
            access.led(session, group_id, leader, lock=False, even_archived=True)
            return members.never_came(session, group_id)

        return await self._store.read(read)

    async def stamp(self, player_ids: Sequence[str]) -> str:
        """Stands for these players' keys as they are now."""
        return await self._store.read(_stamp, player_ids)

    async def replace_keys(
        self, group_id: str, leader: Player, player_ids: Sequence[str], stamp: str | None = None
    ) -> list[Issued]:
        """Their devices are signed out, since someone else may have had the card."""
        await self._store.read(_require_made, group_id, leader, player_ids, lock=False)
        issued, hashes = await _new_keys(player_ids)

        def write(session: Session) -> None:
            _require_made(session, group_id, leader, player_ids, lock=True)
            if stamp not in (None, _stamp(session, player_ids)):
                raise _shown_already()
            for player_id, hashed in zip(player_ids, hashes, strict=True):
                players.change(session, player_id, key_hash=hashed)
                devices.remove(session, player_id, [each.hash for each in devices.of_player(session, player_id)])

        await self._store.write(write)
        for player_id in player_ids:
            self._hub.tell_everywhere(player_topic(player_id), "signed out")
        return issued


async def _new_keys(player_ids: Sequence[str]) -> tuple[list[Issued], list[str]]:
    issued = [Issued(player_id, new_key()) for player_id in player_ids]
    return issued, await asyncio.to_thread(lambda: [key_hash(each.key) for each in issued])


def _stamp(session: Session, player_ids: Sequence[str]) -> str:
    return digest("".join(stamp_of(row) for each in player_ids if (row := players.find(session, each))))[:16]


def _new_names(
    session: Session, group_id: str, leader: Player, names: Sequence[str], namesakes: Sequence[str] | None, lock: bool
) -> tuple[list[str], list[str]]:
    group = access.led(session, group_id, leader, lock=lock)
    access.require_own_names(group)
    inside = [] if namesakes is None else [name for name in members.names_inside(session, group_id) if name]
    new, known = split_by_namesakes(names, split_by_namesakes(inside, namesakes or ())[0])
    access.require_room(session, group, len(new))
    return new, known


def _require_made(session: Session, group_id: str, leader: Player, player_ids: Sequence[str], lock: bool) -> None:
    access.led(session, group_id, leader, lock=lock, even_archived=True)
    made = all(access.member_of(session, group_id, each).made for each in player_ids)
    if not made or members.leads_any(session, player_ids):  # or one group's leader could take over another
        raise Forbidden(
            "own_key", phrase("That player's key is their own. Only a key that this group made can be replaced.")
        )
