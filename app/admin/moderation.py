"""The operator's changes: removing a match or a group, replacing a key, naming a leader, and the public group."""

import asyncio
from collections.abc import Iterable

from sqlmodel import Session

from app.admin.forgetting import Forgetting
from app.admin.removal import Removal
from app.core.db.backup import erasures
from app.core.db.store import Store
from app.core.live.hub import Hub
from app.core.live.topics import player_topic
from app.core.refusals import Conflict
from app.core.system import wall_ms
from app.groups import access, hooks, membership, public_group
from app.groups.access import MOST_LEADERS, Role
from app.groups.cleanup import Cleanup
from app.groups.presence import GroupPresence
from app.groups.privacy import LEFT
from app.groups.queries import groups, members
from app.matches.queries import matches
from app.matches.tables import MatchRow
from app.players.key_text import key_hash, new_key
from app.players.player import Player, locked
from app.players.queries import devices, players
from app.rules import phrase


class Moderation:
    def __init__(
        self,
        store: Store,
        hub: Hub,
        cleanup: Cleanup,
        matches: Removal,
        presence: GroupPresence,
        forgetting: Forgetting,
    ) -> None:
        self._store, self._hub, self._cleanup, self._matches = store, hub, cleanup, matches
        self._presence, self._forgetting = presence, forgetting

    async def replace_key(self, player: Player) -> str:
        """Their devices are signed out, since someone else may have had the old one."""
        key = new_key()
        hashed = key_hash(key)

        def write(session: Session) -> None:
            locked(session, player.id).key_hash = hashed
            devices.remove(session, player.id, [each.hash for each in devices.of_player(session, player.id)])

        await self._store.write(write)
        self._hub.tell_everywhere(player_topic(player.id), "signed out")
        return key

    async def add_leader(self, group_id: str, player: Player) -> None:
        """They need not be in the group. If it is archived, it is for them to bring it back or delete it."""

        def write(session: Session) -> None:
            group = groups.find(session, group_id, lock=True)
            if group is None:
                raise access.no_such_group()
            locked(session, player.id)
            if members.count(session, group_id, Role.LEADER) >= MOST_LEADERS:
                raise Conflict("group_full", phrase("A group can have %(most)s leaders.", most=MOST_LEADERS))
            if players.pupil_of(session, player.id):
                membership.hand_over(session, player.id, None)  # no leader manages another
            membership.add(session, group, player.id, Role.LEADER)

        await self._store.write(write)
        self._hub.tell_everywhere(player_topic(player.id), "changed in a group")
        self._presence.tell(group_id)

    async def set_public(self, group_id: str, public: bool) -> None:
        """Any other group that was public becomes private."""

        def write(session: Session) -> None:
            group = groups.find(session, group_id, lock=True)
            if group is None:
                raise access.no_such_group()
            if public:
                public_group.make_public(session, group)
            else:
                public_group.make_private(session)

        await self._store.write(write)
        self._presence.tell(group_id)

    async def remove_match(self, match: MatchRow) -> None:
        """A group's is stopped first, or its tournament would wait for it for ever."""
        if match.group_id and not match.blocked:
            await self._cleanup.stop(match.id)
        await self._matches.remove([match.id])

    async def remove_matches(self, match_ids: Iterable[str]) -> None:
        for match_id in match_ids:
            if match := await self._store.read(matches.find, match_id):
                await self.remove_match(match)

    async def remove_group(self, group_id: str) -> None:
        """No backup brings it back."""
        await asyncio.to_thread(erasures.note, self._store.database, erasures.ErasedKind.GROUP, [group_id])
        await self.erase_group(group_id)

    async def erase_group(self, group_id: str) -> None:
        """For good, with its pupils. Its other members keep their matches and their keys."""

        def close(session: Session) -> list[str]:
            if group := groups.find(session, group_id, lock=True):
                group.archived, group.erase_after_ms = True, wall_ms()  # so a server finishes this if it is cut short
                hooks.closed(session, group_id)
            return members.pupils(session, group_id, tuple(Role))

        def delete(session: Session) -> list[str]:
            groups.find(session, group_id, lock=True)
            player_ids = [each.player_id for each in members.every(session, group_id)]
            membership.remove_group(session, group_id)
            return player_ids

        pupils = await self._store.write(close)
        await self._cleanup.settle_matches(group_id)
        for player_id in pupils:
            await self._forgetting.remove(Player(player_id))
        for player_id in await self._store.write(delete):
            self._hub.tell_everywhere(player_topic(player_id), LEFT)
        await self._cleanup.settle_matches(group_id)
