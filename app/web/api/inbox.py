"""The API's routes for what waits for the caller, and for being called by a push."""

from starlette.responses import Response

from app.web.api import shapes
from app.web.api.contract import TOKEN, api_router, json_answer
from app.web.api.events import inbox_feed
from app.web.api.requests import PushBody
from app.web.api.states import inbox_of
from app.web.http import limits
from app.web.http.streams import EventStream
from app.web.http.visit import Visitor

router = api_router()


@router.get("/me/inbox", response_model=shapes.Inbox, openapi_extra=TOKEN)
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


@router.get("/push-key", response_model=shapes.Key)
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
