"""The API's routes for tournaments."""

import asyncio
from collections.abc import Callable

from fastapi import Depends
from starlette.responses import Response

from app.core.processes import in_a_process
from app.core.spreadsheets import XLSX_TYPE, Rows, as_csv, as_xlsx
from app.groups.api import shapes as group_shapes
from app.groups.presence import GroupPresence
from app.players.player import Player
from app.players.recent_key import key_if_there_is_one
from app.players.visitor import CurrentDevice, CurrentPlayer, OptionalPlayer
from app.tournaments import spreadsheets
from app.tournaments.api import shapes
from app.tournaments.progress import Status
from app.tournaments.snapshot import Paired, TournamentSnapshot
from app.tournaments.tournaments import Tournaments
from app.tournaments.views import entrant_name, entrant_names
from app.web import answers
from app.web.board.cells import Say
from app.web.dependencies import CurrentClient, Use, limit
from app.web.json_api import OPTIONAL_TOKEN, TOKEN, api_router, json_answer
from app.web.limits import LONG_BODY_BYTES, SMALL_ACTIONS, SPREADSHEETS

router = api_router()


async def _answer(tournaments: Tournaments, tournament_id: str, viewer: Player | None, status: int = 200) -> Response:
    snapshot, _ = await tournaments.read_with_matches(tournament_id, viewer)
    shown: shapes.Tournament = {
        "id": snapshot.row.id,
        "name": snapshot.row.name,
        "group": snapshot.row.group_id,
        "format": snapshot.format,
        "boards": snapshot.row.boards,
        "status": snapshot.status,
        "stages": list(map(_stage, snapshot.stages)),
        "standings": [
            {
                "player": each.player,
                "name": str(entrant_name(snapshot.entrants[each.player])),
                "label": entrant_names(snapshot, str)[each.player],
                "score": each.score,
                "points_for": each.points_for,
                "points_against": each.points_against,
                "place": each.place,
                "withdrawn": snapshot.entrants[each.player].withdrawn is not None,
                "counted": each.counted,
            }
            for each in snapshot.standings
        ],
        "repeats_ahead": await tournaments.repeats_ahead(snapshot) is not None,
        "paused": snapshot.paused and snapshot.status is not Status.FINISHED,
        "away": snapshot.away,
        "lobby_matches": await tournaments.lobby_matches(snapshot),
    }
    return json_answer(shown, status)


def _stage(pairings: list[Paired]) -> shapes.Stage:
    return {
        "pairings": [
            {
                "orange": each.orange,
                "pink": each.pink,
                "table": each.table,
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


@router.post(
    "/groups/{group_id}/tournaments",
    status_code=201,
    response_model=shapes.Tournament,
    openapi_extra=TOKEN,
    max_body_size=LONG_BODY_BYTES,
    dependencies=[limit(SMALL_ACTIONS)],
)
async def create_tournament(
    leader: CurrentPlayer, tournaments: Use[Tournaments], group_id: str, body: shapes.TournamentBody
) -> Response:
    tournament_id = await tournaments.create(group_id, leader, body.plan(), body.players)
    return await _answer(tournaments, tournament_id, leader, 201)


@router.get("/tournaments/{tournament_id}", response_model=shapes.Tournament, openapi_extra=OPTIONAL_TOKEN)
async def get_tournament(
    viewer: OptionalPlayer, presence: Use[GroupPresence], tournaments: Use[Tournaments], tournament_id: str
) -> Response:
    """It counts as the caller being here."""
    await presence.arrive(await tournaments.group_of(tournament_id), viewer)
    return await _answer(tournaments, tournament_id, viewer)


@router.patch(
    "/tournaments/{tournament_id}",
    response_model=shapes.Tournament,
    openapi_extra=TOKEN,
    dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)],
)
async def rename_tournament(
    leader: CurrentPlayer, tournaments: Use[Tournaments], tournament_id: str, body: shapes.RenameBody
) -> Response:
    await tournaments.rename(tournament_id, leader, body.name)
    return await _answer(tournaments, tournament_id, leader)


@router.delete(
    "/tournaments/{tournament_id}",
    status_code=204,
    openapi_extra=TOKEN,
    dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)],
)
async def delete_tournament(leader: CurrentPlayer, tournaments: Use[Tournaments], tournament_id: str) -> None:
    """Only while nothing has been played in it."""
    await tournaments.delete(tournament_id, leader)


@router.post(
    "/tournaments/{tournament_id}/stages",
    status_code=201,
    response_model=shapes.Tournament,
    openapi_extra=TOKEN,
    max_body_size=LONG_BODY_BYTES,
    dependencies=[limit(SMALL_ACTIONS)],
)
async def start_stage(
    leader: CurrentPlayer, tournaments: Use[Tournaments], tournament_id: str, body: shapes.StageBody | None = None
) -> Response:
    """`repeats_ahead` says beforehand whether it must repeat a pairing or a bye."""
    asked = body or shapes.StageBody()
    await tournaments.start_stage(tournament_id, leader, without=asked.without, ending=asked.end_matches)
    return await _answer(tournaments, tournament_id, leader, 201)


@router.post(
    "/tournaments/{tournament_id}/entries",
    response_model=shapes.Tournament,
    openapi_extra=TOKEN,
    dependencies=[limit(SMALL_ACTIONS)],
)
async def enter(
    device: CurrentDevice, tournaments: Use[Tournaments], tournament_id: str, body: group_shapes.PlayerBody
) -> Response:
    """For a late arrival, or a return."""
    await tournaments.enter(tournament_id, device, [body.player])
    return await _answer(tournaments, tournament_id, device.player)


@router.post(
    "/tournaments/{tournament_id}/withdrawals",
    response_model=shapes.Tournament,
    openapi_extra=TOKEN,
    dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)],
)
async def withdraw(
    member: CurrentPlayer, tournaments: Use[Tournaments], tournament_id: str, body: group_shapes.PlayerBody
) -> Response:
    await tournaments.withdraw(tournament_id, member, [body.player])
    return await _answer(tournaments, tournament_id, member)


@router.put(
    "/tournaments/{tournament_id}/stages/{stage}/pairings/{board}",
    response_model=shapes.Tournament,
    openapi_extra=TOKEN,
    dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)],
)
async def set_result(
    leader: CurrentPlayer,
    tournaments: Use[Tournaments],
    tournament_id: str,
    stage: int,
    board: int,
    body: shapes.ResultBody,
) -> Response:
    """Both numbers count from 1."""
    points = (body.points.orange, body.points.pink) if body.points else None
    await tournaments.set_result(tournament_id, leader, stage, board, body.result, points=points)
    return await _answer(tournaments, tournament_id, leader)


@router.post(
    "/tournaments/{tournament_id}/end",
    response_model=shapes.Tournament,
    openapi_extra=TOKEN,
    dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)],
)
async def end(
    leader: CurrentPlayer, tournaments: Use[Tournaments], tournament_id: str, body: shapes.EndBody | None = None
) -> Response:
    by_points = body is not None and body.by_points
    await tournaments.end(tournament_id, leader, by_points=by_points)
    return await _answer(tournaments, tournament_id, leader)


def _add_download(table: str, extension: str, rows_of: Callable[[TournamentSnapshot, Say], Rows]) -> None:
    media_type = XLSX_TYPE if extension == "xlsx" else "text/csv"

    @router.get(
        f"/tournaments/{{tournament_id}}/{table}.{extension}",
        name=f"download_{table.replace('-', '_')}{'_workbook' if extension == 'xlsx' else ''}",
        response_class=Response,
        responses={200: {"content": {media_type: {}}}},
        openapi_extra=OPTIONAL_TOKEN,
        dependencies=[limit(SPREADSHEETS)],
    )
    async def download(
        client: CurrentClient, viewer: OptionalPlayer, tournaments: Use[Tournaments], tournament_id: str
    ) -> Response:
        snapshot, _ = await tournaments.read(tournament_id, viewer)
        rows = await asyncio.to_thread(rows_of, snapshot, client.renderer.say_plainly)
        if extension == "xlsx":
            content = await in_a_process(as_xlsx, rows)
        else:
            content = await in_a_process(as_csv, rows, client.renderer.language)
        return answers.download(content, media_type, f"watch-{table}-{snapshot.row.id}.{extension}")  # no user's text


for _extension in ("csv", "xlsx"):
    _add_download("standings", _extension, spreadsheets.standings)
    _add_download("cross-table", _extension, spreadsheets.cross_table)
