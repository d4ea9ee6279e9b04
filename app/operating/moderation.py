"""Removing a match or a group, and letting back in someone who has lost their key."""

import asyncio
from collections.abc import Iterable

from sqlmodel import Session

from app.groups import membership
from app.groups.tidying import Tidying
from app.groups.tournaments import progress
from app.live.hub import Hub
from app.live.topics import player_topic
from app.operating.removal import Removal
from app.players.key_text import key_hash, new_key
from app.players.player import Player, locked
from app.storage.backup import erasures
from app.storage.queries import devices, groups, matches, players
from app.storage.store import Store
from app.storage.tables import MatchRow


class Moderation:
    def __init__(self, store: Store, hub: Hub, tidying: Tidying, matches: Removal) -> None:
        self._store, self._hub, self._tidying, self._matches = store, hub, tidying, matches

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

    async def remove_match(self, match: MatchRow) -> None:
        """A group's is stopped first, or its tournament would wait for it for ever."""
        if match.group_id and not match.blocked:
            await self._tidying.stop(match.id)
        await self._matches.remove([match.id])

    async def remove_matches(self, match_ids: Iterable[str]) -> None:
        for match_id in match_ids:
            if match := await self._store.read(matches.find, match_id):
                await self.remove_match(match)

    async def remove_group(self, group_id: str) -> None:
        """As a leader's deleting does: its members keep their matches and their keys."""

        def archive(session: Session) -> None:
            if group := groups.find(session, group_id, lock=True):
                group.archived = True
                progress.close_all(session, group_id)

        def delete(session: Session) -> list[str]:
            groups.find(session, group_id, lock=True)
            for player_id in membership.unused(session, group_id):
                players.clear(session, player_id)
            leaders = groups.leaders(session, group_id)
            groups.remove(session, group_id)
            return leaders

        await self._store.write(archive)
        await asyncio.to_thread(erasures.note, self._store.database, erasures.Kind.GROUP, [group_id])
        await self._tidying.tidy(group_id)
        for player_id in await self._store.write(delete):
            self._hub.tell_everywhere(player_topic(player_id), "changed in a group")
        await self._tidying.tidy(group_id)
