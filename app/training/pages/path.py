"""The path and its steps. A mistake that is due comes between two exercises, or before a rival."""

from typing import Annotated

from fastapi import Depends
from starlette.responses import Response

from app.players.player import Player
from app.players.visitor import CurrentVisitor, OptionalPlayer
from app.rules import phrase
from app.training.pages.exercise import Asked, ExerciseContext, ExercisePage, Sent, step_of
from app.training.path import Path
from app.training.steps import BY_KEY, FIRST_MOVES, Step
from app.training.training import Training
from app.web import answers, limits
from app.web.dependencies import CurrentClient, Use, limit
from app.web.errors import no_such_page
from app.web.routing import page_router

router = page_router("/path")


async def _step(key: str) -> Step:
    if key not in BY_KEY:
        raise no_such_page()
    return BY_KEY[key]


NamedStep = Annotated[Step, Depends(_step)]


@router.get("")
async def show_path(client: CurrentClient, viewer: OptionalPlayer, path: Use[Path]) -> Response:
    return answers.page(client, "training/path/page.html", journey=await path.of(viewer))


@router.get("/{key}", dependencies=[limit(limits.ANALYSIS)])
async def begin(
    visitor: CurrentVisitor, page: Use[ExercisePage], training: Use[Training], step: NamedStep, ready: bool = False
) -> Response:
    client = visitor.client
    if step is FIRST_MOVES:
        return answers.redirect(client, "/learn")
    if step.exercises:
        return answers.redirect(client, f"/path/{step.key}/{await page.first_unsolved(visitor, list(step.exercises))}")
    if not ready and (mistake := await _due_mistake(training, visitor.player, step, 0)):
        return answers.redirect(client, mistake)
    return answers.page(client, "training/path/rival.html", rival=step.rival)


async def _due_mistake(training: Training, player: Player | None, step: Step, after: int) -> str | None:
    """Its address, as the one that comes `after` so many of the step's exercises."""
    due = (await training.mistakes_of(player)).due
    return f"/path/{step.key}/{after}/{due[0]}" if due else None


async def _exercise(viewer: OptionalPlayer, training: Use[Training], step: NamedStep, number: int) -> ExerciseContext:
    exercises = list(step.exercises)
    exercise_id, following = step_of(exercises, number), "/path#next"
    if number < len(exercises):
        following = await _due_mistake(training, viewer, step, number) or f"/path/{step.key}/{number + 1}"
    return ExerciseContext(
        exercise_id=exercise_id,
        path=f"/path/{step.key}/{number}",
        title=step.name,
        following=following,
        side="training/exercise/step.html",
        advice=step.exercises[exercise_id],
        steps=exercises,
        number=number,
        context={"theme": step.theme, "kind": step.kind},
    )


async def _mistake(step: NamedStep, number: int, exercise_id: str) -> ExerciseContext:
    if number not in ((0,) if step.rival else range(1, len(step.exercises))):
        raise no_such_page()
    return ExerciseContext(
        exercise_id=exercise_id,
        path=f"/path/{step.key}/{number}/{exercise_id}",
        title=phrase("From your own matches"),
        following=f"/path/{step.key}?ready=1" if step.rival else f"/path/{step.key}/{number + 1}",
        side="training/exercise/own_mistake.html",
        advice=phrase("This one is from your own match."),
    )


Exercise = Annotated[ExerciseContext, Depends(_exercise)]
Mistake = Annotated[ExerciseContext, Depends(_mistake)]


@router.get("/{key}/{number}")
async def show(visitor: CurrentVisitor, page: Use[ExercisePage], setting: Exercise, asked: Asked) -> Response:
    return await page.show(visitor, setting, asked)


@router.post("/{key}/{number}")
async def answer(visitor: CurrentVisitor, page: Use[ExercisePage], setting: Exercise, form: Sent) -> Response:
    return await page.answer(visitor, setting, form)


@router.get("/{key}/{number}/{exercise_id}")
async def show_mistake(visitor: CurrentVisitor, page: Use[ExercisePage], setting: Mistake, asked: Asked) -> Response:
    return await page.show(visitor, setting, asked)


@router.post("/{key}/{number}/{exercise_id}")
async def answer_mistake(visitor: CurrentVisitor, page: Use[ExercisePage], setting: Mistake, form: Sent) -> Response:
    return await page.answer(visitor, setting, form)
