"""The coach's own page, exercises by theme, and a player's mistakes as they come back."""

from typing import Annotated, Literal

from fastapi import Form, Query
from starlette.responses import Response

from app.engine.coach.themes import Theme
from app.review.statistics import Figures
from app.review.views.themes import TOPICS
from app.rules import phrase
from app.training.lessons import LESSONS
from app.training.pages.exercise import Answer, Setting
from app.web import answers, limits
from app.web.addresses import with_query
from app.web.routing import page_router
from app.web.visit import Visitor

router = page_router()

Source = Theme | Literal["mistakes"]


@router.get("/coach")
async def coach(visit: Visitor) -> Response:
    visit.limit(limits.ANALYSIS)
    uses, player = visit.uses, visit.player
    solved = await uses.training.solved(player, [step for lesson in LESSONS.values() for step in lesson.steps])
    return answers.page(
        visit,
        "training/coach/page.html",
        sight=(await uses.statistics.of(player, 0) if player else Figures()).sight,
        standing=await uses.training.standing(player),
        mistakes=await uses.training.mistakes_of(player),
        climb=await uses.ladder.of(player),
        lessons={theme: (len(solved.intersection(each.steps)), len(each.steps)) for theme, each in LESSONS.items()},
    )


@router.get("/ladder")
async def ladder(visit: Visitor) -> Response:
    return answers.page(visit, "training/coach/ladder.html", climb=await visit.uses.ladder.of(visit.player))


@router.get("/train/{source}")
async def next_exercise(visit: Visitor, source: Source) -> Response:
    training = visit.uses.training
    if source == "mistakes":
        due = (await training.mistakes_of(visit.player)).due
        return answers.redirect(visit, f"/train/mistakes/{due[0]}" if due else "/coach#mistakes")
    visit.limit(limits.BOARDS if source == "swap" else limits.NEW_PUZZLES)
    return answers.redirect(visit, f"/train/{source}/{(await training.new(visit.player, source)).id}")


@router.get("/train/{source}/{exercise_id}")
async def show(visit: Visitor, source: Source, exercise_id: str, asked: Annotated[Answer, Query()]) -> Response:
    return await visit.uses.exercise_page.show(visit, _setting(source, exercise_id), asked)


@router.post("/train/{source}/{exercise_id}")
async def answer(visit: Visitor, source: Source, exercise_id: str, form: Annotated[Answer, Form()]) -> Response:
    return await visit.uses.exercise_page.answer(visit, _setting(source, exercise_id), form)


def _setting(source: Source, exercise_id: str) -> Setting:
    return Setting(
        exercise_id=exercise_id,
        path=with_query(f"/train/{source}/{exercise_id}"),
        title=phrase("From your own matches") if source == "mistakes" else TOPICS[source].name,
        following=f"/train/{source}",
        side="training/exercise/training.html",
        rated=source != "mistakes",
        context={"source": source},
    )
