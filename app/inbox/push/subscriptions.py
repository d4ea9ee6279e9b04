"""Which devices want pushes."""

import asyncio

from sqlmodel import Session

from app.inbox.push.sealing import new_server_key, usable_keys
from app.inbox.push.services import PushServices
from app.players.device import Device
from app.rules import Malformed, phrase
from app.storage.queries import devices, subscriptions
from app.storage.store import Store
from app.storage.tables import ServerKeyRow, SubscriptionRow
from app.text.refusals import Unidentified


class Subscriptions:
    def __init__(self, store: Store, services: PushServices) -> None:
        self._store, self._services = store, services
        self._key: ServerKeyRow | None = None

    async def server_key(self) -> ServerKeyRow:
        """Made at the first start, and kept in the database for all servers."""
        if self._key is None:
            self._key = await self._store.read(subscriptions.server_key) or await self._store.write(
                subscriptions.keep_server_key, *await asyncio.to_thread(new_server_key)
            )
        return self._key

    async def subscribe(
        self, device: Device, endpoint: str, p256dh: str, auth: str, *, language: str, site_url: str
    ) -> None:
        origin = self._services.origin_of(endpoint)
        if origin is None:
            raise Malformed("bad_endpoint", phrase("That address is not at a push service that this site uses."))
        if not await asyncio.to_thread(usable_keys, p256dh, auth):
            raise Malformed("bad_endpoint", phrase("The subscription's keys cannot be read."))

        def write(session: Session) -> None:
            if devices.find(session, device.hash) is None:
                raise Unidentified
            row = SubscriptionRow(
                token_hash=device.hash,
                endpoint=endpoint,
                origin=origin,
                p256dh=p256dh,
                auth=auth,
                language=language,
                site_url=site_url,
            )
            subscriptions.put(session, row)

        await self._store.write(write)

    async def unsubscribe(self, device: Device) -> None:
        await self._store.write(subscriptions.remove, [device.hash])

    async def has_one(self, device: Device | None) -> bool:
        return device is not None and await self._store.read(subscriptions.exists, device.hash)

    async def set_language(self, device: Device, language: str) -> None:
        if await self.has_one(device):
            await self._store.write(subscriptions.set_language, device.hash, language)
