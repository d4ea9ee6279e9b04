"""Homework: a leader sets it and sees who has done it, and members work through it."""

from functools import partial
from typing import Annotated

from fastapi import Depends, Form, Query
from pydantic import BaseModel
from starlette.responses import Response
from starlette.websockets import WebSocket

from app.core.system import new_id
from app.engine.coach.themes import LEVELS_OF_EXERCISES
from app.groups.dependencies import LedGroup, group_feed, view_for
from app.groups.groups import Groups
from app.groups.homework.assignments import EXERCISES, Assignments, Due, HomeworkPlan
from app.groups.presence import GroupPresence
from app.groups.snapshot import GroupSnapshot
from app.players.names import Names
from app.players.visitor import CurrentPlayer, CurrentVisitor, OptionalPlayer
from app.review.views.themes import TOPICS
from app.rules import phrase
from app.training.lessons import LESSONS
from app.training.pages import exercise
from app.training.pages.exercise import Answer, ExerciseContext, ExercisePage
from app.web import answers
from app.web.client import Client
from app.web.dependencies import CurrentClient, Spend, Use, budget, limit
from app.web.limits import BOARDS, SMALL_ACTIONS
from app.web.routing import page_router
from app.web.streams import Opening, serve_socket

router = page_router("/g/{group_id}/homework")


class HomeworkForm(HomeworkPlan):
    once: str = ""


class CopyForm(BaseModel):
    to: str = ""
    due: Due = None


@router.get("")
async def overview(client: CurrentClient, view: LedGroup, saved: bool = False) -> Response:
    note = phrase("The homework is set. It is on every member’s home page.") if saved and not client.kept else None
    context = {"lessons": LESSONS, "levels": LEVELS_OF_EXERCISES, "counts": EXERCISES, "once": new_id()}
    return answers.page(client, "groups/homework/page.html", 200, note, view=view, **context)


@router.websocket("/live")
async def follow(socket: WebSocket, presence: Use[GroupPresence], group_id: str) -> None:
    def opening(client: Client) -> Opening:
        async def draw(snapshot: GroupSnapshot) -> str:
            return client.render("groups/homework/progress.html", view=view_for(client, snapshot).for_a_leader())

        return group_feed(client, presence, group_id, draw)

    await serve_socket(socket, opening)


@router.post("", dependencies=[limit(SMALL_ACTIONS)])
async def set_homework(
    client: CurrentClient,
    leader: CurrentPlayer,
    assignments: Use[Assignments],
    spend_boards: Annotated[Spend, budget(BOARDS)],
    group_id: str,
    form: Annotated[HomeworkForm, Form()],
) -> Response:
    spend_boards(form.boards)
    await assignments.assign(group_id, leader, form, form.once)
    return answers.redirect(client, f"/g/{group_id}/homework?saved=1")


@router.post("/{homework_id}/remove", dependencies=[limit(SMALL_ACTIONS)])
async def remove(
    client: CurrentClient, leader: CurrentPlayer, assignments: Use[Assignments], group_id: str, homework_id: str
) -> Response:
    await assignments.remove(group_id, leader, homework_id)
    return answers.redirect(client, f"/g/{group_id}/homework")


@router.get("/{homework_id}/again")
async def ask_for_whom(
    client: CurrentClient,
    leader: CurrentPlayer,
    assignments: Use[Assignments],
    groups: Use[Groups],
    view: LedGroup,
    group_id: str,
    homework_id: str,
) -> Response:
    homework, targets = await assignments.find(group_id, leader, homework_id), await groups.others_led(leader, group_id)
    return answers.page(client, "groups/homework/again.html", view=view, homework=homework, targets=targets)


@router.post("/{homework_id}/again", dependencies=[limit(SMALL_ACTIONS)])
async def set_again(
    client: CurrentClient,
    leader: CurrentPlayer,
    assignments: Use[Assignments],
    group_id: str,
    homework_id: str,
    form: Annotated[CopyForm, Form()],
) -> Response:
    await assignments.copy(group_id, leader, homework_id, form.to, form.due)
    return answers.redirect(client, f"/g/{form.to}/homework?saved=1")


@router.get("/{homework_id}")
async def begin(
    visitor: CurrentVisitor,
    assignments: Use[Assignments],
    group_id: str,
    homework_id: str,
) -> Response:
    homework = await assignments.find(group_id, visitor.player, homework_id)
    solved = await assignments.tries(homework_id, visitor.player)
    number = next((number for number, each in enumerate(homework.exercises, 1) if not solved.get(each)), 1)
    return answers.redirect(visitor.client, f"/g/{group_id}/homework/{homework_id}/{number}")


async def _setting(
    viewer: OptionalPlayer,
    assignments: Use[Assignments],
    names: Use[Names],
    group_id: str,
    homework_id: str,
    number: int,
) -> ExerciseContext:
    homework, path = await assignments.find(group_id, viewer, homework_id), f"/g/{group_id}/homework/{homework_id}"
    exercise_id = exercise.step_of(homework.exercises, number)
    return ExerciseContext(
        exercise_id=exercise_id,
        path=f"{path}/{number}",
        title=TOPICS[homework.theme].name,
        following=f"{path}/{number + 1}" if number < len(homework.exercises) else f"/g/{group_id}",
        side="groups/homework/beside_board.html",
        advice=LESSONS[homework.theme].steps[exercise_id] if homework.is_lesson else None,
        steps=homework.exercises,
        number=number,
        own_tries=partial(assignments.tries, homework_id),
        context={"group_id": group_id, "usual": await names.usual(viewer), "start": path},
    )


@router.get("/{homework_id}/{number}")
async def show(
    visitor: CurrentVisitor,
    exercise_page: Use[ExercisePage],
    setting: Annotated[ExerciseContext, Depends(_setting)],
    asked: Annotated[Answer, Query()],
) -> Response:
    return await exercise_page.show(visitor, setting, asked)


@router.post("/{homework_id}/{number}")
async def answer(
    visitor: CurrentVisitor,
    presence: Use[GroupPresence],
    exercise_page: Use[ExercisePage],
    group_id: str,
    setting: Annotated[ExerciseContext, Depends(_setting)],
    form: Annotated[Answer, Form()],
) -> Response:
    response = await exercise_page.answer(visitor, setting, form)
    presence.tell(group_id)
    return response
