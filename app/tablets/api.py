"""The API's routes for class tablets. Signing in at one is `POST /sign-in`."""

from fastapi import Depends
from starlette.responses import Response
from typing_extensions import TypedDict

from app.core.refusals import Unidentified
from app.groups.access import no_such_group
from app.players.recent_key import key_if_there_is_one, key_recently_typed
from app.players.visitor import CurrentPlayer, CurrentVisitor, takes_tablet_token
from app.tablets.cards import PupilCards
from app.tablets.pictures import PICTURES
from app.tablets.sitting import Sitting
from app.tablets.tablets import Tablets
from app.tablets.visitors import tablet_of
from app.web.dependencies import Use, limit
from app.web.json_api import TOKEN, api_router, json_answer
from app.web.limits import SMALL_ACTIONS

router = api_router()

_SMALL = [limit(SMALL_ACTIONS)]
_DANGEROUS = [*_SMALL, Depends(key_recently_typed)]


class NewTablet(TypedDict):
    id: str
    table: int
    token: str


class ListedTablet(TypedDict):
    id: str
    table: int | None
    projector: bool


class TabletList(TypedDict):
    tablets: list[ListedTablet]


class RollPupil(TypedDict):
    id: str
    name: str | None
    label: str
    face: str


class Roll(TypedDict):
    pupils: list[RollPupil]
    pictures: list[str]


class Pictures(TypedDict):
    pictures: dict[str, list[str]]


@router.post(
    "/groups/{group_id}/tablets",
    status_code=201,
    response_model=NewTablet,
    openapi_extra=TOKEN,
    dependencies=_DANGEROUS,
)
async def add_tablet(leader: CurrentPlayer, tablets: Use[Tablets], group_id: str) -> Response:
    """The token is the tablet's, and is no player's."""
    tablet, token = await tablets.make(group_id, leader)
    return json_answer({"id": tablet.id, "table": tablet.table, "token": token}, 201)


@router.get("/groups/{group_id}/tablets", response_model=TabletList, openapi_extra=TOKEN)
async def list_tablets(leader: CurrentPlayer, tablets: Use[Tablets], group_id: str) -> Response:
    let_in = (each for each in await tablets.of_group(group_id, leader) if not each.word)
    return json_answer(
        {"tablets": [{"id": each.id, "table": each.table, "projector": each.projector} for each in let_in]}
    )


@router.delete("/groups/{group_id}/tablets/{tablet}", status_code=204, openapi_extra=TOKEN, dependencies=_DANGEROUS)
async def remove_tablet(leader: CurrentPlayer, tablets: Use[Tablets], group_id: str, tablet: str) -> None:
    """Whoever was signed in on it is signed out."""
    await tablets.remove(group_id, leader, tablet)


@router.get("/groups/{group_id}/roll", response_model=Roll, openapi_extra=TOKEN)
@takes_tablet_token
async def get_roll(visitor: CurrentVisitor, sitting: Use[Sitting], group_id: str) -> Response:
    """It takes a tablet's token."""
    tablet = tablet_of(visitor)
    if tablet is None or tablet.table is None:
        raise Unidentified
    if tablet.group_id != group_id:
        raise no_such_group()
    pupils = [
        {"id": each.id, "name": each.name, "label": each.label(str), "face": each.face}
        for each in (await sitting.roll(tablet)).values()
    ]
    return json_answer({"pupils": pupils, "pictures": list(PICTURES)})


@router.get("/groups/{group_id}/pictures", response_model=Pictures, openapi_extra=TOKEN, dependencies=_DANGEROUS)
async def get_pictures(leader: CurrentPlayer, cards: Use[PupilCards], group_id: str) -> Response:
    """Each pupil's two, in the order that they are tapped."""
    return json_answer({"pictures": {each.pupil.id: each.pictures for each in await cards.of_class(group_id, leader)}})


@router.post(
    "/groups/{group_id}/members/{player}/unlock",
    status_code=204,
    openapi_extra=TOKEN,
    dependencies=[*_SMALL, Depends(key_if_there_is_one)],
)
async def unlock_pupil(leader: CurrentPlayer, cards: Use[PupilCards], group_id: str, player: str) -> None:
    """After too many wrong pictures."""
    await cards.unlock(group_id, leader, [player])


@router.post("/groups/{group_id}/end-lesson", status_code=204, openapi_extra=TOKEN, dependencies=_SMALL)
async def end_lesson(leader: CurrentPlayer, tablets: Use[Tablets], group_id: str) -> None:
    """Every pupil on a tablet is signed out."""
    await tablets.end_lesson(group_id, leader)
