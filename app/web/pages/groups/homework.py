"""Homework: a leader sets it and sees who has done it, and members work through it."""

from typing import Annotated

from fastapi import Form, Query
from pydantic import BaseModel, Field
from starlette.responses import Response
from starlette.websockets import WebSocket

from app.engine.coach.themes import LEVELS_OF_EXERCISES, Theme
from app.groups.access import INSIDE, no_such_group, not_a_leader
from app.groups.homework import Homework
from app.groups.room import Room
from app.groups.teaching import EXERCISES, no_such_homework
from app.rules import phrase
from app.study.coaching.lessons import LESSONS
from app.system import new_id
from app.web.http import answers, limits
from app.web.http.room_feeds import room_feed
from app.web.http.routing import Router
from app.web.http.streams import Opening, serve_socket
from app.web.http.visit import Visit, Visitor
from app.web.pages.coach import exercise
from app.web.pages.coach.exercise import Answer, Setting
from app.web.pages.groups.room import leaders_view
from app.web.views.groups import room_view
from app.web.views.themes import TOPICS

router = Router(prefix="/g/{group_id}/homework", include_in_schema=False)


class HomeworkForm(BaseModel):
    theme: Theme
    lesson: bool = False
    level: int = Field(default=2, ge=LEVELS_OF_EXERCISES[0], le=LEVELS_OF_EXERCISES[-1])
    count: int = Field(default=5, ge=EXERCISES[0], le=EXERCISES[-1])
    once: str = ""


@router.get("")
async def overview(visit: Visitor, group_id: str, saved: bool = False) -> Response:
    view = await leaders_view(visit, group_id)
    note = phrase("The homework is set. It is on every member’s group page.") if saved and not visit.kept else None
    context = {"lessons": LESSONS, "levels": LEVELS_OF_EXERCISES, "counts": EXERCISES, "once": new_id()}
    return answers.page(visit, "groups/homework.html", 200, note, view=view, **context)


@router.websocket("/live")
async def follow(socket: WebSocket, group_id: str) -> None:
    def opening(visit: Visit) -> Opening:
        async def draw(room: Room) -> str:
            view = room_view(room, visit.player, visit.renderer.say)
            if not view.leads:
                raise not_a_leader()
            return visit.renderer.render("groups/homework_progress.html", visit=visit, view=view)

        return room_feed(visit, group_id, draw)

    await serve_socket(socket, opening)


@router.post("")
async def set_homework(visit: Visitor, group_id: str, form: Annotated[HomeworkForm, Form()]) -> Response:
    teaching, leader = visit.uses.teaching, visit.acting_in_a_group()
    if form.lesson:
        await teaching.set_lesson(group_id, leader, form.theme)
    else:
        visit.limit(limits.BOARDS, form.count if form.theme == "swap" else 1)
        once = form.once and f"{form.once} {form.theme} {form.level} {form.count}"
        await teaching.set_exercises(group_id, leader, form.theme, form.level, form.count, once)
    return answers.redirect(visit, f"/g/{group_id}/homework?saved=1")


@router.post("/{homework_id}/remove")
async def remove(visit: Visitor, group_id: str, homework_id: str) -> Response:
    await visit.uses.teaching.remove(group_id, visit.acting_in_a_group(), homework_id)
    return answers.redirect(visit, f"/g/{group_id}/homework")


@router.get("/{homework_id}")
async def begin(visit: Visitor, group_id: str, homework_id: str) -> Response:
    number = await exercise.first_unsolved(visit, (await _find(visit, group_id, homework_id)).exercises)
    return answers.redirect(visit, f"/g/{group_id}/homework/{homework_id}/{number}")


@router.get("/{homework_id}/{number}")
async def show(
    visit: Visitor, group_id: str, homework_id: str, number: int, asked: Annotated[Answer, Query()]
) -> Response:
    return await exercise.show(visit, await _setting(visit, group_id, homework_id, number), asked)


@router.post("/{homework_id}/{number}")
async def answer(
    visit: Visitor, group_id: str, homework_id: str, number: int, form: Annotated[Answer, Form()]
) -> Response:
    response = await exercise.answer(visit, await _setting(visit, group_id, homework_id, number), form)
    visit.uses.rooms.tell(group_id)
    return response


async def _find(visit: Visit, group_id: str, homework_id: str) -> Homework:
    room = await visit.uses.rooms.read(group_id, visit.player)
    if not (room.group.public or room.role_of(visit.player) in INSIDE):
        raise no_such_group()
    if homework_id not in room.homework:
        raise no_such_homework()
    return room.homework[homework_id]


async def _setting(visit: Visit, group_id: str, homework_id: str, number: int) -> Setting:
    homework, path = await _find(visit, group_id, homework_id), f"/g/{group_id}/homework/{homework_id}"
    exercise_id = exercise.step_of(homework.exercises, number)
    return Setting(
        exercise_id=exercise_id,
        path=f"{path}/{number}",
        title=TOPICS[homework.theme].name,
        following=f"{path}/{number + 1}" if number < len(homework.exercises) else f"/g/{group_id}",
        side="exercise/homework.html",
        advice=LESSONS[homework.theme].steps[exercise_id] if homework.is_lesson else None,
        steps=homework.exercises,
        number=number,
        context={"group_id": group_id, "usual": await visit.uses.names.usual(visit.player), "start": path},
    )
