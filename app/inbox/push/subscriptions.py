"""Which devices want pushes, and the push services that they may name."""

import asyncio
import re

from sqlmodel import Session

from app.core.db.server_keys import ServerKeyRow
from app.core.db.store import Store
from app.core.refusals import Unidentified
from app.core.settings import Settings, web_address
from app.inbox.push import queries
from app.inbox.push.encryption import new_server_key, usable_keys
from app.inbox.push.tables import SubscriptionRow
from app.players.device import Device
from app.players.devices import Pushes
from app.players.queries import devices
from app.rules import Malformed, phrase

_ENDPOINT = re.compile(r"(https?://[A-Za-z0-9.:\[\]-]{1,260})(?:[/?][!-\[\]-~]{0,2000})?")
"""Narrow enough that no two parsers can find different hosts in it."""
_OF_BROWSERS = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com"
    r"|([a-z0-9-]+\.)+(push\.services\.mozilla\.com|push\.apple\.com|notify\.windows\.com))"
)


class PushServices:
    """The only places that the server posts to."""

    def __init__(self, settings: Settings) -> None:
        self._others = set(settings.push_origins.split(","))

    def origin_of(self, endpoint: str) -> str | None:
        """`None` unless the endpoint is at a push service."""
        found = _ENDPOINT.fullmatch(endpoint)
        origin = found and web_address(found[1])
        return origin if origin and (origin in self._others or _OF_BROWSERS.fullmatch(origin)) else None


class Subscriptions(Pushes):
    def __init__(self, store: Store, services: PushServices) -> None:
        self._store, self._services = store, services
        self._key: ServerKeyRow | None = None

    async def server_key(self) -> ServerKeyRow:
        """Made at the first start, and kept in the database for all servers."""
        if self._key is None:
            self._key = await self._store.read(queries.server_key) or await self._store.write(
                queries.keep_server_key, *await asyncio.to_thread(new_server_key)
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
            queries.subscribe(session, row)

        await self._store.write(write)

    async def unsubscribe(self, device: Device) -> None:
        await self._store.write(queries.unsubscribe, [device.hash])

    async def has_one(self, device: Device | None) -> bool:
        return device is not None and await self._store.read(queries.is_subscribed, device.hash)

    async def set_language(self, device: Device, language: str) -> None:
        if await self.has_one(device):
            await self._store.write(queries.set_language, device.hash, language)
