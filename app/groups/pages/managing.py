"""A group's settings and members, and leaving it."""

from typing import Annotated, Literal

from fastapi import Depends, Form
from starlette.responses import Response

from app.groups.dependencies import LedGroup, VisibleGroup
from app.groups.groups import CHOICES, Groups
from app.groups.members import Members
from app.players.managed import Managed
from app.players.recent_key import key_if_there_is_one, key_recently_typed
from app.players.visitor import CurrentDevice, CurrentPlayer
from app.rules import phrase
from app.web import answers
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.limits import LONG_BODY_BYTES, SMALL_ACTIONS
from app.web.routing import page_router

router = page_router("/g/{group_id}")


@router.get("/settings", dependencies=[Depends(key_if_there_is_one)])
async def settings(client: CurrentClient, view: LedGroup, saved: bool = False) -> Response:
    note = phrase("Saved.") if saved and not client.kept else None
    return answers.page(client, "groups/settings.html", note=note, view=view)


@router.post("/settings", dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)])
async def change(
    client: CurrentClient, leader: CurrentPlayer, groups: Use[Groups], group_id: str, title: Text = ""
) -> Response:
    sent = await client.sent()
    await groups.change(group_id, leader, title, **{name: name in sent for name in CHOICES})
    return answers.redirect(client, f"/g/{group_id}/settings?saved=1")


@router.post("/code", dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)])
async def change_code(client: CurrentClient, leader: CurrentPlayer, groups: Use[Groups], group_id: str) -> Response:
    await groups.change_code(group_id, leader)
    return answers.redirect(client, f"/g/{group_id}#way-in")


@router.get("/close", dependencies=[Depends(key_if_there_is_one)])
async def ask_to_close(client: CurrentClient, view: LedGroup) -> Response:
    return answers.page(client, "groups/close.html", view=view)


@router.post("/close", dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)])
async def close(
    client: CurrentClient,
    leader: CurrentPlayer,
    groups: Use[Groups],
    group_id: str,
    how: Annotated[Literal["archive", "restore", "delete"], Form()],
) -> Response:
    if how == "delete":
        await key_recently_typed(client.request)
        await groups.delete(group_id, leader)
        return answers.redirect(client, "/groups")
    await groups.archive(group_id, leader, how == "archive")
    return answers.redirect(client, f"/g/{group_id}")


@router.post("/restore", dependencies=[limit(SMALL_ACTIONS)])
async def restore(client: CurrentClient, leader: CurrentPlayer, groups: Use[Groups], group_id: str) -> Response:
    await groups.restore(group_id, leader)
    return answers.redirect(client, f"/g/{group_id}")


@router.get("/matches")
async def ask_to_end_matches(client: CurrentClient, view: LedGroup) -> Response:
    return answers.page(client, "groups/matches.html", view=view)


@router.post("/matches", dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)])
async def end_match(
    client: CurrentClient, leader: CurrentPlayer, groups: Use[Groups], group_id: str, end: Text = ""
) -> Response:
    await groups.end_match(group_id, leader, end)
    return answers.redirect(client, f"/g/{group_id}/matches")


@router.get("/leave")
async def ask_to_leave(client: CurrentClient, view: VisibleGroup, device: CurrentDevice) -> Response:
    if device.pupil:
        raise Managed
    return answers.page(client, "groups/leave.html", view=view)


@router.post("/leave", dependencies=[Depends(key_recently_typed), limit(SMALL_ACTIONS)])
async def leave(client: CurrentClient, member: CurrentPlayer, members: Use[Members], group_id: str) -> Response:
    await members.remove(group_id, member, member.id)
    return answers.redirect(client, "/groups")


@router.post(
    "/approve", max_body_size=LONG_BODY_BYTES, dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)]
)
async def approve(
    client: CurrentClient,
    leader: CurrentPlayer,
    members: Use[Members],
    group_id: str,
    approve: Text = "",
    refuse: Text = "",
) -> Response:
    """`approve` lists those who were on the screen, so that nobody gets in unseen."""
    if refuse:
        await members.remove(group_id, leader, refuse, only_if_waiting=True)
    else:
        await members.approve(group_id, leader, approve.split())
    return answers.redirect(client, f"/g/{group_id}")


@router.get("/members/{player_id}")
async def show_member(
    client: CurrentClient, view: LedGroup, group_id: str, player_id: str, saved: bool = False
) -> Response:
    member = view.snapshot.members.get(player_id)
    if member is None:
        return answers.redirect(client, f"/g/{group_id}")
    note = phrase("Saved.") if saved and not client.kept else None
    return answers.page(client, "groups/member.html", note=note, view=view, member=member)


@router.post("/members/{player_id}", dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)])
async def change_member(
    client: CurrentClient,
    leader: CurrentPlayer,
    members: Use[Members],
    group_id: str,
    player_id: str,
    do: Annotated[Literal["rename", "promote", "demote", "remove"], Form()],
    name: Text = "",
) -> Response:
    if do != "rename":
        await key_recently_typed(client.request)
    if do == "remove":
        await members.remove(group_id, leader, player_id)
        return answers.redirect(client, "/groups" if player_id == leader.id else f"/g/{group_id}")
    if do == "rename":
        await members.rename(group_id, leader, player_id, name)
    else:
        await members.set_leader(group_id, leader, player_id, do == "promote")
    stepped_down = do == "demote" and player_id == leader.id
    return answers.redirect(client, f"/g/{group_id}" if stepped_down else f"/g/{group_id}/members/{player_id}?saved=1")
