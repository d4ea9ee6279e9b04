"""The API's routes for tournaments."""

import asyncio
from collections.abc import Callable
from typing import Any

from starlette.responses import Response

from app.groups.api import shapes as group_shapes
from app.players.player import Player
from app.tournaments import spreadsheets
from app.tournaments.api import shapes
from app.tournaments.snapshot import Paired, TournamentSnapshot
from app.tournaments.views import entrant_name
from app.web import answers, limits
from app.web.board.cells import Say
from app.web.json_api import OPTIONAL_TOKEN, TOKEN, api_router, json_answer
from app.web.visit import Visit, Visitor

router = api_router()

_CSV: dict[int | str, dict[str, Any]] = {200: {"content": {"text/csv": {}}}}


async def _answer(visit: Visit, tournament_id: str, viewer: Player | None, status: int = 200) -> Response:
    sheet, _ = await visit.uses.tournaments.whole(tournament_id, viewer)
    shown: shapes.Tournament = {
        "id": sheet.row.id,
        "name": sheet.row.name,
        "group": sheet.row.group_id,
        "format": sheet.format,
        "status": sheet.status,
        "stages": list(map(_stage, sheet.stages)),
        "standings": [
            {
                "player": each.player,
                "name": str(entrant_name(sheet.entrants[each.player])),
                "score": each.score,
                "points_for": each.points_for,
                "points_against": each.points_against,
                "place": each.place,
                "withdrawn": sheet.entrants[each.player].withdrawn is not None,
            }
            for each in sheet.standings
        ],
        "repeats_ahead": await visit.uses.tournaments.repeats_ahead(sheet) is not None,
    }
    return json_answer(shown, status)


def _stage(pairings: list[Paired]) -> shapes.Stage:
    return {
        "pairings": [
            {"orange": each.orange, "pink": each.pink, "match": each.match, "result": each.result, "ruled": each.ruled}
            for each in pairings
            if each.pink
        ],
        "bye": next((each.orange for each in pairings if each.pink is None), None),
    }


@router.post("/groups/{group_id}/tournaments", status_code=201, response_model=shapes.Tournament, openapi_extra=TOKEN)
async def create_tournament(visit: Visitor, group_id: str, body: shapes.TournamentBody) -> Response:
    leader = visit.acting_in_a_group()
    tournament_id = await visit.uses.tournaments.create(group_id, leader, body.plan(), body.players)
    return await _answer(visit, tournament_id, leader, 201)


@router.get("/tournaments/{tournament_id}", response_model=shapes.Tournament, openapi_extra=OPTIONAL_TOKEN)
async def get_tournament(visit: Visitor, tournament_id: str) -> Response:
    return await _answer(visit, tournament_id, visit.player)


@router.post(
    "/tournaments/{tournament_id}/stages", status_code=201, response_model=shapes.Tournament, openapi_extra=TOKEN
)
async def start_stage(visit: Visitor, tournament_id: str) -> Response:
    """`repeats_ahead` says beforehand whether it must repeat a pairing or a bye."""
    await visit.uses.tournaments.start_stage(tournament_id, visit.acting_in_a_group())
    return await _answer(visit, tournament_id, visit.player, 201)


@router.post("/tournaments/{tournament_id}/entries", response_model=shapes.Tournament, openapi_extra=TOKEN)
async def enter(visit: Visitor, tournament_id: str, body: group_shapes.PlayerBody) -> Response:
    """For a late arrival, or a return."""
    visit.acting_in_a_group()
    await visit.uses.tournaments.enter(tournament_id, visit.known_device(), [body.player])
    return await _answer(visit, tournament_id, visit.player)


@router.post("/tournaments/{tournament_id}/withdrawals", response_model=shapes.Tournament, openapi_extra=TOKEN)
async def withdraw(visit: Visitor, tournament_id: str, body: group_shapes.PlayerBody) -> Response:
    await visit.uses.tournaments.withdraw(tournament_id, visit.acting_in_a_group(), [body.player])
    return await _answer(visit, tournament_id, visit.player)


@router.put(
    "/tournaments/{tournament_id}/stages/{stage}/pairings/{board}",
    response_model=shapes.Tournament,
    openapi_extra=TOKEN,
)
async def set_result(visit: Visitor, tournament_id: str, stage: int, board: int, body: shapes.ResultBody) -> Response:
    """Both numbers count from 1."""
    await visit.uses.tournaments.set_result(tournament_id, visit.acting_in_a_group(), stage, board, body.result)
    return await _answer(visit, tournament_id, visit.player)


@router.post("/tournaments/{tournament_id}/end", response_model=shapes.Tournament, openapi_extra=TOKEN)
async def end(visit: Visitor, tournament_id: str, body: shapes.EndBody | None = None) -> Response:
    by_points = body is not None and body.by_points
    await visit.uses.tournaments.end(tournament_id, visit.acting_in_a_group(), by_points=by_points)
    return await _answer(visit, tournament_id, visit.player)


@router.get(
    "/tournaments/{tournament_id}/standings.csv", response_class=Response, responses=_CSV, openapi_extra=OPTIONAL_TOKEN
)
async def download_standings(visit: Visitor, tournament_id: str) -> Response:
    return await _download(visit, tournament_id, "standings", spreadsheets.standings)


@router.get(
    "/tournaments/{tournament_id}/cross-table.csv",
    response_class=Response,
    responses=_CSV,
    openapi_extra=OPTIONAL_TOKEN,
)
async def download_cross_table(visit: Visitor, tournament_id: str) -> Response:
    return await _download(visit, tournament_id, "cross-table", spreadsheets.cross_table)


async def _download(
    visit: Visit, tournament_id: str, kind: str, rows: Callable[[TournamentSnapshot, Say], spreadsheets.Rows]
) -> Response:
    """No user's text goes into the file's name."""
    sheet, _ = await visit.uses.tournaments.read(tournament_id, visit.player)
    visit.limit(limits.SPREADSHEETS)
    language, say = visit.renderer.language, visit.renderer.say_plainly
    content = await asyncio.to_thread(lambda: spreadsheets.as_csv(rows(sheet, say), language))
    return answers.download(content, "text/csv; charset=utf-8", f"watch-{kind}-{sheet.row.id}.csv")
