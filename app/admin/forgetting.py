"""Being forgotten, which touches everything that is held on a player.

The first transaction shuts them out. The rest are short, so that no move waits behind a long history, and can be
repeated, so that any server finishes what a crash has left.
"""

import asyncio
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from sqlmodel import Session

from app.admin.player_data import PLAYER_DATA
from app.core.db.backup import erasures
from app.core.db.store import Store
from app.core.jobs import Background, gently
from app.core.live.hub import Hub
from app.core.live.topics import player_topic
from app.core.refusals import NotFound
from app.core.system import wall_ms
from app.engine import Busy
from app.groups import membership
from app.groups.cleanup import Cleanup
from app.groups.queries import groups
from app.matches.actions import Actions
from app.matches.challenges import queries as challenge_queries
from app.matches.queries import history
from app.players import keys
from app.players.keys import Proof
from app.players.player import Player
from app.players.queries import players

ORPHAN_MS = 10_000
"""If erasing has taken no step for this long, its server has stopped, and another takes over."""
LOOK_SECONDS = 5
SCRUB_SECONDS = 10
MATCHES_AT_ONCE = 40
_ROWS_AT_ONCE = 500
_PATIENCE_SECONDS = 5
"""How long a request waits for the end, before it is answered with the work going on."""


class Forgetting:
    def __init__(self, store: Store, hub: Hub, actions: Actions, cleanup: Cleanup, background: Background) -> None:
        self._store, self._hub, self._actions, self._cleanup = store, hub, actions, cleanup
        self._background = background

    def start(self) -> None:
        self._background.every(LOOK_SECONDS, self._resume_abandoned)
        self._background.every(SCRUB_SECONDS, partial(asyncio.to_thread, self._store.database.scrub))

    async def forget(self, proof: Proof) -> None:
        """At the player's own wish."""
        player, stopped = proof.device.player, asyncio.Event()

        async def erase() -> None:
            try:
                await self._erase(player)
            finally:
                stopped.set()

        await self._shut_out(player, lambda session: bool(keys.require(session, proof)))
        self._background.start(("erase", player.id), erase)
        with suppress(TimeoutError):
            await asyncio.wait_for(stopped.wait(), _PATIENCE_SECONDS)

    async def remove(self, player: Player, only_if: Callable[[Session], bool] = lambda _: True) -> None:
        """For the operator and for retention. It waits for the end. `only_if` is asked with the player locked."""
        if await self._shut_out(player, only_if):
            await self._erase(player)

    async def leave_nobody_waiting(self, player: Player) -> None:
        """Resign their matches with friends, and end their invites and challenges."""
        while waiting := await self._store.read(_open_matches, player.id):
            for match_id in waiting:
                with suppress(NotFound):
                    await self._actions.walk_away(match_id, player)

    async def settle_pairings(self, player: Player, group_ids: Iterable[str]) -> None:
        """In these groups' tournaments, as if they had withdrawn."""
        for group_id in group_ids:
            with suppress(Busy):  # a board that the solver cannot lay now is left to the director's next look
                await self._cleanup.settle_matches(group_id, gone=player.id)

    async def _shut_out(self, player: Player, allowed: Callable[[Session], bool]) -> bool:
        def write(session: Session) -> bool:
            for feature in PLAYER_DATA:
                feature.before_forgetting(session, player.id)
            players.lock(session, player.id)
            if not allowed(session):
                return False
            for feature in PLAYER_DATA:
                feature.shut_out(session, player.id)
            players.mark_gone(session, player.id, wall_ms() + ORPHAN_MS)
            return True

        if done := await self._store.write(write):
            self._hub.tell_everywhere(player_topic(player.id), "forgotten")
        return done

    async def _erase(self, player: Player) -> None:
        await asyncio.to_thread(erasures.note, self._store.database, erasures.ErasedKind.PLAYER, [player.id])
        await self.leave_nobody_waiting(player)
        await self.settle_pairings(player, await self._store.write(_leave_groups, player.id))
        while await gently(self._store.write(_erase_some, player.id)):
            pass
        self._hub.tell_everywhere(player_topic(player.id), "forgotten")

    async def _resume_abandoned(self) -> None:
        for player_id in await self._store.read(players.due_for_erasing, wall_ms()):
            self._background.start(("erase", player_id), partial(self._erase, Player(player_id)))


def _open_matches(session: Session, player_id: str) -> list[str]:
    return history.open_with_friends(session, player_id, _ROWS_AT_ONCE) + challenge_queries.waiting_for(
        session, player_id
    )


def _leave_groups(session: Session, player_id: str) -> list[str]:
    group_ids = [group.id for group, _ in groups.of_player(session, player_id)]
    membership.forget(session, player_id)
    return group_ids


def _erase_some(session: Session, player_id: str) -> bool:
    """False once it is all done."""
    players.postpone_erasing(session, player_id, wall_ms() + ORPHAN_MS)
    if any(feature.erase_some(session, player_id, MATCHES_AT_ONCE) for feature in PLAYER_DATA):
        return True
    if players.clear_some(session, player_id, _ROWS_AT_ONCE):
        return True
    players.mark_gone(session, player_id)
    return False
