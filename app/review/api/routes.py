"""The API's routes for history, records, statistics and analysis."""

from typing import Annotated

from fastapi import Query, Request
from pydantic import StrictBool
from starlette.responses import PlainTextResponse, Response
from typing_extensions import TypedDict

from app.engine.coach.patterns import Pattern
from app.engine.coach.rounds import SolvedRound
from app.engine.coach.verdicts import Verdict
from app.matches.api import shapes as match_shapes
from app.matches.model.state import MatchState, Ply
from app.matches.queries.history import Filters, Result
from app.review.api import shapes
from app.review.api.states import statistics_of
from app.review.import_export import file_name, record_of
from app.review.moments import moments_of
from app.review.views.coaching import verdict_of
from app.rules import Layout, Position, square_name
from app.web import answers, limits
from app.web.json_api import LAYOUT_EXAMPLE, OPTIONAL_TOKEN, TOKEN, Body, api_router, json_answer
from app.web.visit import Visit, Visitor


class HiddenBody(Body):
    hidden: StrictBool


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
    states = [{**visit.uses.states.shown_state(visit, match), "seat": match.seat_of(player.id)} for match in matches]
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


@router.post(
    "/records", status_code=201, response_model=match_shapes.Imported, openapi_extra=OPTIONAL_TOKEN | _RECORD_BODY
)
async def import_record(visit: Visitor, request: Request) -> Response:
    """The body is a match as text."""
    visit.limit(limits.IMPORTS)
    device = visit.device_or_newcomer()
    match = await visit.uses.import_export.import_record(device, await request.body())
    return json_answer({"token": device.token, "match": visit.uses.states.shown_state(visit, match)}, 201)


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


class ReviewedMove(TypedDict):
    square: str
    before: int
    after: int
    better: list[str]
    verdict: Verdict
    pattern: Pattern | None


class Moment(TypedDict):
    round: int
    move: int


class Review(TypedDict):
    rounds: list[list[ReviewedMove] | None]
    moments: list[Moment]


class Laying(TypedDict):
    value: int
    beaten_from: list[str]
    swap: list[str] | None
    value_after: int


@router.get("/matches/{match_id}/review", response_model=Review, openapi_extra=OPTIONAL_TOKEN)
async def review_match(visit: Visitor, match_id: str) -> Response:
    """A round that may not be reviewed yet is `null`."""
    visit.limit(limits.ANALYSIS)
    match = await visit.uses.watching.read(match_id)
    state, reviewed = match.state, await visit.uses.review.for_viewer(visit.player, match)
    moves = {index: await _moves(visit, state, index, solved) for index, solved in reviewed.rounds.items()}
    moments = [{"round": each.index + 1, "move": each.ply + 1} for each in moments_of(state, reviewed)]
    return json_answer({"rounds": list(map(moves.get, range(len(state.rounds)))), "moments": moments})


async def _moves(visit: Visit, state: MatchState, index: int, solved: SolvedRound) -> list[ReviewedMove]:
    return [
        {
            "square": square_name(move.square),
            "before": move.before,
            "after": move.after,
            "better": sorted(map(square_name, move.better)),
            "verdict": verdict_of(solved, move.ply, state.was_aided(Ply(index, move.ply))),
            "pattern": (await visit.uses.review.lines_of(played)).pattern if judged.could_be_seen else None,
        }
        for move, judged, played in zip(solved.review.moves, solved.judged, solved.positions[1:], strict=True)
    ]


@router.get("/laying", response_model=Laying, openapi_extra=OPTIONAL_TOKEN)
async def laying(visit: Visitor, layout: Annotated[str, Query(examples=[LAYOUT_EXAMPLE])]) -> Response:
    """What a board is worth to the starter, and the single swap that leaves them least."""
    visit.limit(limits.BOARDS)
    found = await visit.uses.layings.of_layout(visit.player, Layout.parse(layout))
    swap, beaten_from = found.swap and list(map(square_name, found.swap)), sorted(map(square_name, found.beaten_from))
    return json_answer(
        {"value": found.value, "beaten_from": beaten_from, "swap": swap, "value_after": found.value_after}
    )
