"""A player's groups, making one, and joining one."""

from starlette.responses import Response

from app.core.system import new_id
from app.players.pages.settings import ask_whose_name
from app.rules import Malformed, phrase
from app.rules.names import clean_name, clean_title
from app.web import answers, limits
from app.web.dependencies import Text
from app.web.routing import open_to_outsiders, page_router
from app.web.visit import Visitor

router = page_router()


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
    device = await visit.uses.this_device.device_for_name(visit, name, who)
    if device is None:
        return await ask_whose_name(visit)
    own_name = await visit.uses.this_device.take_name(visit, device, name)
    made = await visit.uses.groups.create(device, title, own_name, approval=True, once=group_id)
    await visit.uses.this_device.carry_on_as(visit, device)
    return answers.redirect(visit, f"/g/{made}")


@router.get("/join")
@open_to_outsiders
async def ask_for_code(visit: Visitor) -> Response:
    return answers.page(visit, "groups/join.html", usual=await visit.uses.names.usual(visit.player))


@router.post("/join")
@open_to_outsiders
async def join(visit: Visitor, code: Text = "", name: Text = "", who: Text = "") -> Response:
    visit.limit(limits.JOINS)
    async with visit.guessing():
        await visit.uses.groups.find_by_code(code)
    if clean_name(name) is None:
        raise Malformed("bad_name", phrase("Type your name, so that the group's leader knows who you are."))
    device = await visit.uses.this_device.device_for_name(visit, name, who)
    if device is None:
        return await ask_whose_name(visit)
    group_id = await visit.uses.groups.join(device, code, await visit.uses.this_device.take_name(visit, device, name))
    await visit.uses.this_device.carry_on_as(visit, device)
    return answers.redirect(visit, f"/g/{group_id}")
