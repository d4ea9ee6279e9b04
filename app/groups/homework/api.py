"""The API's routes for homework."""

from typing import NotRequired

from pydantic import Field, StrictBool, StrictInt
from starlette.responses import Response
from typing_extensions import TypedDict

from app.engine.coach.themes import LEVELS_OF_EXERCISES, Theme
from app.groups.access import INSIDE, Role
from app.groups.homework.homework import Homework
from app.groups.homework.setting import EXERCISES
from app.web import limits
from app.web.json_api import OPTIONAL_TOKEN, TOKEN, Body, api_router, json_answer
from app.web.visit import Visit, Visitor

router = api_router()


class Done(TypedDict):
    solved: int
    first_try: int


class ShownHomework(TypedDict):
    id: str
    theme: Theme
    lesson: bool
    count: int
    url: str
    progress: dict[str, Done]


class HomeworkList(TypedDict):
    homework: list[ShownHomework]
    created: NotRequired[str]


class HomeworkBody(Body):
    theme: Theme
    lesson: StrictBool = False
    level: StrictInt = Field(default=2, ge=LEVELS_OF_EXERCISES[0], le=LEVELS_OF_EXERCISES[-1])
    count: StrictInt = Field(default=5, ge=EXERCISES[0], le=EXERCISES[-1])


@router.get("/groups/{group_id}/homework", response_model=HomeworkList, openapi_extra=OPTIONAL_TOKEN)
async def list_homework(visit: Visitor, group_id: str) -> Response:
    """A leader gets every member's progress, and a member their own."""
    return json_answer({"homework": await _homework_in(visit, group_id)})


@router.post("/groups/{group_id}/homework", status_code=201, response_model=HomeworkList, openapi_extra=TOKEN)
async def set_homework(visit: Visitor, group_id: str, body: HomeworkBody) -> Response:
    teaching, leader = visit.uses.teaching, visit.acting_in_a_group()
    if body.lesson:
        made = await teaching.set_lesson(group_id, leader, body.theme)
    else:
        visit.limit(limits.BOARDS, body.count if body.theme == "swap" else 1)
        made = await teaching.set_exercises(group_id, leader, body.theme, body.level, body.count)
    return json_answer({"homework": await _homework_in(visit, group_id), "created": made}, 201)


@router.delete("/groups/{group_id}/homework/{homework}", status_code=204, openapi_extra=TOKEN)
async def remove_homework(visit: Visitor, group_id: str, homework: str) -> None:
    await visit.uses.teaching.remove(group_id, visit.acting_in_a_group(), homework)


async def _homework_in(visit: Visit, group_id: str) -> list[ShownHomework]:
    room = await visit.uses.rooms.read(group_id, visit.player)
    role = room.role_of(visit.player)
    whose = [each.id for each in room.inside if role is Role.LEADER or each.id == visit.player_id]

    def shown(each: Homework) -> ShownHomework:
        return {
            "id": each.id,
            "theme": each.theme,
            "lesson": each.is_lesson,
            "count": len(each.exercises),
            "url": f"{visit.base_url}/g/{group_id}/homework/{each.id}",
            "progress": {one: {"solved": each.of(one).solved, "first_try": each.of(one).at_once} for one in whose},
        }

    return list(map(shown, room.homework.values())) if room.group.public or role in INSIDE else []
