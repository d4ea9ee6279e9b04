"""Exercises in a row: a lesson, or the mistakes of one match."""

from itertools import pairwise
from typing import Annotated

from fastapi import Form, Query
from starlette.responses import Response

from app.engine.coach.themes import Theme
from app.rules import Seat, phrase, square_name
from app.study.coaching.lessons import LESSONS, Lesson
from app.study.coaching.mistakes import made_in
from app.web.http import answers
from app.web.http.errors import no_such_page
from app.web.http.routing import Router
from app.web.http.visit import Visit, Visitor
from app.web.pages.coach import exercise
from app.web.pages.coach.exercise import Answer, Setting
from app.web.views.names import names_in
from app.web.views.themes import TOPICS

router = Router(include_in_schema=False)

Asked = Annotated[Answer, Query()]
Sent = Annotated[Answer, Form()]


@router.get("/lessons")
async def lessons(visit: Visitor) -> Response:
    return answers.redirect(visit, "/coach#lessons")


@router.get("/lessons/{theme}")
async def begin_lesson(visit: Visitor, theme: Theme) -> Response:
    number = await exercise.first_unsolved(visit, list(_lesson(theme).steps))
    return answers.redirect(visit, f"/lessons/{theme}/{number}")


@router.get("/lessons/{theme}/{number}")
async def show_lesson(visit: Visitor, theme: Theme, number: int, asked: Asked) -> Response:
    return await exercise.show(visit, _in_a_lesson(theme, number), asked)


@router.post("/lessons/{theme}/{number}")
async def answer_lesson(visit: Visitor, theme: Theme, number: int, form: Sent) -> Response:
    return await exercise.answer(visit, _in_a_lesson(theme, number), form)


def _lesson(theme: Theme) -> Lesson:
    if theme not in LESSONS:
        raise no_such_page()
    return LESSONS[theme]


def _in_a_lesson(theme: Theme, number: int) -> Setting:
    steps, later = list(_lesson(theme).steps), dict(pairwise(LESSONS)).get(theme)
    exercise_id = exercise.step_of(steps, number)
    return Setting(
        exercise_id=exercise_id,
        path=f"/lessons/{theme}/{number}",
        title=TOPICS[theme].name,
        following=f"/lessons/{theme}/{number + 1}"
        if number < len(steps)
        else f"/lessons/{later}"
        if later
        else "/coach",
        finished=phrase("Next lesson") if later else None,
        side="exercise/lesson.html",
        advice=LESSONS[theme].steps[exercise_id],
        steps=steps,
        number=number,
        context={"theme": theme},
    )


@router.get("/m/{match_id}/mistakes/{seat}/{number}")
async def show_mistake(visit: Visitor, match_id: str, seat: Seat, number: int, asked: Asked) -> Response:
    return await exercise.show(visit, await _among_mistakes(visit, match_id, seat, number), asked)


@router.post("/m/{match_id}/mistakes/{seat}/{number}")
async def answer_mistake(visit: Visitor, match_id: str, seat: Seat, number: int, form: Sent) -> Response:
    return await exercise.answer(visit, await _among_mistakes(visit, match_id, seat, number), form)


async def _among_mistakes(visit: Visit, match_id: str, seat: Seat, number: int) -> Setting:
    match = await visit.uses.watching.read(match_id)
    made = made_in(match.state, await visit.uses.review.for_viewer(visit.player, match), seat)
    steps, path = [each.exercise_id for each in made], f"/m/{match.id}/mistakes/{seat}"
    exercise_id, mistake = exercise.step_of(steps, number), made[number - 1]
    name = names_in(match, visit.renderer.say)[seat]
    said = {"round": mistake.index + 1, "name": name, "square": square_name(mistake.square)}
    as_orange = phrase("In round %(round)s, %(name)s chose %(square)s.", **said)
    as_pink = phrase("In round %(round)s, %(name)s chose %(square)s. The pawns have changed colour here.", **said)
    return Setting(
        exercise_id=exercise_id,
        path=f"{path}/{number}",
        title=phrase("Find the better move"),
        following=f"{path}/{number + 1}" if number < len(steps) else f"/m/{match.id}/replay",
        side="exercise/mistake.html",
        advice=as_orange if seat is Seat.ORANGE else as_pink,
        mistake=mistake.square,
        steps=steps,
        number=number,
        context={"review": f"/m/{match.id}/replay/{mistake.index + 1}/{len(mistake.position.moves) + 1}"},
    )
