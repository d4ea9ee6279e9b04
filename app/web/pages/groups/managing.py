"""A group's settings and members, and leaving it."""

from typing import Annotated, Literal

from fastapi import Form
from starlette.responses import Response

from app.groups.groups import CHOICES
from app.rules import phrase
from app.web.http import answers
from app.web.http.routing import Router
from app.web.http.visit import Visitor
from app.web.pages.groups.room import leaders_view, view_of

router = Router(prefix="/g/{group_id}", include_in_schema=False)

Text = Annotated[str, Form()]


@router.get("/settings")
async def settings(visit: Visitor, group_id: str, saved: bool = False) -> Response:
    note = phrase("Saved.") if saved and not visit.kept else None
    return answers.page(visit, "groups/settings.html", note=note, view=await leaders_view(visit, group_id))


@router.post("/settings")
async def change(visit: Visitor, group_id: str, title: Text = "") -> Response:
    sent = await visit.sent()
    await visit.uses.groups.change(
        group_id, visit.acting_in_a_group(), title, **{name: name in sent for name in CHOICES}
    )
    return answers.redirect(visit, f"/g/{group_id}/settings?saved=1")


@router.post("/code")
async def change_code(visit: Visitor, group_id: str) -> Response:
    await visit.uses.groups.change_code(group_id, visit.acting_in_a_group())
    return answers.redirect(visit, f"/g/{group_id}#way-in")


@router.get("/close")
async def ask_to_close(visit: Visitor, group_id: str) -> Response:
    return answers.page(visit, "groups/close.html", view=await leaders_view(visit, group_id))


@router.post("/close")
async def close(
    visit: Visitor, group_id: str, how: Annotated[Literal["archive", "restore", "delete"], Form()]
) -> Response:
    if how == "delete":
        await visit.uses.groups.delete(group_id, visit.acting_in_a_group())
        return answers.redirect(visit, "/groups")
    await visit.uses.groups.archive(group_id, visit.acting_in_a_group(), how == "archive")
    return answers.redirect(visit, f"/g/{group_id}")


@router.get("/matches")
async def ask_to_end_matches(visit: Visitor, group_id: str) -> Response:
    return answers.page(visit, "groups/matches.html", view=await leaders_view(visit, group_id))


@router.post("/matches")
async def end_match(visit: Visitor, group_id: str, end: Text = "") -> Response:
    await visit.uses.groups.end_match(group_id, visit.acting_in_a_group(), end)
    return answers.redirect(visit, f"/g/{group_id}/matches")


@router.get("/leave")
async def ask_to_leave(visit: Visitor, group_id: str) -> Response:
    return answers.page(visit, "groups/leave.html", view=await view_of(visit, group_id))


@router.post("/leave")
async def leave(visit: Visitor, group_id: str) -> Response:
    player = visit.acting_in_a_group()
    await visit.uses.members.remove(group_id, player, player.id)
    return answers.redirect(visit, "/groups")


@router.post("/approve")
async def approve(visit: Visitor, group_id: str, approve: Text = "", refuse: Text = "") -> Response:
    """`approve` lists those who were on the screen, so that nobody gets in unseen."""
    if refuse:
        await visit.uses.members.remove(group_id, visit.acting_in_a_group(), refuse, only_if_waiting=True)
    else:
        await visit.uses.members.approve(group_id, visit.acting_in_a_group(), approve.split())
    return answers.redirect(visit, f"/g/{group_id}")


@router.get("/members/{player_id}")
async def show_member(visit: Visitor, group_id: str, player_id: str, saved: bool = False) -> Response:
    view = await leaders_view(visit, group_id)
    member = view.room.members.get(player_id)
    if member is None:
        return answers.redirect(visit, f"/g/{group_id}")
    note, stamp = phrase("Saved.") if saved and not visit.kept else None, await visit.uses.pupils.stamp([player_id])
    return answers.page(visit, "groups/member.html", note=note, view=view, member=member, stamp=stamp)


@router.post("/members/{player_id}")
async def change_member(
    visit: Visitor,
    group_id: str,
    player_id: str,
    do: Annotated[Literal["rename", "promote", "demote", "remove"], Form()],
    name: Text = "",
) -> Response:
    members, leader = visit.uses.members, visit.acting_in_a_group()
    if do == "remove":
        await members.remove(group_id, leader, player_id)
        return answers.redirect(visit, "/groups" if player_id == leader.id else f"/g/{group_id}")
    if do == "rename":
        await members.rename(group_id, leader, player_id, name)
    else:
        await members.set_leader(group_id, leader, player_id, do == "promote")
    stepped_down = do == "demote" and player_id == leader.id
    return answers.redirect(visit, f"/g/{group_id}" if stepped_down else f"/g/{group_id}/members/{player_id}?saved=1")
