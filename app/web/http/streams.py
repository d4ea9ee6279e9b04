"""What the page's socket and the API's event stream have in common."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.types import Receive

from app.live.watchers import Watcher

HEARTBEAT_SECONDS = 5
SEND_SECONDS = 15
"""A client that takes nothing for this long, with the buffers full, is dropped."""


async def stream(
    watcher: Watcher,
    receive: Receive,
    send: Callable[[str], Awaitable[None]],
    news: Callable[[], str | None],
    heartbeat: Callable[[], str],
) -> None:
    """Send `news()` after each change, or the heartbeat, until either side leaves.

    Nothing queues up for a slow client: it gets the latest state when it is ready for more.
    """
    # The sending has a task to itself, so that each change does not resume every layer around the route.
    sending = asyncio.create_task(_send_changes(watcher, send, news, heartbeat))
    listening = asyncio.create_task(_close_on_disconnect(watcher, receive))
    try:
        await sending
    finally:
        listening.cancel()


async def _send_changes(
    watcher: Watcher,
    send: Callable[[str], Awaitable[None]],
    news: Callable[[], str | None],
    heartbeat: Callable[[], str],
) -> None:
    loop = asyncio.get_running_loop()
    sent_at = loop.time()
    with suppress(TimeoutError, OSError):
        while not watcher.closed:
            changed = await watcher.changed(sent_at + HEARTBEAT_SECONDS - loop.time())
            if watcher.closed:
                break
            text = news() if changed else heartbeat()
            if text:
                async with asyncio.timeout(SEND_SECONDS):
                    await send(text)
                sent_at, text = loop.time(), None  # an idle page should not hold its last markup


async def _close_on_disconnect(watcher: Watcher, receive: Receive) -> None:
    while not (await receive())["type"].endswith(".disconnect"):
        pass
    watcher.close()
