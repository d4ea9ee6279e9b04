"""A player's groups, making one, and joining one."""

from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.core.system import new_id
from app.players import this_device
from app.players.pages.settings import ask_whose_name
from app.rules import Malformed, phrase
from app.rules.names import clean_name, clean_title
from app.web import answers, limits
from app.web.routing import Router
from app.web.visit import Visitor

router = Router(include_in_schema=False)

Text = Annotated[str, Form()]


@router.get("/groups")
async def list_groups(visit: Visitor) -> Response:
    usual = await visit.uses.names.usual(visit.player)
    return answers.page(
        visit, "groups/list.html", groups=await visit.uses.groups.of(visit.player), usual=usual, group_id=new_id()
    )


@router.post("/groups")
async def make_group(
    visit: Visitor, title: Text = "", name: Text = "", who: Text = "", group_id: Text = ""
) -> Response:
    visit.limit(limits.NEW_GROUPS)
    clean_title(title)
    device = await this_device.device_for_name(visit, name, who)
    if device is None:
        return await ask_whose_name(visit)
    own_name = await this_device.take_name(visit, device, name)
    made = await visit.uses.groups.create(device, title, own_name, approval=True, once=group_id)
    await this_device.carry_on_as(visit, device)
    return answers.redirect(visit, f"/g/{made}")


@router.get("/join")
async def ask_for_code(visit: Visitor) -> Response:
    return answers.page(visit, "groups/join.html", usual=await visit.uses.names.usual(visit.player))


@router.post("/join")
async def join(visit: Visitor, code: Text = "", name: Text = "", who: Text = "") -> Response:
    visit.limit(limits.JOINS)
    async with visit.guessing():
        await visit.uses.groups.find_by_code(code)
    if clean_name(name) is None:
        raise Malformed("bad_name", phrase("Type your name, so that the group's leader knows who you are."))
    device = await this_device.device_for_name(visit, name, who)
    if device is None:
        return await ask_whose_name(visit)
    group_id = await visit.uses.groups.join(device, code, await this_device.take_name(visit, device, name))
    await this_device.carry_on_as(visit, device)
    return answers.redirect(visit, f"/g/{group_id}")
