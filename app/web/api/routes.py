"""The routes under /api/v1."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request
from pydantic import TypeAdapter
from pydantic_core import to_json
from starlette.responses import PlainTextResponse, Response

from app.matches import archive, history, lobby, play, players, statistics, table_talk
from app.matches.history import Filters, Result
from app.matches.identity import Player
from app.matches.table import Table
from app.rules import Position, square_name
from app.web.api import shapes
from app.web.api.encoding import encode_state
from app.web.api.events import EventStream
from app.web.api.requests import (
    LAYOUT_EXAMPLE,
    ActionBody,
    HiddenBody,
    NameBody,
    ReactionBody,
    RenameBody,
    SettingsBody,
)
from app.web.api.states import presence_of, state_of, statistics_of
from app.web.http import answers, limits
from app.web.http.visit import Visit, Visitor
from app.web.moves import MoveRoute

_REFUSED = {
    "description": "Refused. Nothing was changed.",
    "content": {"application/json": {"schema": TypeAdapter(shapes.Error).json_schema()}},
}
router = APIRouter(prefix="/api/v1", strict_content_type=False, responses={"4XX": _REFUSED, 503: _REFUSED})

TOKEN: dict[str, Any] = {"security": [{"token": []}]}
OPTIONAL_TOKEN: dict[str, Any] = {"security": [{"token": []}, {}]}
_RECORD_BODY = {"requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}}


def _json(content: object, status: int = 200) -> Response:
    return Response(to_json(content), status, media_type="application/json")


def _state(visit: Visit, table: Table) -> shapes.State:
    return state_of(table, visit.base_url, visit.service.time.peek())


def _seated(visit: Visit, player: Player, table: Table) -> shapes.Seated:
    return {"token": player.token, "seat": play.seat_at(table, player), "match": _state(visit, table)}


async def act(visit: Visitor, match_id: str, body: ActionBody) -> Response:
    """Answers with the state after the action, once that is safely stored."""
    visit.limit_action(body.type)
    _, text = encode_state(visit, await play.act(visit.service, match_id, visit.known_player(), body.action()))
    return Response(text, media_type="application/json")


router.add_api_route(
    "/matches/{match_id}/actions",
    act,
    methods=["POST"],
    response_model=shapes.State,
    openapi_extra=TOKEN,
    route_class_override=MoveRoute,
)


@router.post("/matches", status_code=201, response_model=shapes.Seated, openapi_extra=OPTIONAL_TOKEN)
async def create_match(visit: Visitor, body: SettingsBody | None = None) -> Response:
    """The creator sits as orange. Without a token, they are a new player."""
    visit.limit(limits.NEW_MATCHES)
    player = visit.player_or_newcomer()
    table = await lobby.create(visit.service, player, (body or SettingsBody()).wishes(), visit.today)
    return _json(_seated(visit, player, table), 201)


@router.post("/matches/{match_id}/join", response_model=shapes.Seated, openapi_extra=OPTIONAL_TOKEN)
async def join_match(visit: Visitor, match_id: str, body: NameBody | None = None) -> Response:
    """A player who is already seated gets the same seat again."""
    player = visit.player_or_newcomer()
    table = await lobby.join(visit.service, match_id, player, body.name if body else None)
    return _json(_seated(visit, player, table))


@router.get("/matches", response_model=shapes.MatchList, openapi_extra=TOKEN)
async def list_matches(
    visit: Visitor,
    after: str | None = None,
    opponent: str | None = None,
    result: Result | None = None,
    hidden: bool = False,
) -> Response:
    """The caller's matches, newest first."""
    player = visit.known_player()
    summaries, cursor = await history.page(visit.service, player, Filters(opponent, result, hidden), after)
    tables = await history.tables(visit.service, [each.id for each in summaries])
    states = [{**_state(visit, table), "seat": table.seat_of(player.id)} for table in tables]
    return _json({"matches": states, "next": cursor})


@router.get("/matches/{match_id}", response_model=shapes.State)
async def get_match(visit: Visitor, match_id: str) -> Response:
    return _json(_state(visit, await visit.service.table(match_id)))


@router.get("/matches/{match_id}/events", response_class=EventStream, openapi_extra=OPTIONAL_TOKEN)
async def follow_match(visit: Visitor, match_id: str, presence: bool = False) -> Response:
    """Each `data:` is the state, sent on connecting and after every change."""
    return EventStream(visit, match_id, presence)


@router.get("/matches/{match_id}/record", response_class=PlainTextResponse)
async def get_record(visit: Visitor, match_id: str) -> Response:
    table = await visit.service.table(match_id)
    return answers.download(archive.record_of(table), "text/plain", archive.file_name(table))


@router.get("/matches/{match_id}/presence", response_model=shapes.Presence)
async def get_presence(visit: Visitor, match_id: str) -> Response:
    """Who has the match open, and any reaction of the last few seconds."""
    async with visit.service.live.looking_in(match_id) as room:
        return _json(presence_of(room))


@router.post("/matches/{match_id}/reactions", status_code=204, openapi_extra=TOKEN)
async def react(visit: Visitor, match_id: str, body: ReactionBody) -> None:
    visit.limit_player(limits.REACTIONS)
    await table_talk.react(visit.service, match_id, visit.known_player(), body.reaction)


@router.put("/matches/{match_id}/hidden", status_code=204, openapi_extra=TOKEN)
async def hide_match(visit: Visitor, match_id: str, body: HiddenBody) -> None:
    """Hide a match from the caller's list, or bring it back."""
    visit.limit_player(limits.TABLE_TALK)
    await history.hide(visit.service, match_id, visit.known_player(), body.hidden)


@router.post("/records", status_code=201, response_model=shapes.Imported, openapi_extra=OPTIONAL_TOKEN | _RECORD_BODY)
async def import_record(visit: Visitor, request: Request) -> Response:
    """The body is a match as text."""
    visit.limit(limits.IMPORTS)
    player = visit.player_or_newcomer()
    table = await archive.import_record(visit.service, player, await request.body())
    return _json({"token": player.token, "match": _state(visit, table)}, 201)


@router.get(
    "/records", response_class=Response, responses={200: {"content": {"application/zip": {}}}}, openapi_extra=TOKEN
)
async def export_records(visit: Visitor) -> Response:
    """All of the caller's matches, as a zip of records."""
    visit.limit_player(limits.CHORES)
    return answers.download(
        await archive.zip_of(visit.service, visit.known_player()), "application/zip", "watch-matches.zip"
    )


@router.get("/analysis", response_model=shapes.Analysis)
async def analyse(
    visit: Visitor, layout: Annotated[str, Query(examples=[LAYOUT_EXAMPLE])], moves: str = ""
) -> Response:
    """The exact value of a position, and of each legal square, for the player to act."""
    visit.limit(limits.ANALYSIS)
    analysis = await visit.service.engine.analyse(Position.parse(layout, moves))
    values = {square_name(square): value for square, value in analysis.squares.items()}
    return _json({"value": analysis.value, "moves": dict(sorted(values.items()))})


@router.get("/me", response_model=shapes.Me, openapi_extra=TOKEN)
async def get_me(visit: Visitor) -> Response:
    return _json({"name": await lobby.usual_name(visit.service, visit.known_player())})


@router.patch("/me", response_model=shapes.Me, openapi_extra=TOKEN)
async def rename(visit: Visitor, body: RenameBody) -> Response:
    """Changes the name in all of the caller's matches."""
    visit.limit_player(limits.CHORES)
    return _json({"name": await players.rename(visit.service, visit.known_player(), body.name)})


@router.delete("/me", status_code=204, openapi_extra=TOKEN)
async def forget(visit: Visitor) -> None:
    """Removes the caller's name and tokens. Opponents keep their history."""
    await players.forget(visit.service, visit.known_player())


@router.get("/me/statistics", response_model=shapes.Statistics, openapi_extra=TOKEN)
async def get_statistics(visit: Visitor) -> Response:
    visit.limit(limits.ANALYSIS)
    return _json(statistics_of(await statistics.of(visit.service, visit.known_player())))
