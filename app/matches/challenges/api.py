"""The API's routes for the people whom the caller has played."""

from pydantic import StrictBool
from starlette.responses import Response
from typing_extensions import TypedDict

from app.matches.challenges.challenges import Challenges
from app.matches.challenges.people import People as Acquaintances
from app.players.shapes import Me, player_of
from app.players.visitor import CurrentPlayer
from app.web import limits
from app.web.dependencies import Use, limit
from app.web.json_api import TOKEN, Body, api_router, json_answer


class Known(Me):
    won: int
    lost: int
    drawn: int


class People(TypedDict):
    people: list[Known]
    blocked: list[Me]


class BlockedBody(Body):
    blocked: StrictBool


router = api_router()


@router.get("/me/people", response_model=People, openapi_extra=TOKEN)
async def list_people(player: CurrentPlayer, people: Use[Acquaintances]) -> Response:
    """Those whom the caller has played, the latest first, and those whose challenges they have stopped."""
    played = [
        {**player_of(each), "won": each.won, "lost": each.lost, "drawn": each.drawn}
        for each in await people.played(player)
    ]
    return json_answer({"people": played, "blocked": list(map(player_of, await people.blocked(player)))})


@router.put("/me/people/{id}/blocked", status_code=204, openapi_extra=TOKEN, dependencies=[limit(limits.SMALL_ACTIONS)])
async def block(player: CurrentPlayer, challenges: Use[Challenges], id: str, body: BlockedBody) -> None:
    await (challenges.block if body.blocked else challenges.unblock)(player, id)
