"""Being forgotten, which touches everything that is held on a player."""

from sqlmodel import Session

from app.groups import membership
from app.groups.tidying import Tidying
from app.live.hub import Hub
from app.live.topics import player_topic
from app.matches.actions import Actions
from app.matches.rows import terms_of
from app.players import keys
from app.players.keys import Proof
from app.players.player import Player
from app.storage.queries import challenges, history, inbox, players
from app.storage.store import Store


class Forgetting:
    def __init__(self, store: Store, hub: Hub, actions: Actions, tidying: Tidying) -> None:
        self._store, self._hub, self._actions, self._tidying = store, hub, actions, tidying

    async def forget(self, proof: Proof) -> None:
        """Remove all that is held on the player, once no friend is left waiting for them."""
        player = proof.device.player
        await self._store.write(keys.require, proof)
        group_ids = await self._store.write(
            membership.withdraw_everywhere, player.id
        )  # or an arena would pair them again
        while waiting := await self._store.write(_forget_unless_awaited, player):
            for match_id in waiting:
                await self._actions.walk_away(match_id, player)
        self._hub.tell_everywhere(player_topic(player.id), "forgotten")
        for group_id in group_ids:
            await self._tidying.tidy(group_id)


def _forget_unless_awaited(session: Session, player: Player) -> list[str]:
    """Both in one transaction, since a rematch may begin at any moment."""
    players.lock(session, player.id)
    waiting = [row.id for row in history.open_and_owned(session, player.id) if terms_of(row).played_apart]
    waiting += challenges.waiting_for(session, player.id)
    if not waiting:
        membership.forget(session, player.id)
        inbox.withdraw_rematches(session, player.id)
        players.forget(session, player.id)
    return waiting
