"""Practice: exercises by theme, and a player's mistakes as they come back."""

from typing import Literal

from starlette.responses import Response

from app.engine.coach.themes import Theme
from app.players.visitor import CurrentVisitor, OptionalPlayer
from app.review.views.themes import TOPICS
from app.rules import phrase
from app.training.pages.exercise import Asked, ExerciseContext, ExercisePage, Sent
from app.training.training import Training
from app.web import answers, limits
from app.web.addresses import with_query
from app.web.dependencies import CurrentClient, Use, limit
from app.web.routing import page_router

router = page_router()

Source = Theme | Literal["mistakes"]


@router.get("/train", dependencies=[limit(limits.ANALYSIS)])
async def practice(client: CurrentClient, viewer: OptionalPlayer, training: Use[Training]) -> Response:
    progress, mistakes = await training.progress(viewer), await training.mistakes_of(viewer)
    return answers.page(client, "training/practice.html", progress=progress, mistakes=mistakes)


@router.get("/train/mistakes")
async def next_mistake(client: CurrentClient, viewer: OptionalPlayer, training: Use[Training]) -> Response:
    due = (await training.mistakes_of(viewer)).due
    return answers.redirect(client, f"/train/mistakes/{due[0]}" if due else "/train")


@router.get("/train/swap", dependencies=[limit(limits.BOARDS)])
async def next_swap(client: CurrentClient, viewer: OptionalPlayer, training: Use[Training]) -> Response:
    """It has its own limit, since finding one takes far more of the solver."""
    return await next_puzzle(client, viewer, training, "swap")


@router.get("/train/{source}", dependencies=[limit(limits.NEW_PUZZLES)])
async def next_puzzle(
    client: CurrentClient, viewer: OptionalPlayer, training: Use[Training], source: Theme
) -> Response:
    return answers.redirect(client, f"/train/{source}/{(await training.new(viewer, source)).id}")


@router.get("/train/{source}/{exercise_id}")
async def show(
    visitor: CurrentVisitor, page: Use[ExercisePage], source: Source, exercise_id: str, asked: Asked
) -> Response:
    return await page.show(visitor, _setting(source, exercise_id), asked)


@router.post("/train/{source}/{exercise_id}")
async def answer(
    visitor: CurrentVisitor, page: Use[ExercisePage], source: Source, exercise_id: str, form: Sent
) -> Response:
    return await page.answer(visitor, _setting(source, exercise_id), form)


def _setting(source: Source, exercise_id: str) -> ExerciseContext:
    return ExerciseContext(
        exercise_id=exercise_id,
        path=with_query(f"/train/{source}/{exercise_id}"),
        title=phrase("From your own matches") if source == "mistakes" else TOPICS[source].name,
        following=f"/train/{source}",
        side="training/exercise/own_mistake.html" if source == "mistakes" else "training/exercise/practice.html",
        rated=source != "mistakes",
    )
