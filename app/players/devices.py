"""A player's devices: what each is called, when it was last used, and signing it out."""

import asyncio
import re
import time
from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from sqlmodel import Session

from app.core.db.store import Store
from app.core.live.hub import Hub
from app.core.live.topics import player_topic
from app.core.refusals import NotFound
from app.core.services import Hook
from app.core.system import digest, moment, wall_ms
from app.players import keys
from app.players.device import Device
from app.players.keys import Proof
from app.players.managed import require_unmanaged
from app.players.queries import devices
from app.rules import phrase

NOTE_SECONDS = 2
"""How often the uses that were noted are stored, all in one commit."""
EXPIRY_SECONDS = 60
"""How often expired devices are deleted, and their pushes with them."""
_PRECISION_SECONDS = 120
_ID_LENGTH = 16

devices_set_aside = Hook[[Session, Collection[str]], None]()
"""Called with the hashes of the tokens whose browser has changed to another player."""


class Pushes(ABC):
    """What the pages about a player need of push notifications. The inbox provides it."""

    @abstractmethod
    async def has_one(self, device: Device | None) -> bool:
        """Whether the device has a push subscription."""

    @abstractmethod
    async def set_language(self, device: Device, language: str) -> None: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class ListedDevice:
    id: str
    label: str | None
    last_seen: datetime | None
    """Unknown for a device that has not been used since 1.0.0."""
    current: bool


class _LastUse(NamedTuple):
    user_agent: str
    touch: bool
    at_ms: int


class Devices:
    def __init__(self, store: Store, hub: Hub) -> None:
        self._store, self._hub = store, hub
        self._noted: set[str] = set()
        self._noted_since = time.monotonic()
        self._unstored: dict[str, _LastUse] = {}
        self._storing = asyncio.Lock()

    def just_noted(self, device: Device) -> bool:
        return device.token in self._noted

    def note_use(self, device: Device, user_agent: str, *, touch: bool) -> None:
        self._noted.add(device.token)
        self._unstored[device.token] = _LastUse(user_agent[:300], touch, wall_ms())

    async def store_uses(self) -> None:
        if time.monotonic() - self._noted_since > _PRECISION_SECONDS:
            self._noted, self._noted_since = set(), time.monotonic()
        async with self._storing:
            uses, self._unstored = self._unstored, {}
            if uses:
                await self._store.write(devices.note_uses, await asyncio.to_thread(_rows, uses))

    async def of(self, device: Device) -> list[ListedDevice]:
        """All of that player's: this one, then the latest used."""
        await self.store_uses()
        await self._store.read(require_unmanaged, device.player.id)
        rows = await self._store.read(devices.of_player, device.player.id)
        return [
            ListedDevice(
                id=row.hash[:_ID_LENGTH],
                label=row.label,
                last_seen=moment(row.seen_ms * 1000) if row.seen_ms else None,
                current=row.hash == device.hash,
            )
            for row in sorted(rows, key=lambda row: (row.hash != device.hash, -(row.seen_ms or 0), row.hash))
        ]

    async def sign_out(self, proof: Proof, device_id: str | None) -> None:
        """One of the player's devices, or with no id, all but this one. This one needs no key to leave."""
        own = proof.device

        def write(session: Session) -> None:
            if device_id != own.hash[:_ID_LENGTH]:
                require_unmanaged(session, own.player.id)
            hashes = [row.hash for row in devices.of_player(session, own.player.id)]
            chosen = [each for each in hashes if (each[:_ID_LENGTH] == device_id if device_id else each != own.hash)]
            if device_id and not chosen:
                raise NotFound("no_such_device", phrase("That device is not signed in."))
            if chosen != [own.hash]:
                keys.require(session, proof)
            devices.remove(session, own.player.id, chosen)

        await self._store.write(write)
        self._hub.tell_everywhere(player_topic(own.player.id), "signed out")

    async def keep_signed_in(self, proof: Proof) -> None:
        """A leader says that the device is their own."""

        def write(session: Session) -> None:
            keys.require(session, proof)
            devices.change(session, [proof.device.hash], expires_ms=None)

        await self._store.write(write)
        self._hub.tell_everywhere(player_topic(proof.device.player.id), "changed")

    async def remove_expired(self) -> None:
        if hashes := await self._store.read(devices.expired, wall_ms()):
            await self._store.write(devices.remove_expired, hashes, wall_ms())

    async def leave(self, device: Device) -> None:
        await self._store.write(devices.remove, device.player.id, [device.hash])
        self._hub.tell_everywhere(player_topic(device.player.id), "signed out")

    async def set_aside(self, leaving: Collection[Device], *, shared: Collection[Device]) -> None:
        """A browser has changed player. Those who were on it get no more pushes there, and leave nothing open."""

        def write(session: Session) -> None:
            devices_set_aside(session, [each.hash for each in leaving])
            devices.change(session, [each.hash for each in leaving], may_merge=None)
            devices.end_links(session, [each.player.id for each in leaving])
            devices.change(session, [each.hash for each in shared], shared=True)

        await self._store.write(write)


def _rows(uses: dict[str, _LastUse]) -> list[dict[str, object]]:
    return [
        {"token_hash": digest(token), "new_label": label_of(user_agent, touch), "at_ms": at_ms}
        for token, (user_agent, touch, at_ms) in uses.items()
    ]


_PROGRAM = re.compile(r"[A-Za-z][\w.-]{0,29}", re.ASCII)
_NOISE = re.compile(r" ?\b(Mobile|iOS|UI/WKWebView|WebView)\b")
_UNNAMED_MODELS = (None, "K", "Other", "Smartphone", "Tablet", "Mac")


@lru_cache(maxsize=512)
def label_of(user_agent: str, touch: bool = False) -> str | None:
    """Such as "Safari · iPhone": names that need no translation. The first call for a browser is slow.

    An iPad says that it is a Mac, and no Mac has a `touch` screen.
    """
    if not user_agent.startswith("Mozilla/"):
        program = _PROGRAM.match(user_agent)
        return program[0] if program else None
    import ua_parser  # its patterns take a while to load

    found = ua_parser.parse(user_agent)
    system = found.os.family.replace("Mac OS X", "Mac").replace("Chrome OS", "Chromebook") if found.os else None
    system = "iPad" if touch and system == "Mac" else system
    model = found.device.family if found.device and found.device.model not in _UNNAMED_MODELS else None
    browser = _NOISE.sub("", found.user_agent.family).strip() if found.user_agent else None
    return " · ".join(filter(None, (browser, model or system)))[:60] or None
