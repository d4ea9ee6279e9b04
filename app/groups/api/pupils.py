"""The API's routes for restoring, releasing and moving pupils."""

from fastapi import Depends
from starlette.responses import Response

from app.groups.api import shapes
from app.groups.api.routes import answer_with_group
from app.groups.groups import Groups
from app.groups.pupils import Pupils
from app.players.recent_key import key_if_there_is_one, key_recently_typed
from app.players.visitor import CurrentPlayer
from app.web.dependencies import Use, limit
from app.web.json_api import TOKEN, Key, api_router, json_answer
from app.web.limits import LONG_BODY_BYTES, NEW_KEYS, SMALL_ACTIONS

router = api_router()


@router.post(
    "/groups/{group_id}/members/{player}/restore",
    response_model=shapes.Group,
    openapi_extra=TOKEN,
    dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)],
)
async def restore_pupil(
    leader: CurrentPlayer, groups: Use[Groups], pupils: Use[Pupils], group_id: str, player: str
) -> Response:
    """One who was removed in the last 30 days. Their card works again."""
    await pupils.restore(group_id, leader, player)
    return await answer_with_group(groups, group_id, leader)


@router.post(
    "/groups/{group_id}/members/{player}/release",
    status_code=201,
    response_model=Key,
    openapi_extra=TOKEN,
    dependencies=[Depends(key_recently_typed), limit(SMALL_ACTIONS), limit(NEW_KEYS)],
)
async def release_pupil(leader: CurrentPlayer, pupils: Use[Pupils], group_id: str, player: str) -> Response:
    """They become an ordinary player and member. Their card ends, and their devices are signed out."""
    return json_answer({"key": await pupils.release(group_id, leader, player)}, 201)


@router.post(
    "/groups/{group_id}/transfers",
    response_model=shapes.Group,
    openapi_extra=TOKEN,
    max_body_size=LONG_BODY_BYTES,
    dependencies=[Depends(key_recently_typed), limit(SMALL_ACTIONS)],
)
async def move_pupils(
    leader: CurrentPlayer, groups: Use[Groups], pupils: Use[Pupils], group_id: str, body: shapes.TransferBody
) -> Response:
    """To another group that the caller leads, which is the answer. Cards and progress go with them."""
    await pupils.move(group_id, leader, body.players, body.to)
    return await answer_with_group(groups, body.to, leader)
