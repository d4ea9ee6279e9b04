"""A player's one key, which signs them in on any device."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlmodel import Session

from app.core.db.store import Store
from app.core.live.hub import Hub
from app.core.live.topics import player_topic
from app.core.refusals import BadKey, Conflict, Forbidden, Unidentified
from app.core.system import digest, wall_ms
from app.players.device import Blocked, Device, add_device
from app.players.key_text import LETTERS_IN_A_KEY, key_hash, letters_of, new_key
from app.players.managed import require_unmanaged
from app.players.player import Player
from app.players.queries import devices, players
from app.players.tables import PlayerRow, TokenRow
from app.rules import phrase

MERGE_MINUTES = 10
"""How long after signing in a device may merge the player who was there before."""
TYPED_MINUTES = 5
"""How long a leader is not asked for their key again."""
LEADER_HOURS = 8
"""The longest that a leader's key signs a browser in for, unless they then say that it is their own."""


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
    in_a_browser: bool = True


class KeyNeeded(Forbidden):
    def __init__(self) -> None:
        super().__init__("key_needed", phrase("Other people use this device, so type your key first."))


def stamp_of(player: PlayerRow) -> str:
    """Changes with the key, and tells nothing of it."""
    return digest(f"{player.id}:{player.key_hash}")[:16]


def just_typed(token: TokenRow) -> bool:
    return wall_ms() - (token.key_typed_ms or 0) < TYPED_MINUTES * 60_000


def needs_key(player: PlayerRow, token: TokenRow, proof: Proof) -> bool:
    """In a leader's browser, unless they have just typed it. For anyone else, on a shared device."""
    if player.key_hash is None:
        return False
    if proof.device.leads and proof.in_a_browser:
        return not just_typed(token)
    return proof.shared or token.shared


def require(session: Session, proof: Proof) -> PlayerRow:
    """Lock the player, who must be no pupil, and must have typed their key if it is needed."""
    player = players.lock(session, proof.device.player.id)
    token = devices.find(session, proof.device.hash)
    if token is None or token.player_id != player.id:
        raise Unidentified
    require_unmanaged(session, player.id)
    if needs_key(player, token, proof):
        if proof.typed_hash is None:
            raise KeyNeeded
        if proof.typed_hash != player.key_hash:
            raise _not_theirs()
        token.key_typed_ms = wall_ms()
    return player


def _not_theirs() -> BadKey:
    return BadKey("bad_key", phrase("That is not this player's key. Check each letter against the card."))


class Keys:
    def __init__(self, store: Store, hub: Hub) -> None:
        self._store, self._hub = store, hub

    async def make(self, proof: Proof, replacing: str | None = None) -> str:
        """The earlier key stops working. With a stamp, it must still be the one that the stamp is of."""
        key = new_key()
        hashed = await asyncio.to_thread(key_hash, key)

        def write(session: Session) -> None:
            require_unmanaged(session, proof.device.player.id)
            if replacing not in (None, stamp_of(players.lock(session, proof.device.player.id))):
                raise Conflict("key_made", phrase("Your key was made already, and is shown only once."))
            require(session, proof).key_hash = hashed
            devices.change(session, [proof.device.hash], key_typed_ms=wall_ms())
            if proof.shared:
                devices.change(session, [proof.device.hash], shared=True)

        await self._store.write(write)
        self._hub.tell_everywhere(player_topic(proof.device.player.id), "changed")
        return key

    async def check(self, device: Device, typed: str) -> None:
        """The player has typed their key, and so is not asked for it for a while."""
        if await self._store.read(players.with_key, await asyncio.to_thread(key_hash, typed)) != device.player.id:
            raise _not_theirs()
        await self._store.write(devices.change, [device.hash], key_typed_ms=wall_ms())

    async def sign_in(self, typed: str, was_here: Player | None = None, *, in_a_browser: bool = False) -> Device:
        """A new device of the key's player."""
        if (found := len(letters_of(typed))) != LETTERS_IN_A_KEY:
            reason = phrase("A key has %(due)s letters, and this has %(found)s.", due=LETTERS_IN_A_KEY, found=found)
            raise BadKey("bad_key", reason)
        hashed = await asyncio.to_thread(key_hash, typed)
        owner = await self._store.read(_owner, hashed)  # a wrong guess never makes a move wait for the writer

        def write(session: Session) -> Device:
            if players.lock(session, owner.id).blocked:
                raise Blocked
            now = wall_ms()
            briefly = in_a_browser and any(players.leaders_among(session, [owner.id]))
            expires_ms = now + LEADER_HOURS * 3_600_000 if briefly else None
            device = add_device(session, _owner(session, hashed), expires_ms=expires_ms)
            devices.change(
                session,
                [device.hash],
                seen_ms=now,
                key_typed_ms=now,
                may_merge=was_here.id if was_here and was_here != owner and not device.pupil else None,
                may_merge_until_ms=now + MERGE_MINUTES * 60_000,
            )
            return device

        return await self._store.write(write)


def _owner(session: Session, hashed: str) -> Player:
    if player_id := players.with_key(session, hashed):
        return Player(player_id)
    reason = phrase("That key does not work. Check each letter. If a new key was made, the old one has ended.")
    raise BadKey("bad_key", reason)
