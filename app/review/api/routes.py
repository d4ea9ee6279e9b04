"""The API's routes for history, records, statistics and analysis."""

from typing import Annotated

from fastapi import Depends, Query, Request
from pydantic import StrictBool
from starlette.responses import PlainTextResponse, Response

from app.engine.review import SolvedRound
from app.matches.api import shapes as match_shapes
from app.matches.api.states import MatchStates
from app.matches.filters import Filters, ResultFilter
from app.matches.model.state import MatchState, Ply
from app.matches.watching import Watching
from app.players.recent_key import owner_only
from app.players.visitor import CurrentPlayer, CurrentVisitor, OptionalPlayer
from app.records import MAX_RECORD_BYTES
from app.review.api import shapes
from app.review.api.states import statistics_of
from app.review.history import History
from app.review.import_export import ImportExport, file_name, record_of
from app.review.laying import Layings
from app.review.moments import moments_of
from app.review.review import Review
from app.review.statistics import Statistics
from app.review.views.coaching import verdict_of
from app.rules import Layout, Position, square_name
from app.web import answers, limits
from app.web.dependencies import CurrentClient, Use, limit
from app.web.json_api import LAYOUT_EXAMPLE, OPTIONAL_TOKEN, TOKEN, Body, api_router, json_answer


class HiddenBody(Body):
    hidden: StrictBool


router = api_router()

_RECORD_BODY = {"requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}}


@router.get("/matches", response_model=shapes.MatchList, openapi_extra=TOKEN)
async def list_matches(
    client: CurrentClient,
    player: CurrentPlayer,
    history: Use[History],
    states: Use[MatchStates],
    after: str | None = None,
    opponent: str | None = None,
    result: ResultFilter | None = None,
    hidden: bool = False,
) -> Response:
    """The caller's matches, newest first."""
    matches, cursor = await history.whole_page(player, Filters(opponent, result, hidden), after)
    listed = [{**states.shown_state(client, match), "seat": match.seat_of(player.id)} for match in matches]
    return json_answer({"matches": listed, "next": cursor})


@router.put(
    "/matches/{match_id}/hidden", status_code=204, openapi_extra=TOKEN, dependencies=[limit(limits.SMALL_ACTIONS)]
)
async def hide_match(player: CurrentPlayer, history: Use[History], match_id: str, body: HiddenBody) -> None:
    """Hide a match from the caller's list, or bring it back."""
    await history.hide(match_id, player, body.hidden)


@router.get("/matches/{match_id}/record", response_class=PlainTextResponse)
async def get_record(watching: Use[Watching], match_id: str) -> Response:
    match = await watching.read(match_id)
    return answers.download(record_of(match), "text/plain", file_name(match))


@router.post(
    "/records",
    status_code=201,
    response_model=match_shapes.Imported,
    openapi_extra=OPTIONAL_TOKEN | _RECORD_BODY,
    max_body_size=MAX_RECORD_BYTES,
    dependencies=[limit(limits.IMPORTS)],
)
async def import_record(
    visitor: CurrentVisitor, import_export: Use[ImportExport], states: Use[MatchStates], request: Request
) -> Response:
    """The body is a match as text."""
    device = visitor.device_or_newcomer()
    match = await import_export.import_record(device, await request.body())
    return json_answer({"token": device.token, "match": states.shown_state(visitor.client, match)}, 201)


@router.get(
    "/records",
    response_class=Response,
    responses={200: {"content": {"application/zip": {}}}},
    openapi_extra=TOKEN,
    dependencies=[Depends(owner_only), limit(limits.CHORES)],
)
async def export_records(player: CurrentPlayer, import_export: Use[ImportExport]) -> Response:
    """All of the caller's matches, as a zip of records."""
    archive = await import_export.zip_of(player)
    return answers.download(archive, "application/zip", "watch-matches.zip")


@router.get("/analysis", response_model=shapes.Analysis, dependencies=[limit(limits.ANALYSIS)])
async def analyse(
    review: Use[Review], layout: Annotated[str, Query(examples=[LAYOUT_EXAMPLE])], moves: str = "", line: bool = False
) -> Response:
    """The exact value of a position, and of each legal square, for the player to act."""
    position = Position.parse(layout, moves)
    await review.require_not_in_play(None, position)  # a program may analyse its own friendly match
    analysis = await review.of_position(position)
    values = {square_name(square): value for square, value in analysis.squares.items()}
    answer: shapes.Analysis = {"value": analysis.value, "moves": dict(sorted(values.items()))}
    if line:
        answer["line"] = list(map(square_name, await review.line_from(position)))
    return json_answer(answer)


@router.get(
    "/me/statistics", response_model=shapes.Statistics, openapi_extra=TOKEN, dependencies=[limit(limits.ANALYSIS)]
)
async def get_statistics(player: CurrentPlayer, statistics: Use[Statistics]) -> Response:
    return json_answer(statistics_of(await statistics.of(player)))


@router.get(
    "/matches/{match_id}/review",
    response_model=shapes.Review,
    openapi_extra=OPTIONAL_TOKEN,
    dependencies=[limit(limits.ANALYSIS)],
)
async def review_match(viewer: OptionalPlayer, watching: Use[Watching], review: Use[Review], match_id: str) -> Response:
    """A round that may not be reviewed yet is `null`."""
    match = await watching.read(match_id)
    state, reviewed = match.state, await review.for_viewer(viewer, match)
    moves = {index: await _moves(review, state, index, solved) for index, solved in reviewed.rounds.items()}
    moments = [{"round": each.index + 1, "move": each.ply + 1} for each in moments_of(state, reviewed)]
    return json_answer({"rounds": list(map(moves.get, range(len(state.rounds)))), "moments": moments})


async def _moves(review: Review, state: MatchState, index: int, solved: SolvedRound) -> list[shapes.ReviewedMove]:
    return [
        {
            "square": square_name(move.square),
            "before": move.before,
            "after": move.after,
            "better": sorted(map(square_name, move.better)),
            "verdict": verdict_of(solved, move.ply, state.was_aided(Ply(index, move.ply))),
            "pattern": (await review.lines_of(played)).pattern if move.could_be_seen else None,
        }
        for move, played in zip(solved.review.moves, solved.positions[1:], strict=True)
    ]


@router.get("/laying", response_model=shapes.Laying, openapi_extra=OPTIONAL_TOKEN, dependencies=[limit(limits.BOARDS)])
async def laying(
    viewer: OptionalPlayer, layings: Use[Layings], layout: Annotated[str, Query(examples=[LAYOUT_EXAMPLE])]
) -> Response:
    """What a board is worth to the starter, and the single swap that leaves them least."""
    found = await layings.of_layout(viewer, Layout.parse(layout))
    swap, beaten_from = found.swap and list(map(square_name, found.swap)), sorted(map(square_name, found.beaten_from))
    return json_answer(
        {"value": found.value, "beaten_from": beaten_from, "swap": swap, "value_after": found.value_after}
    )
