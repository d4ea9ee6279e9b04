"""The API's routes for the ladder and the caller's training."""

from starlette.responses import Response
from typing_extensions import TypedDict

from app.engine.levels import Level
from app.matches.api.requests import RivalName
from app.players.visitor import CurrentPlayer, OptionalPlayer
from app.training.ladder import Ladder
from app.training.training import Training as TrainingService
from app.web.dependencies import CurrentClient, Use
from app.web.json_api import OPTIONAL_TOKEN, TOKEN, api_router, json_answer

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
async def rivals(client: CurrentClient, viewer: OptionalPlayer, ladder: Use[Ladder]) -> Response:
    """The computer's opponents, the weakest first."""
    climb, say = await ladder.of(viewer), client.renderer.say
    rungs: list[Rung] = [
        {"rival": rival, "name": say(rival.name), "level": rival.number, "beaten": rival in climb.beaten}
        for rival in Level
    ]
    return json_answer({"rivals": rungs, "next": climb.next})


@router.get("/me/training", response_model=Training, openapi_extra=TOKEN)
async def training(client: CurrentClient, player: CurrentPlayer, service: Use[TrainingService]) -> Response:
    progress, due = await service.progress(player), (await service.mistakes_of(player)).due
    links = [f"{client.base_url}/train/mistakes/{each}" for each in due]
    return json_answer({"level": progress.level, "best_run": progress.best_run, "mistakes": links})
