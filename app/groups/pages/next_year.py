"""The end of the school year: the pupils move on to a new class, or the class is closed."""

from typing import Annotated

from fastapi import Depends, Form
from starlette.responses import Response

from app.groups.access import MOST_MEMBERS
from app.groups.dependencies import LedGroup
from app.groups.groups import Groups
from app.groups.next_year import NextYear
from app.players.recent_key import key_recently_typed
from app.players.visitor import CurrentDevice, CurrentPlayer
from app.web import answers
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.limits import LONG_BODY_BYTES, NEW_GROUPS
from app.web.routing import page_router

router = page_router("/g/{group_id}/next-year")


@router.get("", dependencies=[Depends(key_recently_typed)])
async def ask(
    client: CurrentClient, leader: CurrentPlayer, groups: Use[Groups], view: LedGroup, group_id: str
) -> Response:
    return answers.page(client, "groups/next_year.html", view=view, targets=await groups.others_led(leader, group_id))


@router.post("", max_body_size=LONG_BODY_BYTES, dependencies=[Depends(key_recently_typed), limit(NEW_GROUPS)])
async def move_on(
    client: CurrentClient,
    leader: CurrentDevice,
    next_year: Use[NextYear],
    group_id: str,
    players: Annotated[list[str] | None, Form(max_length=MOST_MEMBERS)] = None,
    to: Text = "",
    title: Text = "",
) -> Response:
    return answers.redirect(client, f"/g/{await next_year.move_on(group_id, leader, players or (), to, title)}")
