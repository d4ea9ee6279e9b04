"""The API's routes for making, playing and following matches."""

from dataclasses import dataclass
from typing import Annotated

from starlette.requests import Request
from starlette.responses import Response

from app.matches.action_limits import limit_unless_a_move
from app.matches.actions import Actions
from app.matches.api import shapes
from app.matches.api.requests import ActionBody, NameBody, ReactionBody, SettingsBody
from app.matches.api.states import MatchStates, StateFeeds, presence_of
from app.matches.challenges.challenges import Challenges
from app.matches.model.seats import SeatedMatch
from app.matches.remarks import Remarks
from app.matches.seating import Seating
from app.matches.together import Pair
from app.matches.watching import Watching
from app.players.device import Device
from app.players.visitor import CurrentPlayer, CurrentVisitor, Visitor
from app.web import limits
from app.web.client import Client
from app.web.dependencies import CurrentClient, Spend, Use, budget, limit
from app.web.json_api import OPTIONAL_TOKEN, TOKEN, api_router, json_answer
from app.web.routing import MoveRoute, open_to_the_invited
from app.web.streams import EventStream

router = api_router()
moves = api_router(MoveRoute)


@dataclass
class _MoveServices:
    """Every dependency slows a move, so its route names these as one, and takes the visitor from the request."""

    actions: Actions
    states: MatchStates
    watching: Watching


@moves.post("/matches/{match_id}/actions", response_model=shapes.State, openapi_extra=TOKEN)
async def act(request: Request, services: Use[_MoveServices], match_id: str, body: ActionBody) -> Response:
    """Answers with the state after the action, once that is safely stored."""
    client = Client.of(request)
    visitor = Visitor.of(client)
    player = visitor.known_device().player
    if visitor.partner:  # a class tablet, which acts for both seats
        player = Pair(await services.watching.read(match_id), player, visitor.partner.player).player_at(body.seat)
    await limit_unless_a_move(client, body.type)
    _, text = services.states.encode_state(client, await services.actions.act(match_id, player, body.action()))
    return Response(text, media_type="application/json")


@router.post(
    "/matches",
    status_code=201,
    response_model=shapes.Seated,
    openapi_extra=OPTIONAL_TOKEN,
    dependencies=[limit(limits.NEW_MATCHES)],
)
async def create_match(
    visitor: CurrentVisitor,
    seating: Use[Seating],
    challenges: Use[Challenges],
    states: Use[MatchStates],
    spend_challenges: Annotated[Spend, budget(limits.CHALLENGES)],
    body: SettingsBody | None = None,
) -> Response:
    """The creator sits as orange. Without a token, they are a new player."""
    device, body = visitor.device_or_newcomer(), body or SettingsBody()
    if body.invite_link is not None:
        spend_challenges(1)
        match = await challenges.by_link(device, body.invite_link, body.wishes(), visitor.client.today)
    elif body.invite is not None:
        spend_challenges(1)
        match = await challenges.send(device, body.invite, body.wishes(), visitor.client.today)
    else:
        match = await seating.create(device, body.wishes(), visitor.client.today)
    return json_answer(_seated(device, match, states.shown_state(visitor.client, match)), 201)


@router.post("/matches/{match_id}/join", response_model=shapes.Seated, openapi_extra=OPTIONAL_TOKEN)
@open_to_the_invited
async def join_match(
    visitor: CurrentVisitor,
    seating: Use[Seating],
    states: Use[MatchStates],
    match_id: str,
    body: NameBody | None = None,
) -> Response:
    """A player who is already seated gets the same seat again."""
    device = visitor.device_or_newcomer()
    match = await seating.join(match_id, device, body.name if body else None)
    return json_answer(_seated(device, match, states.shown_state(visitor.client, match)))


def _seated(device: Device, match: SeatedMatch, state: shapes.State) -> shapes.Seated:
    return {"token": device.token, "seat": match.require_seat(device.player.id), "match": state}


@router.get("/matches/{match_id}", response_model=shapes.State)
@open_to_the_invited
async def get_match(
    client: CurrentClient, watching: Use[Watching], states: Use[MatchStates], match_id: str
) -> Response:
    return json_answer(states.shown_state(client, await watching.read(match_id)))


@router.get("/matches/{match_id}/events", response_class=EventStream, openapi_extra=OPTIONAL_TOKEN)
async def follow_match(
    visitor: CurrentVisitor, feeds: Use[StateFeeds], match_id: str, presence: bool = False
) -> Response:
    """Each `data:` is the state, sent on connecting and after every change."""
    return EventStream(visitor.client, feeds.open(visitor, match_id, presence))


@router.get("/matches/{match_id}/presence", response_model=shapes.Presence)
async def get_presence(watching: Use[Watching], remarks: Use[Remarks], match_id: str) -> Response:
    """Who has the match open, and any reaction of the last few seconds."""
    presence = await watching.look_in(match_id)
    return json_answer(presence_of(presence, remarks.showing(match_id)))


@router.post(
    "/matches/{match_id}/reactions", status_code=204, openapi_extra=TOKEN, dependencies=[limit(limits.REACTIONS)]
)
async def react(player: CurrentPlayer, remarks: Use[Remarks], match_id: str, body: ReactionBody) -> None:
    await remarks.react(match_id, player, body.reaction)
