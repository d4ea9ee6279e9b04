"""Replacing a pupil's key, and with it their card."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlmodel import Session

from app.core.db.store import Store
from app.core.live.hub import Hub
from app.core.live.topics import player_topic
from app.core.refusals import Conflict, Forbidden
from app.core.services import Hook
from app.core.system import digest
from app.groups import access
from app.players.key_text import key_hash, new_key
from app.players.keys import stamp_of
from app.players.player import Player
from app.players.queries import devices, players
from app.rules import phrase

cards_replaced = Hook[[Session, Sequence[str]], None]()
"""Called with the ids of pupils whose key has been replaced, so that every other way in of theirs ends too."""


@dataclass(frozen=True, slots=True)
class Issued:
    id: str
    key: str = field(repr=False)


def _require_may_replace(
    session: Session, group_id: str, leader: Player, player_ids: Sequence[str], lock: bool
) -> None:
    """Only a leader of the pupil's own group."""
    access.led(session, group_id, leader, lock=lock, even_archived=True)
    for player_id in player_ids:
        access.member_of(session, group_id, player_id)
    if any(players.pupil_of(session, each) != group_id for each in player_ids):
        raise Forbidden(
            "own_key", phrase("That player's key is their own. Only a key that this group made can be replaced.")
        )


class Cards:
    def __init__(self, store: Store, hub: Hub) -> None:
        self._store, self._hub = store, hub

    async def stamp(self, player_ids: Sequence[str]) -> str:
        """A hash of these players' keys. A form carries it, so that sending it twice replaces them only once."""
        return await self._store.read(_stamp, player_ids)

    async def replace_keys(
        self, group_id: str, leader: Player, player_ids: Sequence[str], stamp: str | None = None
    ) -> list[Issued]:
        """Their devices are signed out, since someone else may have had the card."""
        await self._store.read(_require_may_replace, group_id, leader, player_ids, lock=False)
        issued, hashes = await new_keys(player_ids)

        def write(session: Session) -> None:
            _require_may_replace(session, group_id, leader, player_ids, lock=True)
            if stamp not in (None, _stamp(session, player_ids)):
                raise Conflict("key_made", phrase("Those cards were made already, and are shown only once."))
            cards_replaced(session, player_ids)
            for player_id, hashed in zip(player_ids, hashes, strict=True):
                players.change(session, player_id, key_hash=hashed)
                devices.remove(session, player_id, [each.hash for each in devices.of_player(session, player_id)])

        await self._store.write(write)
        for player_id in player_ids:
            self._hub.tell_everywhere(player_topic(player_id), "signed out")
        return issued


async def new_keys(player_ids: Sequence[str]) -> tuple[list[Issued], list[str]]:
    issued = [Issued(player_id, new_key()) for player_id in player_ids]
    return issued, await asyncio.to_thread(lambda: [key_hash(each.key) for each in issued])


def _stamp(session: Session, player_ids: Sequence[str]) -> str:
    return digest("".join(stamp_of(row) for each in player_ids if (row := players.find(session, each))))[:16]
