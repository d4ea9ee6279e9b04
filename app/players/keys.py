"""A player's one key, which signs them in on any device."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlmodel import Session

from app.core.db.store import Store
from app.core.refusals import BadKey, Conflict, Forbidden, Unidentified
from app.core.system import digest, wall_ms
from app.players.device import Blocked, Device, add_device
from app.players.key_text import LETTERS_IN_A_KEY, key_hash, letters_of, new_key
from app.players.player import Player
from app.players.queries import devices, players
from app.players.tables import PlayerRow, TokenRow
from app.rules import phrase

MERGE_MINUTES = 10
"""How long after signing in a device may merge the player who was there before."""
TYPED_MINUTES = 5
"""How long a leader is not asked for their key again."""


class PictureSignIn(ABC):
    """How a pupil signs in at a class tablet. The tablets provide it."""

    @abstractmethod
    async def sign_in(self, tablet_token: str | None, player_id: str, pictures: Sequence[str]) -> Device: ...


@dataclass(frozen=True, slots=True)
class Proof:
    """What a device shows before it does something that could take a player over."""

    device: Device
    shared: bool = False
    """Whether the request itself shows that other people use the device."""
    typed_hash: str | None = field(default=None, repr=False)


async def proof_of(device: Device, shared: bool, typed: str | None) -> Proof:
    return Proof(device, shared, await asyncio.to_thread(key_hash, typed) if typed else None)


def stamp_of(player: PlayerRow) -> str:
    """Changes with the key, and tells nothing of it."""
    return digest(f"{player.id}:{player.key_hash}")[:16]


def just_typed(token: TokenRow) -> bool:
    return wall_ms() - (token.key_typed_ms or 0) < TYPED_MINUTES * 60_000


def needs_key(player: PlayerRow, token: TokenRow, shared: bool) -> bool:
    return player.key_hash is not None and (shared or token.shared)


def require(session: Session, proof: Proof) -> PlayerRow:
    """Lock the player. On a shared device, one who has a key must have typed it."""
    player = players.lock(session, proof.device.player.id)
    token = devices.find(session, proof.device.hash)
    if token is None or token.player_id != player.id:
        raise Unidentified
    if needs_key(player, token, proof.shared):
        if proof.typed_hash is None:
            raise Forbidden("key_needed", phrase("Other people use this device, so type your key first."))
        if proof.typed_hash != player.key_hash:
            raise BadKey("bad_key", phrase("That is not this player's key. Check each letter against the card."))
    return player


class Keys:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def make(self, proof: Proof, replacing: str | None = None, *, now_shared: bool = False) -> str:
        """The earlier key stops working. With a stamp, it must still be the one that the stamp is of."""
        key = new_key()
        hashed = await asyncio.to_thread(key_hash, key)

        def write(session: Session) -> None:
            if replacing not in (None, stamp_of(players.lock(session, proof.device.player.id))):
                raise Conflict("key_made", phrase("Your key was made already, and is shown only once."))
            require(session, proof).key_hash = hashed
            devices.change(session, [proof.device.hash], key_typed_ms=wall_ms())
            if now_shared:
                devices.change(session, [proof.device.hash], shared=True)

        await self._store.write(write)
        return key

    async def check(self, device: Device, typed: str) -> None:
        """The player has typed their key, and so is not asked for it for a while."""
        if await self._store.read(players.with_key, await asyncio.to_thread(key_hash, typed)) != device.player.id:
            raise BadKey("bad_key", phrase("That is not this player's key. Check each letter against the card."))
        await self._store.write(devices.change, [device.hash], key_typed_ms=wall_ms())

    async def sign_in(self, typed: str, was_here: Player | None = None) -> Device:
        """A new device of the key's player."""
        if (found := len(letters_of(typed))) != LETTERS_IN_A_KEY:
            reason = phrase("A key has %(due)s letters, and this has %(found)s.", due=LETTERS_IN_A_KEY, found=found)
            raise BadKey("bad_key", reason)
        hashed = await asyncio.to_thread(key_hash, typed)
        owner = await self._store.read(_owner, hashed)  # a wrong guess never makes a move wait for the writer

        def write(session: Session) -> Device:
            if players.lock(session, owner.id).blocked:
                raise Blocked
            device = add_device(session, _owner(session, hashed))
            guest = was_here.id if was_here and was_here != device.player else None
            now = wall_ms()
            until = now + MERGE_MINUTES * 60_000
            devices.change(
                session,
                [device.hash],
                seen_ms=now,
                key_typed_ms=now,
                shared=players.is_managed(session, device.player.id),
                may_merge=guest,
                may_merge_until_ms=until,
            )
            return device

        return await self._store.write(write)


def _owner(session: Session, hashed: str) -> Player:
    if player_id := players.with_key(session, hashed):
        return Player(player_id)
    reason = phrase("That key does not work. Check each letter. If a new key was made, the old one has ended.")
    raise BadKey("bad_key", reason)
