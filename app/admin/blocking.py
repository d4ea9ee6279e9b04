"""Blocking a player, a match or a group. Nothing is deleted, so it can be undone."""

from contextlib import suppress

from sqlmodel import Session

from app.admin.forgetting import Forgetting
from app.admin.queries import removal
from app.core.db.store import Store
from app.core.live.hub import Hub
from app.core.live.topics import inbox_topic, match_topic, player_topic
from app.engine import Busy
from app.groups import hooks, membership
from app.groups.access import no_such_group
from app.groups.cleanup import Cleanup
from app.groups.queries import groups
from app.groups.tables import GroupRow
from app.inbox.push import queries as push_queries
from app.matches.cache import no_such_match
from app.matches.game_time import GameTime
from app.matches.model.state import Status
from app.matches.tables import MatchRow
from app.players.player import Player, locked
from app.players.queries import devices, players


class Blocking:
    def __init__(self, store: Store, hub: Hub, cleanup: Cleanup, forgetting: Forgetting, time: GameTime) -> None:
        self._store, self._hub, self._cleanup, self._forgetting = store, hub, cleanup, forgetting
        self._time = time

    async def block_player(self, player_id: str) -> None:
        """They keep their devices, so that they can be told, and can come back if they are unblocked."""

        def write(session: Session) -> list[str]:
            group_ids = membership.withdraw_everywhere(session, player_id)
            locked(session, player_id).blocked = True
            devices.end_links(session, [player_id])
            push_queries.unsubscribe(session, [each.hash for each in devices.of_player(session, player_id)])
            for _, member in groups.of_player(session, player_id):
                member.seeks_until_ms = 0
            return group_ids

        group_ids = await self._store.write(write)
        self._hub.tell_everywhere(player_topic(player_id), "blocked")
        await self._forgetting.leave_nobody_waiting(Player(player_id))
        await self._forgetting.settle_pairings(Player(player_id), group_ids)

    async def unblock_player(self, player_id: str) -> None:
        await self._store.write(players.change, player_id, blocked=False)
        self._hub.tell_everywhere(player_topic(player_id), "unblocked")

    async def block_match(self, match_id: str) -> None:
        """One that is open is stopped first, since nothing can change it afterwards."""

        def write(session: Session) -> MatchRow:
            match = _locked_match(session, match_id)
            match.blocked = match.blocked or match.status not in (Status.WAITING, Status.PLAYING)
            return match

        while not (match := await self._store.write(write)).blocked:
            await self._cleanup.stop(match_id)
        self._announce(match)

    async def unblock_match(self, match_id: str) -> None:
        def write(session: Session) -> MatchRow:
            return _locked_match(session, match_id).sqlmodel_update({"blocked": False})

        self._announce(await self._store.write(write))

    async def block_group(self, group_id: str) -> None:
        """It is archived too, which pauses its tournaments, stops its other matches and closes its code."""
        await self._set_group_blocked(group_id, blocked=True)

    async def unblock_group(self, group_id: str) -> None:
        """It stays archived until a leader brings it back. The public group opens at once if it has no leader."""
        await self._set_group_blocked(group_id, blocked=False)

    async def _set_group_blocked(self, group_id: str, *, blocked: bool) -> None:
        now_ms = await self._time.now()

        def write(session: Session) -> None:
            group = _locked_group(session, group_id)
            group.blocked = blocked
            archived = blocked or not group.public or bool(groups.leaders(session, group_id))
            if group.archived != archived:
                group.archived = archived
                hooks.archived(session, group_id, archived, now_ms)

        await self._store.write(write)
        with suppress(Busy):  # a board that the solver cannot lay now is left to the director's next look
            await self._cleanup.settle_matches(group_id)

    def _announce(self, match: MatchRow) -> None:
        self._hub.tell_everywhere(match_topic(match.id), "committed", match.seq + 1)
        for player_id in filter(None, {match.orange_id, match.pink_id, match.invited_id}):
            self._hub.tell_everywhere(inbox_topic(player_id), "changed")


def _locked_match(session: Session, match_id: str) -> MatchRow:
    for match in removal.lock_matches(session, [match_id]):
        return match
    raise no_such_match()


def _locked_group(session: Session, group_id: str) -> GroupRow:
    if group := groups.find(session, group_id, lock=True):
        return group
    raise no_such_group()
