"""Players whom a group makes from a class list, and their keys."""

import asyncio
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlmodel import Session

from app.core.db.store import Store
from app.core.live.hub import Hub
from app.core.live.topics import player_topic
from app.core.refusals import Conflict, Forbidden
from app.core.system import digest, wall_us
from app.groups import access
from app.groups.access import Role
from app.groups.presence import GroupPresence
from app.groups.queries import members
from app.groups.tables import MemberRow
from app.players.key_text import key_hash, new_key
from app.players.keys import stamp_of
from app.players.player import Player
from app.players.queries import devices, players
from app.players.tables import PlayerRow
from app.rules import phrase


@dataclass(frozen=True, slots=True)
class Issued:
    id: str
    key: str = field(repr=False)


def shown_already() -> Conflict:
    return Conflict("key_made", phrase("Those cards were made already, and are shown only once."))


class Pupils:
    def __init__(self, store: Store, hub: Hub, rooms: GroupPresence) -> None:
        self._store, self._hub, self._rooms = store, hub, rooms

    async def require_may_add(self, group_id: str, leader: Player, count: int = 0) -> None:
        """So that a list is not read, nor keys made, for someone who is going to be refused."""
        await self._store.read(_require_may_add, group_id, leader, count, lock=False)

    async def add(self, group_id: str, leader: Player, names: Sequence[str], once: str = "") -> list[Issued]:
        """In the order of the names. A second call with the same `once` and names is refused."""
        await self.require_may_add(group_id, leader, len(names))
        seed = f"pupil:{group_id}:{once or secrets.token_hex(16)}:{digest(repr(list(names)))}"
        issued, hashes = await _new_keys([digest(f"{seed}:{number}")[:20] for number in range(len(names))])

        def write(session: Session) -> None:
            _require_may_add(session, group_id, leader, len(names), lock=True)
            if players.find(session, issued[0].id):
                raise shown_already()
            made, now = list(zip(issued, names, hashes, strict=True)), wall_us()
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

        await self._store.write(write)
        self._rooms.tell(group_id)
        return issued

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
                raise shown_already()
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


def _require_may_add(session: Session, group_id: str, leader: Player, count: int, lock: bool) -> None:
    group = access.led(session, group_id, leader, lock=lock)
    access.require_own_names(group)
    access.require_room(session, group, count)


def _require_made(session: Session, group_id: str, leader: Player, player_ids: Sequence[str], lock: bool) -> None:
    access.led(session, group_id, leader, lock=lock, even_archived=True)
    made = all(access.member_of(session, group_id, each).made for each in player_ids)
    if not made or members.leads_any(session, player_ids):  # or one group's leader could take over another
        raise Forbidden(
            "own_key", phrase("That player's key is their own. Only a key that this group made can be replaced.")
        )
