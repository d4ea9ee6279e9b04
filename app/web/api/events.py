"""What the API's event streams carry."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pydantic_core import to_json

from app.matches.watching import Following
from app.web.api.encoding import encode_state
from app.web.api.states import inbox_of, presence_of
from app.web.http.streams import Feed
from app.web.http.visit import Visit


class _States(Feed):
    __slots__ = ("_following", "_with_presence")

    def __init__(self, visit: Visit, following: Following, with_presence: bool) -> None:
        super().__init__(visit, following.watcher)
        self._following, self._with_presence = following, with_presence

    async def news(self) -> str | None:
        uses, match = self.visit.uses, self._following.match
        shared, text = encode_state(self.visit, match)
        state: dict[str, object] = {**shared}
        if self._with_presence:
            state["presence"] = presence_of(uses.watching.presence(match.id), uses.remarks.showing(match.id))
            text = to_json(state).decode()
        return self.if_new(text, state | {"clocks": None})  # a running clock is not news


class _Inboxes(Feed):
    __slots__ = ()

    async def news(self) -> str | None:
        """A turn that has come round again is an event, even if the inbox was not read in between."""
        items = await self.visit.uses.inbox.of(self.visit.player)
        gist = [(item.kind, item.match_id, item.seq) for item in items if item.counts]
        return self.if_new(to_json(inbox_of(items)).decode(), gist)


@asynccontextmanager
async def match_feed(visit: Visit, match_id: str, with_presence: bool) -> AsyncIterator[Feed]:
    async with visit.uses.watching.follow(match_id, visit.device) as following:
        await visit.uses.inbox.arrive(following.match, visit.player)
        yield _States(visit, following, with_presence)


@asynccontextmanager
async def inbox_feed(visit: Visit) -> AsyncIterator[Feed]:
    uses, device = visit.uses, visit.known_device()
    await uses.rooms.arrive_everywhere(device.player)
    with uses.inbox.follow(device) as watcher, uses.rooms.staying_everywhere(device.player):
        yield _Inboxes(visit, watcher)
