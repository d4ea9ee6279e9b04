"""The API's routes for tournaments."""

import asyncio
from collections.abc import Callable
from typing import Any

from starlette.responses import Response

from app.groups.tournaments.progress import Status
from app.groups.tournaments.sheet import Paired, Sheet
from app.players.player import Player
from app.web.api import group_shapes as shapes
from app.web.api.contract import OPTIONAL_TOKEN, TOKEN, api_router, json_answer
from app.web.api.encoding import shown_state
from app.web.api.shapes import State
from app.web.http import answers, limits
from app.web.http.visit import Visit, Visitor
from app.web.views import spreadsheets
from app.web.views.board import Say
from app.web.views.tournaments import entrant_name, names_on

router = api_router()

_CSV: dict[int | str, dict[str, Any]] = {200: {"content": {"text/csv": {}}}}
_XLSX: dict[int | str, dict[str, Any]] = {200: {"content": {spreadsheets.XLSX_TYPE: {}}}}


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
                "label": names_on(sheet, str)[each.player],
                "score": each.score,
                "points_for": each.points_for,
                "points_against": each.points_against,
                "place": each.place,
                "withdrawn": sheet.entrants[each.player].withdrawn is not None,
                "counted": each.counted,
            }
            for each in sheet.standings
        ],
        "repeats_ahead": await visit.uses.tournaments.repeats_ahead(sheet) is not None,
        "paused": sheet.paused and sheet.status is not Status.FINISHED,
        "away": sheet.away,
        "lobby_matches": await visit.uses.tournaments.lobby_matches(sheet),
    }
    return json_answer(shown, status)


def _stage(pairings: list[Paired]) -> shapes.Stage:
    return {
        "pairings": [
            {
                "orange": each.orange,
                "pink": each.pink,
                "match": each.match,
                "result": each.result,
                "ruled": each.ruled,
                "walkover": each.walkover,
            }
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
    """It counts as the caller being here."""
    await visit.uses.rooms.arrive(await visit.uses.tournaments.group_of(tournament_id), visit.player)
    return await _answer(visit, tournament_id, visit.player)


@router.patch("/tournaments/{tournament_id}", response_model=shapes.Tournament, openapi_extra=TOKEN)
async def rename_tournament(visit: Visitor, tournament_id: str, body: shapes.RenameBody) -> Response:
    await visit.uses.tournaments.rename(tournament_id, visit.acting_in_a_group(), body.name)
    return await _answer(visit, tournament_id, visit.player)


@router.delete("/tournaments/{tournament_id}", status_code=204, openapi_extra=TOKEN)
async def delete_tournament(visit: Visitor, tournament_id: str) -> None:
    """Only while nothing has been played in it."""
    await visit.uses.tournaments.delete(tournament_id, visit.acting_in_a_group())


@router.post(
    "/tournaments/{tournament_id}/stages", status_code=201, response_model=shapes.Tournament, openapi_extra=TOKEN
)
async def start_stage(visit: Visitor, tournament_id: str, body: shapes.StageBody | None = None) -> Response:
    """`repeats_ahead` says beforehand whether it must repeat a pairing or a bye."""
    asked, leader = body or shapes.StageBody(), visit.acting_in_a_group()
    await visit.uses.tournaments.start_stage(tournament_id, leader, without=asked.without, ending=asked.end_matches)
    return await _answer(visit, tournament_id, visit.player, 201)


@router.post("/tournaments/{tournament_id}/entries", response_model=shapes.Tournament, openapi_extra=TOKEN)
async def enter(visit: Visitor, tournament_id: str, body: shapes.PlayerBody) -> Response:
    """For a late arrival, or a return."""
    visit.acting_in_a_group()
    await visit.uses.tournaments.enter(tournament_id, visit.known_device(), [body.player])
    return await _answer(visit, tournament_id, visit.player)


@router.post("/tournaments/{tournament_id}/withdrawals", response_model=shapes.Tournament, openapi_extra=TOKEN)
async def withdraw(visit: Visitor, tournament_id: str, body: shapes.PlayerBody) -> Response:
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


@router.post("/groups/{group_id}/matches/{match}/end", response_model=State, openapi_extra=TOKEN)
async def end_match(visit: Visitor, group_id: str, match: str) -> Response:
    """Any match of the group that is under way. It counts for nobody."""
    await visit.uses.groups.end_match(group_id, visit.acting_in_a_group(), match)
    return json_answer(shown_state(visit, await visit.uses.watching.read(match)))


@router.get(
    "/tournaments/{tournament_id}/standings.csv", response_class=Response, responses=_CSV, openapi_extra=OPTIONAL_TOKEN
)
async def download_standings(visit: Visitor, tournament_id: str) -> Response:
    return await _download(visit, tournament_id, "standings.csv", spreadsheets.standings)


@router.get(
    "/tournaments/{tournament_id}/cross-table.csv",
    response_class=Response,
    responses=_CSV,
    openapi_extra=OPTIONAL_TOKEN,
)
async def download_cross_table(visit: Visitor, tournament_id: str) -> Response:
    return await _download(visit, tournament_id, "cross-table.csv", spreadsheets.cross_table)


@router.get(
    "/tournaments/{tournament_id}/standings.xlsx",
    response_class=Response,
    responses=_XLSX,
    openapi_extra=OPTIONAL_TOKEN,
)
async def download_standings_workbook(visit: Visitor, tournament_id: str) -> Response:
    return await _download(visit, tournament_id, "standings.xlsx", spreadsheets.standings)


@router.get(
    "/tournaments/{tournament_id}/cross-table.xlsx",
    response_class=Response,
    responses=_XLSX,
    openapi_extra=OPTIONAL_TOKEN,
)
async def download_cross_table_workbook(visit: Visitor, tournament_id: str) -> Response:
    return await _download(visit, tournament_id, "cross-table.xlsx", spreadsheets.cross_table)


async def _download(
    visit: Visit, tournament_id: str, file: str, rows: Callable[[Sheet, Say], spreadsheets.Rows]
) -> Response:
    """No user's text goes into the file's name."""
    sheet, _ = await visit.uses.tournaments.read(tournament_id, visit.player)
    visit.limit(limits.SPREADSHEETS)
    kind, extension = file.split(".")
    table, name = await asyncio.to_thread(rows, sheet, visit.renderer.say_plainly), f"watch-{kind}-{sheet.row.id}"
    if extension == "xlsx":
        content, media_type = await asyncio.to_thread(spreadsheets.as_xlsx, table), spreadsheets.XLSX_TYPE
    else:
        content = await asyncio.to_thread(spreadsheets.as_csv, table, visit.renderer.language)
        media_type = "text/csv; charset=utf-8"
    return answers.download(content, media_type, f"{name}.{extension}")
