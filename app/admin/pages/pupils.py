"""A pupil's data for a parent, and erasing a pupil."""

from fastapi import Depends
from starlette.responses import Response

from app.admin.own_data import OwnData
from app.admin.pages.privacy import download
from app.admin.pupils import PupilData
from app.players.recent_key import key_recently_typed
from app.players.visitor import CurrentPlayer
from app.web import answers
from app.web.dependencies import CurrentClient, Use, limit
from app.web.limits import CHORES, SMALL_ACTIONS
from app.web.routing import page_router

router = page_router("/g/{group_id}/members/{player_id}", dependencies=[Depends(key_recently_typed)])


@router.get("/data.json", dependencies=[limit(CHORES)])
async def download_data(
    leader: CurrentPlayer, pupil_data: Use[PupilData], own_data: Use[OwnData], group_id: str, player_id: str
) -> Response:
    return await download(await pupil_data.pupil(group_id, leader, player_id), own_data)


@router.post("/erase", dependencies=[limit(SMALL_ACTIONS)])
async def erase(
    client: CurrentClient, leader: CurrentPlayer, pupil_data: Use[PupilData], group_id: str, player_id: str
) -> Response:
    await pupil_data.erase(group_id, leader, player_id)
    return answers.redirect(client, f"/g/{group_id}")
