"""Taking pushes from the outbox to the push services. Nothing that a player does waits for it."""

import asyncio
import logging
import math
from collections import Counter
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from app.core.db.store import Store
from app.core.jobs import Background
from app.core.system import wall_ms
from app.inbox.items import items_of
from app.inbox.push import queries
from app.inbox.push.encryption import seal
from app.inbox.push.message import content_of, item_for, topic_of, urgency_of
from app.inbox.push.queries import DuePush
from app.inbox.push.subscriptions import PushServices, Subscriptions
from app.matches.watching import Watching

if TYPE_CHECKING:
    from aiohttp import ClientSession

log = logging.getLogger("watch")

ROUND_SECONDS = 0.5
AT_ONCE = 32
"""For each push service, so that a slow one holds up no other."""
_ANSWER_SECONDS = 20
CLAIM_MS = 45_000
"""Longer than a try can take. If its server dies, a push is due again after this."""
RETRY_SECONDS = (2, 5, 15, 30, 60, 60, 60, 300, 900, 1800, 3600, 3600, 7200, 14_400, 28_800)
_LONGEST_RETRY_AFTER = 3600
_LATER = (406, 408, 429)
"""Microsoft's service says 406 where the others say 429."""
_KEPT_SECONDS = 14 * 86_400
"""How long a push service may keep a message for a device that is switched off."""


class PushSender:
    def __init__(
        self,
        store: Store,
        watching: Watching,
        subscribed: Subscriptions,
        services: PushServices,
        background: Background,
    ) -> None:
        self._store, self._watching, self._subscribed = store, watching, subscribed
        self._services, self._background = services, background
        self._under_way = Counter[str]()
        self._one_at_a_time = asyncio.Lock()
        self._client: ClientSession | None = None

    async def send_due(self) -> None:
        for origin in await self._store.read(queries.origins_due, wall_ms()):
            if room := AT_ONCE - self._under_way[origin]:
                now = wall_ms()
                for owed in await self._store.write(queries.claim, origin, now, now + CLAIM_MS, room):
                    self._under_way[origin] += 1
                    self._background.start(object(), partial(self._deliver, owed))

    async def close(self) -> None:
        if self._client:
            await self._client.close()

    async def _deliver(self, owed: DuePush) -> None:
        try:
            wait = await self._try(owed)
            if wait is None or owed.push.attempts > len(RETRY_SECONDS):
                await self._store.write(queries.settle, owed.push)
            else:
                wait = max(wait, RETRY_SECONDS[owed.push.attempts - 1])
                await self._store.write(queries.postpone, owed.push, wall_ms() + wait * 1000)
        finally:
            self._under_way[owed.to.origin] -= 1

    async def _try(self, owed: DuePush) -> int | None:
        """The least number of seconds before another try, or `None` if there is to be none."""
        async with self._one_at_a_time:  # so that a burst of pushes takes neither every reader nor the processor
            items = await self._store.read(items_of, owed.player_id)
            item = item_for(owed, items)
            if item is None or self._services.origin_of(owed.to.endpoint) is None:
                return None
            key = await self._subscribed.server_key()
            body, headers = await asyncio.to_thread(seal, owed.to, content_of(owed, item, items), key.private)
            client = self._client = self._client or await _new_client()
        if await self._watching.looking(item.match_id, item.seat):
            return None
        headers |= {"TTL": str(_KEPT_SECONDS), "Topic": topic_of(owed), "Urgency": urgency_of(item)}
        status, retry_after = await _post(client, owed.to.endpoint, body, headers)
        if status is None or status in _LATER or status >= 500:
            return retry_after
        if status in (404, 410):
            await self._store.write(queries.remove_endpoint, owed.to.endpoint)
        elif status >= 300:
            log.warning("The push service %s refused a push with status %d.", owed.to.origin, status)
        return None


async def _new_client() -> "ClientSession":
    await asyncio.to_thread(import_module, "aiohttp")
    from aiohttp import ClientSession, ClientTimeout, DummyCookieJar, TCPConnector

    return ClientSession(
        connector=TCPConnector(limit=0), cookie_jar=DummyCookieJar(), timeout=ClientTimeout(total=_ANSWER_SECONDS)
    )


async def _post(client: "ClientSession", url: str, body: bytes, headers: dict[str, str]) -> tuple[int | None, int]:
    """The status, or `None` if no answer came, and the seconds that the answer asks us to wait."""
    from aiohttp import ClientError
    from yarl import URL

    try:
        async with client.post(URL(url, encoded=True), data=body, headers=headers, allow_redirects=False) as answer:
            return answer.status, min(_seconds_in(answer.headers.get("retry-after", "")), _LONGEST_RETRY_AFTER)
    except (ClientError, TimeoutError):
        return None, 0


def _seconds_in(retry_after: str) -> int:
    """The header holds seconds, or a date."""
    with suppress(ValueError):
        return max(0, int(retry_after))
    with suppress(ValueError, OverflowError):
        when = parsedate_to_datetime(retry_after)
        return max(0, math.ceil(when.replace(tzinfo=when.tzinfo or UTC).timestamp() - wall_ms() / 1000))
    return 0
