"""What leaders do about members, and a member's leaving."""

from collections.abc import Collection

from sqlmodel import Session

from app.core.db.store import Store
from app.core.live.hub import Hub
from app.core.live.topics import player_topic
from app.core.refusals import Conflict
from app.core.system import is_id
from app.groups import access, membership
from app.groups.access import INSIDE, MOST_LEADERS, Role
from app.groups.cleanup import Cleanup
from app.groups.presence import GroupPresence
from app.groups.queries import groups, labels, members
from app.groups.tables import MemberRow
from app.players.player import Player
from app.players.queries import players
from app.rules import Malformed, phrase
from app.rules.names import clean_name

_LISTED = (*INSIDE, Role.WAITING)


class Members:
    def __init__(self, store: Store, hub: Hub, presence: GroupPresence, cleanup: Cleanup) -> None:
        self._store, self._hub, self._presence, self._cleanup = store, hub, presence, cleanup

    async def approve(self, group_id: str, leader: Player, player_ids: Collection[str]) -> None:
        """Those of them who are still waiting."""

        def write(session: Session) -> None:
            group = access.led(session, group_id, leader)
            waiting = [
                each
                for each in members.every(session, group_id)
                if each.role == Role.WAITING and each.player_id in player_ids
            ]
            access.require_space(session, group, len(waiting))
            for member in waiting:
                member.role = Role.MEMBER.value

        await self._store.write(write)
        self._presence.tell(group_id)

    async def rename(self, group_id: str, leader: Player, player_id: str, typed: str | None) -> None:
        """In the group and its matches. A player whom the group made is renamed everywhere."""
        name = clean_name(typed)
        if name is None:
            raise Malformed("bad_name", phrase("Type a name."))

        def write(session: Session) -> None:
            access.require_own_names(access.led(session, group_id, leader))
            member = access.member_of(session, group_id, player_id, _LISTED)
            member.name = name
            groups.name_seats(session, group_id, player_id, name)
            if member.made:
                players.rename(session, player_id, name)
            labels.give(session, [player_id])

        await self._store.write(write)
        self._changed(group_id, player_id)

    async def set_leader(self, group_id: str, leader: Player, player_id: str, leads: bool) -> None:
        """A leader is never remembered on a shared device, so needs a key. No other leader can replace it."""

        def write(session: Session) -> None:
            group = access.led(session, group_id, leader)
            member = access.member_of(session, group_id, player_id)
            if leads == (member.role == Role.LEADER):
                return
            if not leads:
                _require_another_leader(session, member)
                access.require_space(session, group, 1)
            elif members.count(session, group_id, Role.LEADER) >= MOST_LEADERS:
                raise Conflict("group_full", phrase("A group can have %(most)s leaders.", most=MOST_LEADERS))
            elif not ((stored := players.find(session, player_id)) and stored.key_hash):
                raise Conflict(
                    "leader_needs_key", phrase("A leader needs a key. Ask them to get theirs in Settings first.")
                )
            member.role, member.made = (Role.LEADER if leads else Role.MEMBER).value, False

        await self._store.write(write)
        self._changed(group_id, player_id)

    async def remove(self, group_id: str, asker: Player, player_id: str, *, only_if_waiting: bool = False) -> None:
        """Anyone can remove themselves, and a leader anyone."""

        def write(session: Session) -> None:
            leaving = player_id == asker.id
            if not leaving:
                access.led(session, group_id, asker, even_archived=True)
            elif (
                not (is_id(group_id) and groups.find(session, group_id, lock=True))
                or access.role_in(session, group_id, asker) not in _LISTED
            ):
                raise access.no_such_group()
            member = access.member_of(session, group_id, player_id, (Role.WAITING,) if only_if_waiting else _LISTED)
            _require_another_leader(session, member)
            unused = player_id in membership.unused(session, group_id)
            membership.end(session, member, by_leader=not leaving)
            if unused:
                session.flush()
                players.clear(session, player_id)

        await self._store.write(write)
        self._changed(group_id, player_id)
        await self._cleanup.settle_matches(group_id, player_id)

    def _changed(self, group_id: str, player_id: str) -> None:
        self._hub.tell_everywhere(player_topic(player_id), "changed in a group")
        self._presence.tell(group_id)


def _require_another_leader(session: Session, member: MemberRow) -> None:
    if member.role == Role.LEADER and members.count(session, member.group_id, Role.LEADER) == 1:
        raise Conflict("last_leader", phrase("A group needs a leader. Add another first, or delete the group."))
