"""The players whom a group manages: making them from a class list, and restoring, releasing and moving them."""

import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlmodel import Session

from app.core.db.store import Store
from app.core.live.hub import Hub
from app.core.live.topics import player_topic
from app.core.refusals import Conflict
from app.core.system import is_id, wall_ms, wall_us
from app.groups import access, membership
from app.groups.access import Role
from app.groups.cards import Issued, new_keys
from app.groups.cleanup import Cleanup
from app.groups.presence import GroupPresence
from app.groups.privacy import LEFT
from app.groups.queries import groups, labels, members
from app.groups.tables import MemberRow
from app.players.player import Player
from app.players.queries import devices, players
from app.players.tables import PlayerRow
from app.rules import phrase
from app.rules.names import look_of


@dataclass(frozen=True, slots=True)
class Added:
    pupils: list[tuple[str, Issued]]
    """With their names, in the list's order."""
    already_in: list[str]


@dataclass(frozen=True, slots=True)
class Removed:
    id: str
    name: str | None
    number: int
    erase_after_ms: int


def require_own_pupil(session: Session, group_id: str, leader: Player, player_id: str, lock: bool = False) -> None:
    """One who is waiting or has been removed too."""
    access.led(session, group_id, leader, lock=lock, even_archived=True)
    access.pupil_in(session, group_id, player_id, tuple(Role))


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
    def __init__(self, store: Store, hub: Hub, presence: GroupPresence, cleanup: Cleanup) -> None:
        self._store, self._hub, self._presence, self._cleanup = store, hub, presence, cleanup

    async def require_may_add(self, group_id: str, leader: Player) -> None:
        """So that a list is not read for someone who is going to be refused."""
        await self._store.read(_new_names, group_id, leader, (), (), lock=False)

    async def add(
        self,
        group_id: str,
        leader: Player,
        names: Sequence[str],
        namesakes: Sequence[str] | None = (),
        *,
        with_keys: bool = True,
    ) -> Added:
        """Those whom the group does not have yet. Each of `namesakes` is a member who is known to be someone else.

        With `None`, all the members are. Without keys, they sign in only by their pictures, and each `key` is empty.
        """
        await self._store.read(_new_names, group_id, leader, names, namesakes, lock=False)
        ids = [secrets.token_hex(10) for _ in names]
        issued, hashes = await new_keys(ids) if with_keys else ([Issued(each, "") for each in ids], [None] * len(ids))

        def write(session: Session) -> Added:
            new, known = _new_names(session, group_id, leader, names, namesakes, lock=True)
            made, now = list(zip(issued, new, hashes, strict=False)), wall_us()
            session.add_all(
                PlayerRow(id=each.id, name=name, key_hash=hashed, pupil_of=group_id) for each, name, hashed in made
            )
            session.flush()
            session.add_all(
                MemberRow(
                    group_id=group_id,
                    player_id=each.id,
                    role=Role.MEMBER.value,
                    name=name,
                    joined_us=now + number,
                )
                for number, (each, name, _) in enumerate(made)
            )
            labels.give(session, [each.id for each, *_ in made])
            return Added([(name, each) for each, name, _ in made], known)

        added = await self._store.write(write)
        self._presence.tell(group_id)
        return added

    async def removed(self, group_id: str, leader: Player) -> list[Removed]:
        """Those who can still be restored, the latest first."""

        def read(session: Session) -> list[Removed]:
            access.led(session, group_id, leader, lock=False, even_archived=True)
            return [Removed(*row) for row in members.removed_pupils(session, group_id, wall_ms())]

        return await self._store.read(read)

    async def restore(self, group_id: str, leader: Player, player_id: str) -> None:
        """With their card, label and rating. One who is in the group stays as they are."""

        def write(session: Session) -> None:
            group = access.led(session, group_id, leader, even_archived=True)
            member = access.pupil_in(session, group_id, player_id, tuple(Role))
            if member.role == Role.FORMER:
                access.require_space(session, group, 1)
                member.role, players.lock(session, player_id).erase_after_ms = Role.MEMBER.value, None

        await self._store.write(write)
        self._presence.tell(group_id)

    async def release(self, group_id: str, leader: Player, player_id: str) -> str:
        """Returns their own key. Their card ends, and so do the devices that it signed in."""
        await self._store.read(require_own_pupil, group_id, leader, player_id)
        [issued], [hashed] = await new_keys([player_id])

        def write(session: Session) -> None:
            access.led(session, group_id, leader, even_archived=True)
            access.pupil_in(session, group_id, player_id)
            membership.hand_over(session, player_id, None)
            players.change(session, player_id, key_hash=hashed)
            devices.remove(session, player_id, [each.hash for each in devices.of_player(session, player_id)])

        await self._store.write(write)
        self._hub.tell_everywhere(player_topic(player_id), "signed out")
        self._presence.tell(group_id)
        return issued.key

    async def move(self, group_id: str, leader: Player, player_ids: Sequence[str], to: str) -> None:
        """All or none. Ratings stay with the group in which they were earned."""
        moved = await self._store.write(_move, group_id, leader, [*dict.fromkeys(player_ids)], to)
        self._presence.tell(to)
        for player_id in moved:
            self._hub.tell_everywhere(player_topic(player_id), LEFT)
            await self._cleanup.settle_matches(group_id, player_id)


def _move(session: Session, group_id: str, leader: Player, player_ids: Sequence[str], to: str) -> list[str]:
    """Those who are there already are left out, so a form can be sent twice."""
    groups.lock_all(session.connection(), [*filter(is_id, (group_id, to))])
    access.led(session, group_id, leader, even_archived=True)
    target = access.led(session, to, leader)
    access.require_own_names(target)
    if to == group_id:
        raise Conflict("same_group", phrase("They are in that group already. Choose another."))
    there = set(members.pupils(session, to))
    going = [access.pupil_in(session, group_id, each) for each in player_ids if each not in there]
    access.require_space(session, target, len(going))
    for member in going:
        membership.hand_over(session, member.player_id, to)
        labels.reserve(session, to, member.player_id, players.name_of(session, member.player_id), member.number)
    for member in going:  # only now, so that two who move together keep each other's names
        membership.end(session, member, by_leader=True)
        membership.add(session, target, member.player_id, Role.MEMBER)
        access.member_of(session, to, member.player_id).name = players.name_of(session, member.player_id)
        labels.give(session, [member.player_id])
    return [member.player_id for member in going]


def _new_names(
    session: Session, group_id: str, leader: Player, names: Sequence[str], namesakes: Sequence[str] | None, lock: bool
) -> tuple[list[str], list[str]]:
    group = access.led(session, group_id, leader, lock=lock)
    access.require_own_names(group)
    inside = [] if namesakes is None else [name for name in members.names_inside(session, group_id) if name]
    new, known = split_by_namesakes(names, split_by_namesakes(inside, namesakes or ())[0])
    access.require_space(session, group, len(new))
    return new, known
