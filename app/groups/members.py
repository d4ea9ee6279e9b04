"""What leaders do about members, and a member's leaving."""

from collections.abc import Collection

from sqlmodel import Session

from app.core.db.store import Store
from app.core.live.hub import Hub
from app.core.live.topics import player_topic
from app.core.refusals import Conflict
from app.core.system import is_id
from app.groups import access, membership
from app.groups.access import LISTED, MOST_LEADERS, Role
from app.groups.cleanup import Cleanup
from app.groups.presence import GroupPresence
from app.groups.privacy import LEFT
from app.groups.queries import groups, labels, members
from app.groups.tables import MemberRow
from app.players.managed import require_unmanaged
from app.players.player import Player
from app.players.queries import players
from app.rules import Malformed, phrase
from app.rules.names import clean_name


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
        """In the group and its matches. Its own pupil is renamed everywhere."""
        name = clean_name(typed)
        if name is None:
            raise Malformed("bad_name", phrase("Type a name."))

        def write(session: Session) -> None:
            access.require_own_names(access.led(session, group_id, leader))
            member = access.member_of(session, group_id, player_id, LISTED)
            member.name = name
            groups.name_seats(session, group_id, player_id, name)
            if players.pupil_of(session, player_id) == group_id:
                players.rename(session, player_id, name)
            labels.give(session, [player_id])

        await self._store.write(write)
        self._changed(group_id, player_id)

    async def set_leader(self, group_id: str, leader: Player, player_id: str, leads: bool) -> None:
        """A leader needs a key, which no other leader can replace. So a pupil who is promoted is a pupil no more."""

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
            if players.pupil_of(session, player_id) == group_id:
                membership.hand_over(session, player_id, None)
            require_unmanaged(session, player_id)
            member.role = (Role.LEADER if leads else Role.MEMBER).value

        await self._store.write(write)
        self._changed(group_id, player_id)

    async def remove(self, group_id: str, asker: Player, player_id: str, *, only_if_waiting: bool = False) -> None:
        """Anyone but a pupil can remove themselves, and a leader anyone. A pupil is erased unless restored in time."""

        def write(session: Session) -> None:
            leaving = player_id == asker.id
            if leaving:
                require_unmanaged(session, player_id)
                group = groups.find(session, group_id, lock=True) if is_id(group_id) else None
                if not group or group.erase_after_ms or access.role_in(session, group_id, asker) not in LISTED:
                    raise access.no_such_group()
            else:
                access.led(session, group_id, asker, even_archived=True)
            member = access.member_of(session, group_id, player_id, (Role.WAITING,) if only_if_waiting else LISTED)
            _require_another_leader(session, member)
            membership.end(session, member, by_leader=not leaving)
            if players.pupil_of(session, player_id) == group_id:
                players.change(session, player_id, erase_after_ms=membership.undo_deadline_ms())

        await self._store.write(write)
        self._hub.tell_everywhere(player_topic(player_id), LEFT)
        await self._cleanup.settle_matches(group_id, player_id)

    def _changed(self, group_id: str, player_id: str) -> None:
        self._hub.tell_everywhere(player_topic(player_id), "changed in a group")
        self._presence.tell(group_id)


def _require_another_leader(session: Session, member: MemberRow) -> None:
    if member.role == Role.LEADER and members.count(session, member.group_id, Role.LEADER) == 1:
        raise Conflict("last_leader", phrase("A group needs a leader. Add another first, or delete the group."))
