"""The API's routes about the caller."""

from starlette.responses import Response

from app.web.api import shapes
from app.web.api.contract import TOKEN, api_router, json_answer
from app.web.api.requests import RenameBody
from app.web.http import limits
from app.web.http.visit import Visitor

router = api_router()


@router.get("/me", response_model=shapes.Me, openapi_extra=TOKEN)
async def get_me(visit: Visitor) -> Response:
    return json_answer({"name": await visit.uses.names.usual(visit.known_player())})


@router.patch("/me", response_model=shapes.Me, openapi_extra=TOKEN)
async def rename(visit: Visitor, body: RenameBody) -> Response:
    """Changes the name in all of the caller's matches."""
    visit.limit_player(limits.CHORES)
    return json_answer({"name": await visit.uses.names.rename(visit.known_player(), body.name)})


@router.delete("/me", status_code=204, openapi_extra=TOKEN)
async def forget(visit: Visitor) -> None:
    """Removes the caller's name and tokens. Opponents keep their history."""
    await visit.uses.forgetting.forget(visit.known_player())
