"""The API's routes for what waits for the caller, and for being called by a push."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from pydantic import BaseModel
from pydantic_core import to_json
from starlette.responses import Response
from typing_extensions import TypedDict

from app.inbox.items import Item
from app.inbox.kinds import Kind
from app.web import json_api, limits
from app.web.json_api import TOKEN, api_router, json_answer
from app.web.streams import EventStream, Feed
from app.web.visit import Visit, Visitor


class InboxItem(TypedDict):
    kind: Kind
    match: str


class Inbox(TypedDict):
    items: list[InboxItem]


class PushKeysBody(BaseModel):
    p256dh: str
    auth: str


class PushBody(BaseModel):
    """What a browser's `PushSubscription.toJSON()` gives. Its other fields are ignored."""

    endpoint: str
    keys: PushKeysBody


def inbox_of(items: Sequence[Item]) -> Inbox:
    return {"items": [{"kind": item.kind, "match": item.match_id} for item in items if item.counts]}


class _Inboxes(Feed):
    __slots__ = ()

    async def news(self) -> str | None:
        """A turn that has come round again is an event, even if the inbox was not read in between."""
        items = await self.visit.uses.inbox.of(self.visit.player)
        gist = [(item.kind, item.match_id, item.seq) for item in items if item.counts]
        return self.if_new(to_json(inbox_of(items)).decode(), gist)


@asynccontextmanager
async def inbox_feed(visit: Visit) -> AsyncIterator[Feed]:
    uses, device = visit.uses, visit.known_device()
    await uses.rooms.arrive_everywhere(device.player)
    with uses.inbox.follow(device) as watcher, uses.rooms.staying_everywhere(device.player):
        yield _Inboxes(visit, watcher)


router = api_router()


@router.get("/me/inbox", response_model=Inbox, openapi_extra=TOKEN)
async def get_inbox(visit: Visitor) -> Response:
    """It counts as being here, in each of the caller's groups."""
    await visit.uses.rooms.arrive_everywhere(visit.known_player())
    return json_answer(inbox_of(await visit.uses.inbox.of(visit.known_player())))


@router.delete("/me/inbox/{match_id}", status_code=204, openapi_extra=TOKEN)
async def dismiss(visit: Visitor, match_id: str) -> None:
    """Clears the news of a match. A turn or a question stays until it is answered."""
    visit.limit_player(limits.SMALL_ACTIONS)
    await visit.uses.inbox.dismiss(match_id, visit.known_player())


@router.get("/me/events", response_class=EventStream, openapi_extra=TOKEN)
async def follow_inbox(visit: Visitor) -> Response:
    """Each `data:` is the whole inbox, sent on connecting and after every change."""
    return EventStream(visit, inbox_feed(visit))


@router.get("/push-key", response_model=json_api.Key)
async def get_push_key(visit: Visitor) -> Response:
    """The `applicationServerKey` to subscribe with."""
    return json_answer({"key": (await visit.uses.subscriptions.server_key()).public})


@router.put("/me/push", status_code=204, openapi_extra=TOKEN)
async def subscribe(visit: Visitor, body: PushBody) -> None:
    """This device's pushes go there, in the language of this request."""
    visit.limit_player(limits.CHORES)
    await visit.uses.subscriptions.subscribe(
        visit.known_device(),
        body.endpoint,
        body.keys.p256dh,
        body.keys.auth,
        language=visit.renderer.language,
        site_url=visit.base_url,
    )


@router.delete("/me/push", status_code=204, openapi_extra=TOKEN)
async def unsubscribe(visit: Visitor) -> None:
    visit.limit_player(limits.CHORES)
    await visit.uses.subscriptions.unsubscribe(visit.known_device())
