"""What the API's event streams carry."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pydantic_core import to_json

from app.web.api.encoding import encode_state
from app.web.api.states import inbox_of, presence_of
from app.web.http.streams import Feed
from app.web.http.visit import Visit


@asynccontextmanager
async def match_feed(visit: Visit, match_id: str, with_presence: bool) -> AsyncIterator[Feed]:
    uses = visit.uses
    last: object = None

    async def news() -> str | None:
        nonlocal last
        shared, text = encode_state(visit, following.match)
        state: dict[str, object] = {**shared}
        if with_presence:
            state["presence"] = presence_of(uses.watching.presence(match_id), uses.remarks.showing(match_id))
            text = to_json(state).decode()
        told, last = last, state | {"clocks": None}  # a running clock is not news
        return None if told == last else text

    async with uses.watching.follow(match_id, visit.device) as following:
        await uses.inbox.arrive(following.match, visit.player)
        yield Feed(following.watcher, news)


@asynccontextmanager
async def inbox_feed(visit: Visit) -> AsyncIterator[Feed]:
    """A turn that has come round again is an event, even if the inbox was not read in between."""
    last: object = None

    async def news() -> str | None:
        nonlocal last
        items = await visit.uses.inbox.of(visit.player)
        told, last = last, [(item.kind, item.match_id, item.seq) for item in items if item.counts]
        return None if told == last else to_json(inbox_of(items)).decode()

    with visit.uses.inbox.follow(visit.known_device()) as watcher:
        yield Feed(watcher, news)
