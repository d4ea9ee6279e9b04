"""The API's routes for history, records, statistics and analysis."""

from typing import Annotated

from fastapi import Query, Request
from starlette.responses import PlainTextResponse, Response

from app.rules import Position, square_name
from app.study.history import Filters, Result
from app.study.import_export import file_name, record_of
from app.web.api import shapes
from app.web.api.contract import OPTIONAL_TOKEN, TOKEN, api_router, json_answer
from app.web.api.encoding import shown_state
from app.web.api.requests import LAYOUT_EXAMPLE, HiddenBody
from app.web.api.states import statistics_of
from app.web.http import answers, limits
from app.web.http.visit import Visitor

router = api_router()

_RECORD_BODY = {"requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}}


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
    matches, cursor = await visit.uses.history.whole_page(player, Filters(opponent, result, hidden), after)
    states = [{**shown_state(visit, match), "seat": match.seat_of(player.id)} for match in matches]
    return json_answer({"matches": states, "next": cursor})


@router.put("/matches/{match_id}/hidden", status_code=204, openapi_extra=TOKEN)
async def hide_match(visit: Visitor, match_id: str, body: HiddenBody) -> None:
    """Hide a match from the caller's list, or bring it back."""
    visit.limit_player(limits.SMALL_ACTIONS)
    await visit.uses.history.hide(match_id, visit.known_player(), body.hidden)


@router.get("/matches/{match_id}/record", response_class=PlainTextResponse)
async def get_record(visit: Visitor, match_id: str) -> Response:
    match = await visit.uses.watching.read(match_id)
    return answers.download(record_of(match), "text/plain", file_name(match))


@router.post("/records", status_code=201, response_model=shapes.Imported, openapi_extra=OPTIONAL_TOKEN | _RECORD_BODY)
async def import_record(visit: Visitor, request: Request) -> Response:
    """The body is a match as text."""
    visit.limit(limits.IMPORTS)
    device = visit.device_or_newcomer()
    match = await visit.uses.import_export.import_record(device, await request.body())
    return json_answer({"token": device.token, "match": shown_state(visit, match)}, 201)


@router.get(
    "/records", response_class=Response, responses={200: {"content": {"application/zip": {}}}}, openapi_extra=TOKEN
)
async def export_records(visit: Visitor) -> Response:
    """All of the caller's matches, as a zip of records."""
    visit.limit_player(limits.CHORES)
    archive = await visit.uses.import_export.zip_of(visit.known_player())
    return answers.download(archive, "application/zip", "watch-matches.zip")


@router.get("/analysis", response_model=shapes.Analysis)
async def analyse(
    visit: Visitor, layout: Annotated[str, Query(examples=[LAYOUT_EXAMPLE])], moves: str = "", line: bool = False
) -> Response:
    """The exact value of a position, and of each legal square, for the player to act."""
    visit.limit(limits.ANALYSIS)
    position = Position.parse(layout, moves)
    await visit.uses.review.require_not_in_play(None, position)  # a program may analyse its own friendly match
    analysis = await visit.uses.review.of_position(position)
    values = {square_name(square): value for square, value in analysis.squares.items()}
    answer: shapes.Analysis = {"value": analysis.value, "moves": dict(sorted(values.items()))}
    if line:
        answer["line"] = list(map(square_name, await visit.uses.review.line_from(position)))
    return json_answer(answer)


@router.get("/me/statistics", response_model=shapes.Statistics, openapi_extra=TOKEN)
async def get_statistics(visit: Visitor) -> Response:
    visit.limit(limits.ANALYSIS)
    return json_answer(statistics_of(await visit.uses.statistics.of(visit.known_player())))
