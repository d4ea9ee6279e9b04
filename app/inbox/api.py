"""The API's routes for what waits for the caller, and for subscribing to pushes."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AbstractContextManager, asynccontextmanager
from functools import partial
from typing import Protocol

from pydantic import BaseModel
from pydantic_core import to_json
from starlette.responses import Response
from typing_extensions import TypedDict

from app.core.live.channel import Watcher
from app.inbox.inbox import Inbox as InboxService
from app.inbox.items import Item
from app.inbox.kinds import Kind
from app.inbox.push.subscriptions import Subscriptions
from app.players.device import Device
from app.players.player import Player
from app.players.visitor import CurrentDevice, CurrentPlayer
from app.web import json_api, limits
from app.web.client import Client
from app.web.dependencies import CurrentClient, Use, limit
from app.web.json_api import TOKEN, api_router, json_answer
from app.web.streams import EventStream, Feed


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


class Attendance(Protocol):
    """A program that reads its inbox will hear of a pairing, so it counts as present. Groups provide this."""

    async def arrive_everywhere(self, player: Player) -> None: ...

    def staying_everywhere(self, player: Player) -> AbstractContextManager[None]: ...


class _InboxFeed(Feed):
    __slots__ = ("_read",)

    def __init__(self, client: Client, watcher: Watcher, read: Callable[[], Awaitable[list[Item]]]) -> None:
        super().__init__(client, watcher)
        self._read = read

    async def news(self) -> str | None:
        """A turn that has come round again is an event, even if the inbox was not read in between."""
        items = await self._read()
        gist = [(item.kind, item.match_id, item.seq) for item in items if item.counts]
        return self.if_new(to_json(inbox_of(items)).decode(), gist)


@asynccontextmanager
async def _feed(client: Client, device: Device, inbox: InboxService, attendance: Attendance) -> AsyncIterator[Feed]:
    await attendance.arrive_everywhere(device.player)
    with inbox.follow(device) as watcher, attendance.staying_everywhere(device.player):
        yield _InboxFeed(client, watcher, partial(inbox.of, device.player))


router = api_router()


@router.get("/me/inbox", response_model=Inbox, openapi_extra=TOKEN)
async def get_inbox(player: CurrentPlayer, inbox: Use[InboxService], attendance: Use[Attendance]) -> Response:
    """It counts as being here, in each of the caller's groups."""
    await attendance.arrive_everywhere(player)
    return json_answer(inbox_of(await inbox.of(player)))


@router.delete("/me/inbox/{match_id}", status_code=204, openapi_extra=TOKEN, dependencies=[limit(limits.SMALL_ACTIONS)])
async def dismiss(player: CurrentPlayer, inbox: Use[InboxService], match_id: str) -> None:
    """Clears the news of a match. A turn or a question stays until it is answered."""
    await inbox.dismiss(match_id, player)


@router.get("/me/events", response_class=EventStream, openapi_extra=TOKEN)
async def follow_inbox(
    client: CurrentClient, device: CurrentDevice, inbox: Use[InboxService], attendance: Use[Attendance]
) -> Response:
    """Each `data:` is the whole inbox, sent on connecting and after every change."""
    return EventStream(client, _feed(client, device, inbox, attendance))


@router.get("/push-key", response_model=json_api.Key)
async def get_push_key(subscriptions: Use[Subscriptions]) -> Response:
    """The `applicationServerKey` to subscribe with."""
    return json_answer({"key": (await subscriptions.server_key()).public})


@router.put("/me/push", status_code=204, openapi_extra=TOKEN, dependencies=[limit(limits.CHORES)])
async def subscribe(
    client: CurrentClient, device: CurrentDevice, subscriptions: Use[Subscriptions], body: PushBody
) -> None:
    """This device's pushes go there, in the language of this request."""
    await subscriptions.subscribe(
        device,
        body.endpoint,
        body.keys.p256dh,
        body.keys.auth,
        language=client.renderer.language,
        site_url=client.base_url,
    )


@router.delete("/me/push", status_code=204, openapi_extra=TOKEN, dependencies=[limit(limits.CHORES)])
async def unsubscribe(device: CurrentDevice, subscriptions: Use[Subscriptions]) -> None:
    await subscriptions.unsubscribe(device)
