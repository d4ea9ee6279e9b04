"""The API's routes for entering a private site, and for the caller's data."""

from contextlib import suppress
from typing import Any

from pydantic import ValidationError
from starlette.requests import Request
from starlette.responses import Response

from app.admin.pages.privacy import own_data_file
from app.players.api import ProofBody
from app.web import json_api, limits
from app.web.json_api import TOKEN, Body, api_router, json_answer
from app.web.visit import Visitor


class PassphraseBody(Body):
    passphrase: str


router = api_router()


@router.delete("/me", status_code=204, openapi_extra=TOKEN)
async def forget(visit: Visitor, request: Request) -> None:
    """Removes all that is held on the caller. Opponents keep their history. Any body but `{key}` is ignored."""
    key = None
    with suppress(ValidationError):
        key = ProofBody.model_validate_json(await request.body()).key
    async with visit.proving(key) as proof:
        await visit.uses.forgetting.forget(proof)


@router.post("/enter", status_code=201, response_model=json_api.Token)
async def enter(visit: Visitor, body: PassphraseBody) -> Response:
    """Makes a new player, for whoever has a private site's passphrase."""
    visit.limit(limits.NEW_MATCHES)
    async with visit.guessing():
        visit.uses.door.check(body.passphrase)
    return json_answer({"token": (await visit.uses.door.new_player()).token}, 201)


@router.get("/me/data", response_model=dict[str, list[dict[str, Any]]], openapi_extra=TOKEN)
async def download_data(visit: Visitor) -> Response:
    """All that is held on the caller, without secrets. Its sections follow the database, and may change."""
    return await own_data_file(visit)
