"""The API's routes for entering a private site, and for the caller's data and their pupils'."""

from contextlib import suppress
from typing import Any

from fastapi import Depends
from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import Response

from app.admin.forgetting import Forgetting
from app.admin.own_data import OwnData
from app.admin.pages.privacy import download
from app.admin.private_site import SiteAccess
from app.admin.pupils import PupilData
from app.players.api import ProofBody
from app.players.recent_key import key_recently_typed, owner_only
from app.players.visitor import CurrentPlayer, CurrentVisitor
from app.web import json_api
from app.web.dependencies import Use, limit
from app.web.json_api import TOKEN, Body, api_router, json_answer
from app.web.limits import CHORES, NEW_MATCHES, SMALL_ACTIONS, WRONG_GUESSES
from app.web.routing import open_to_blocked, open_to_outsiders


class PassphraseBody(Body):
    passphrase: str


router = api_router()


@router.delete("/me", status_code=204, openapi_extra=TOKEN, dependencies=[limit(WRONG_GUESSES)])
@open_to_blocked
async def forget(visitor: CurrentVisitor, forgetting: Use[Forgetting], request: Request) -> None:
    """Removes all that is held on the caller. Opponents keep their history. Any body but `{key}` is ignored."""
    key = None
    with suppress(ValidationError):
        key = ProofBody.model_validate_json(await request.body()).key
    await forgetting.forget(await visitor.proof(key))


@router.post(
    "/enter", status_code=201, response_model=json_api.Token, dependencies=[limit(NEW_MATCHES), limit(WRONG_GUESSES)]
)
@open_to_outsiders
async def enter(access: Use[SiteAccess], body: PassphraseBody) -> Response:
    """Makes a new player, for whoever has a private site's passphrase."""
    access.check(body.passphrase)
    return json_answer({"token": (await access.new_player()).token}, 201)


@router.get(
    "/me/data",
    response_model=dict[str, list[dict[str, Any]]],
    openapi_extra=TOKEN,
    dependencies=[Depends(owner_only), limit(CHORES)],
)
@open_to_blocked
async def download_data(player: CurrentPlayer, own_data: Use[OwnData]) -> Response:
    """All that is held on the caller, without secrets. Its sections follow the database, and may change."""
    return await download(player, own_data)


@router.get(
    "/groups/{group_id}/members/{player}/data",
    response_model=dict[str, list[dict[str, Any]]],
    openapi_extra=TOKEN,
    dependencies=[Depends(key_recently_typed), limit(CHORES)],
)
async def download_pupils_data(
    leader: CurrentPlayer, pupil_data: Use[PupilData], own_data: Use[OwnData], group_id: str, player: str
) -> Response:
    """All that is held on a pupil, as `GET /me/data` gives it."""
    return await download(await pupil_data.pupil(group_id, leader, player), own_data)


@router.post(
    "/groups/{group_id}/members/{player}/erase",
    status_code=204,
    openapi_extra=TOKEN,
    dependencies=[Depends(key_recently_typed), limit(SMALL_ACTIONS)],
)
async def erase_pupil(leader: CurrentPlayer, pupil_data: Use[PupilData], group_id: str, player: str) -> None:
    """At once, and for good. A pupil who has been removed too."""
    await pupil_data.erase(group_id, leader, player)
