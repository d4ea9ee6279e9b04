"""The API's routes for homework."""

from typing import Annotated, NotRequired

from pydantic import Field, StrictBool, StrictInt
from starlette.responses import Response
from typing_extensions import TypedDict

from app.engine.coach.themes import LEVELS_OF_EXERCISES, Theme
from app.groups.access import Role
from app.groups.homework.assignments import EXERCISES, Assignments, Due, HomeworkPlan, may_see_homework
from app.groups.homework.model import Homework
from app.groups.presence import GroupPresence
from app.groups.snapshot import GroupSnapshot
from app.players.visitor import CurrentPlayer, OptionalPlayer, Visitor
from app.web.client import Client
from app.web.dependencies import CurrentClient, Spend, Use, budget, limit
from app.web.json_api import OPTIONAL_TOKEN, TOKEN, Body, api_router, json_answer
from app.web.limits import BOARDS, SMALL_ACTIONS

router = api_router()


class Done(TypedDict):
    solved: int
    first_try: int


class ShownHomework(TypedDict):
    id: str
    theme: Theme
    lesson: bool
    count: int
    due: str | None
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
    due: Due = None


class CopyBody(Body):
    to: str
    due: Due = None


@router.get("/groups/{group_id}/homework", response_model=HomeworkList, openapi_extra=OPTIONAL_TOKEN)
async def list_homework(
    client: CurrentClient, viewer: OptionalPlayer, presence: Use[GroupPresence], group_id: str
) -> Response:
    """A leader gets every member's progress, and a member their own."""
    return json_answer({"homework": _homework_in(client, await presence.read(group_id, viewer))})


@router.post(
    "/groups/{group_id}/homework",
    status_code=201,
    response_model=HomeworkList,
    openapi_extra=TOKEN,
    dependencies=[limit(SMALL_ACTIONS)],
)
async def set_homework(
    client: CurrentClient,
    leader: CurrentPlayer,
    presence: Use[GroupPresence],
    assignments: Use[Assignments],
    spend_boards: Annotated[Spend, budget(BOARDS)],
    group_id: str,
    body: HomeworkBody,
) -> Response:
    plan = HomeworkPlan(**body.model_dump())
    spend_boards(plan.boards)
    made = await assignments.assign(group_id, leader, plan)
    return json_answer({"homework": _homework_in(client, await presence.read(group_id, leader)), "created": made}, 201)


@router.post(
    "/groups/{group_id}/homework/{homework}/copies",
    status_code=201,
    response_model=HomeworkList,
    openapi_extra=TOKEN,
    dependencies=[limit(SMALL_ACTIONS)],
)
async def copy_homework(
    client: CurrentClient,
    leader: CurrentPlayer,
    presence: Use[GroupPresence],
    assignments: Use[Assignments],
    group_id: str,
    homework: str,
    body: CopyBody,
) -> Response:
    """The same exercises for another group that the caller leads, whose homework is the answer."""
    made = await assignments.copy(group_id, leader, homework, body.to, body.due)
    return json_answer({"homework": _homework_in(client, await presence.read(body.to, leader)), "created": made}, 201)


@router.delete(
    "/groups/{group_id}/homework/{homework}", status_code=204, openapi_extra=TOKEN, dependencies=[limit(SMALL_ACTIONS)]
)
async def remove_homework(leader: CurrentPlayer, assignments: Use[Assignments], group_id: str, homework: str) -> None:
    await assignments.remove(group_id, leader, homework)


def _homework_in(client: Client, snapshot: GroupSnapshot) -> list[ShownHomework]:
    visitor = Visitor.of(client)
    role = snapshot.role_of(visitor.player)
    whose = [each.id for each in snapshot.inside if role is Role.LEADER or each.id == visitor.player_id]

    def shown(each: Homework) -> ShownHomework:
        return {
            "id": each.id,
            "theme": each.theme,
            "lesson": each.is_lesson,
            "count": len(each.exercises),
            "due": each.due.isoformat() if each.due else None,
            "url": f"{client.base_url}/g/{snapshot.group.id}/homework/{each.id}",
            "progress": {one: {"solved": each.of(one).solved, "first_try": each.of(one).at_once} for one in whose},
        }

    return list(map(shown, snapshot.homework.values())) if may_see_homework(snapshot, visitor.player) else []
