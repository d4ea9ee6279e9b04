"""The teachers' guide and the six lessons. Anyone can read a lesson, and a class's own copy has the buttons."""

from starlette.responses import Response

from app.core.system import new_id
from app.groups.dependencies import LedGroup
from app.groups.views import GroupView
from app.teaching.unit.lessons import UNIT
from app.web import answers
from app.web.addresses import link_to
from app.web.board.showcase import pawn_names
from app.web.client import Client
from app.web.dependencies import CurrentClient
from app.web.errors import no_such_page
from app.web.routing import page_router

router = page_router()


@router.get("/teach")
async def guide(client: CurrentClient) -> Response:
    return answers.page(client, "teaching/unit/guide.html", unit=UNIT, site=_address(client))


@router.get("/teach/{number}")
async def lesson_to_read(client: CurrentClient, number: int) -> Response:
    return _lesson(client, number, None)


@router.get("/g/{group_id}/lessons")
async def lessons(client: CurrentClient, view: LedGroup) -> Response:
    return answers.page(client, "teaching/unit/lessons.html", view=view, unit=UNIT)


@router.get("/g/{group_id}/lessons/{number}")
async def lesson_to_give(client: CurrentClient, view: LedGroup, number: int) -> Response:
    return _lesson(client, number, view)


def _lesson(client: Client, number: int, view: GroupView | None) -> Response:
    if number not in UNIT:
        raise no_such_page()
    return answers.page(
        client,
        f"teaching/unit/lessons/{number}.html",
        view=view,
        unit=UNIT,
        number=number,
        board=UNIT[number].board(pawn_names(client.renderer.say)),
        site=_address(client),
        once=new_id(),
    )


def _address(client: Client) -> str:
    """The site's, as it is typed on another device."""
    return link_to(client, "").url.partition("://")[2]
