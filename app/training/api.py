"""The API's routes for the ladder and the caller's training."""

from starlette.responses import Response
from typing_extensions import TypedDict

from app.engine.rivals import Rival
from app.matches.api.requests import RivalName
from app.web.json_api import OPTIONAL_TOKEN, TOKEN, api_router, json_answer
from app.web.visit import Visitor

router = api_router()


class Rung(TypedDict):
    rival: RivalName
    name: str
    level: int
    beaten: bool


class Rivals(TypedDict):
    rivals: list[Rung]
    next: RivalName


class Training(TypedDict):
    level: int
    best_run: int
    mistakes: list[str]


@router.get("/rivals", response_model=Rivals, openapi_extra=OPTIONAL_TOKEN)
async def rivals(visit: Visitor) -> Response:
    """The computer's opponents, the weakest first."""
    climb, say = await visit.uses.ladder.of(visit.player), visit.renderer.say
    rungs: list[Rung] = [
        {"rival": rival, "name": say(rival.player.name), "level": rival.player.number, "beaten": rival in climb.beaten}
        for rival in Rival
    ]
    return json_answer({"rivals": rungs, "next": climb.next})


@router.get("/me/training", response_model=Training, openapi_extra=TOKEN)
async def training(visit: Visitor) -> Response:
    uses, player = visit.uses.training, visit.known_player()
    standing, due = await uses.standing(player), (await uses.mistakes_of(player)).due
    links = [f"{visit.base_url}/train/mistakes/{each}" for each in due]
    return json_answer({"level": standing.level, "best_run": standing.best_run, "mistakes": links})
