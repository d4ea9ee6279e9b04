"""A player's groups, making one, and joining one."""

from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.core.system import new_id
from app.groups.groups import Groups
from app.groups.tables import Kind
from app.groups.views import days_until
from app.players.names import Names
from app.players.pages.settings import ask_whose_name
from app.players.this_device import ThisDevice
from app.players.visitor import CurrentVisitor
from app.rules import Malformed, phrase
from app.rules.names import clean_name, clean_title
from app.web import answers
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.limits import JOINS, NEW_GROUPS, WRONG_GUESSES
from app.web.routing import open_to_outsiders, page_router

router = page_router()


@router.get("/groups")
async def list_groups(
    client: CurrentClient, visitor: CurrentVisitor, groups: Use[Groups], names: Use[Names]
) -> Response:
    usual = await names.usual(visitor.player)
    deleted = await groups.deleted_of(visitor.player) if visitor.player else []
    return answers.page(
        client,
        "groups/list.html",
        groups=await groups.of(visitor.player),
        deleted=[(each, days_until(each.erase_after_ms or 0)) for each in deleted],
        usual=usual,
        group_id=new_id(),
    )


@router.post("/groups", dependencies=[limit(NEW_GROUPS)])
async def make_group(
    client: CurrentClient,
    visitor: CurrentVisitor,
    groups: Use[Groups],
    this_device: Use[ThisDevice],
    title: Text = "",
    name: Text = "",
    who: Text = "",
    group_id: Text = "",
    kind: Annotated[Kind, Form()] = Kind.CLUB,
) -> Response:
    clean_title(title)
    device = await this_device.device_for_name(visitor, name, who)
    if device is None:
        return await ask_whose_name(client)
    own_name = await this_device.take_name(visitor, device, name)
    made = await groups.create(device, title, own_name, kind=kind, approval=True, once=group_id)
    await this_device.carry_on_as(visitor, device)
    if kind is Kind.CLASS and not device.has_key:  # now, or a pupil at this computer could make it later
        return answers.redirect(client, f"/key?then=/g/{made}")
    return answers.redirect(client, f"/g/{made}")


@router.get("/join")
@open_to_outsiders
async def ask_for_code(client: CurrentClient, visitor: CurrentVisitor, names: Use[Names]) -> Response:
    return answers.page(client, "groups/join.html", usual=await names.usual(visitor.player))


@router.post("/join", dependencies=[limit(JOINS), limit(WRONG_GUESSES)])
@open_to_outsiders
async def join(
    client: CurrentClient,
    visitor: CurrentVisitor,
    groups: Use[Groups],
    this_device: Use[ThisDevice],
    code: Text = "",
    name: Text = "",
    who: Text = "",
) -> Response:
    group_id = await groups.find_by_code(code)
    if clean_name(name) is None:
        raise Malformed("bad_name", phrase("Type your name, so that the group's leader knows who you are."))
    device = await this_device.device_for_name(visitor, name, who)
    if device is None:
        return await ask_whose_name(client)
    if not (device.pupil and await groups.managing(device.player) == group_id):  # or the form has come twice
        await groups.join(device, code, await this_device.take_name(visitor, device, name))
    await this_device.carry_on_as(visitor, device)
    is_a_pupil = await groups.managing(device.player) == group_id
    return answers.redirect(client, f"/g/{group_id}/my-card" if is_a_pupil else f"/g/{group_id}")
