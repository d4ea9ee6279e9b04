"""The API's routes for making, playing and following matches."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from pydantic_core import to_json
from starlette.responses import Response

from app.matches.api import shapes
from app.matches.api.requests import ActionBody, NameBody, ReactionBody, SettingsBody
from app.matches.api.states import presence_of
from app.matches.model.seats import SeatedMatch
from app.matches.watching import Following
from app.players.device import Device
from app.web import limits
from app.web.json_api import OPTIONAL_TOKEN, TOKEN, api_router, json_answer
from app.web.routing import MoveRoute, open_to_the_invited
from app.web.streams import EventStream, Feed
from app.web.visit import Visit, Visitor


class _States(Feed):
    __slots__ = ("_following", "_with_presence")

    def __init__(self, visit: Visit, following: Following, with_presence: bool) -> None:
        super().__init__(visit, following.watcher)
        self._following, self._with_presence = following, with_presence

    async def news(self) -> str | None:
        uses, match = self.visit.uses, self._following.match
        shared, text = self.visit.uses.states.encode_state(self.visit, match)
        state: dict[str, object] = {**shared}
        if self._with_presence:
            state["presence"] = presence_of(uses.watching.presence(match.id), uses.remarks.showing(match.id))
            text = to_json(state).decode()
        return self.if_new(text, state | {"clocks": None})  # a running clock is not news


@asynccontextmanager
async def match_feed(visit: Visit, match_id: str, with_presence: bool) -> AsyncIterator[Feed]:
    async with visit.uses.watching.follow(match_id, visit.device) as following:
        await visit.uses.inbox.arrive(following.match, visit.player)
        yield _States(visit, following, with_presence)


router = api_router()
moves = api_router(MoveRoute)


@moves.post("/matches/{match_id}/actions", response_model=shapes.State, openapi_extra=TOKEN)
async def act(visit: Visitor, match_id: str, body: ActionBody) -> Response:
    """Answers with the state after the action, once that is safely stored."""
    await visit.limit_action(body.type)
    _, text = visit.uses.states.encode_state(
        visit, await visit.uses.actions.act(match_id, visit.known_player(), body.action())
    )
    return Response(text, media_type="application/json")


@router.post("/matches", status_code=201, response_model=shapes.Seated, openapi_extra=OPTIONAL_TOKEN)
async def create_match(visit: Visitor, body: SettingsBody | None = None) -> Response:
    """The creator sits as orange. Without a token, they are a new player."""
    visit.limit(limits.NEW_MATCHES)
    device, body = visit.device_or_newcomer(), body or SettingsBody()
    if body.invite_link is not None:
        visit.limit_challenge(device)
        match = await visit.uses.challenges.by_link(device, body.invite_link, body.wishes(), visit.today)
    elif body.invite is not None:
        visit.limit_challenge(device)
        match = await visit.uses.challenges.send(device, body.invite, body.wishes(), visit.today)
    else:
        match = await visit.uses.seating.create(device, body.wishes(), visit.today)
    return json_answer(_seated(visit, device, match), 201)


@router.post("/matches/{match_id}/join", response_model=shapes.Seated, openapi_extra=OPTIONAL_TOKEN)
@open_to_the_invited
async def join_match(visit: Visitor, match_id: str, body: NameBody | None = None) -> Response:
    """A player who is already seated gets the same seat again."""
    device = visit.device_or_newcomer()
    match = await visit.uses.seating.join(match_id, device, body.name if body else None)
    return json_answer(_seated(visit, device, match))


def _seated(visit: Visit, device: Device, match: SeatedMatch) -> shapes.Seated:
    return {
        "token": device.token,
        "seat": match.require_seat(device.player.id),
        "match": visit.uses.states.shown_state(visit, match),
    }


@router.get("/matches/{match_id}", response_model=shapes.State)
@open_to_the_invited
async def get_match(visit: Visitor, match_id: str) -> Response:
    return json_answer(visit.uses.states.shown_state(visit, await visit.uses.watching.read(match_id)))


@router.get("/matches/{match_id}/events", response_class=EventStream, openapi_extra=OPTIONAL_TOKEN)
async def follow_match(visit: Visitor, match_id: str, presence: bool = False) -> Response:
    """Each `data:` is the state, sent on connecting and after every change."""
    return EventStream(visit, match_feed(visit, match_id, presence))


@router.get("/matches/{match_id}/presence", response_model=shapes.Presence)
async def get_presence(visit: Visitor, match_id: str) -> Response:
    """Who has the match open, and any reaction of the last few seconds."""
    presence = await visit.uses.watching.look_in(match_id)
    return json_answer(presence_of(presence, visit.uses.remarks.showing(match_id)))


@router.post("/matches/{match_id}/reactions", status_code=204, openapi_extra=TOKEN)
async def react(visit: Visitor, match_id: str, body: ReactionBody) -> None:
    visit.limit_player(limits.REACTIONS)
    await visit.uses.remarks.react(match_id, visit.known_player(), body.reaction)
