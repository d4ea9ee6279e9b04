"""The API's routes for groups, their members and their lobby."""

import asyncio

from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response

from app.groups.access import Role
from app.groups.api import shapes
from app.groups.class_lists import Why, read_class_list
from app.groups.codes import shown_code
from app.groups.feeds import room_feed
from app.groups.groups import CHOICES
from app.groups.snapshot import GroupSnapshot, Member
from app.groups.views import label_of, names_in_room, plain_name
from app.players.device import Device
from app.players.player import Player
from app.review.api.states import sight_of
from app.web import limits
from app.web.json_api import OPTIONAL_TOKEN, TOKEN, Key, api_router, json_answer
from app.web.routing import open_to_outsiders
from app.web.streams import EventStream
from app.web.visit import Visit, Visitor

router = api_router()

_LIST_BODY = {"requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}}


def group_of(room: GroupSnapshot, viewer: Player | None) -> shapes.Group:
    """Someone who is waiting for approval learns its name and nothing more."""
    group, role = room.group, room.role_of(viewer)
    leads, inside = role is Role.LEADER, role is not Role.WAITING
    shown: shapes.Group = {
        "id": group.id,
        "name": group.name,
        "role": role,
        "public": group.public,
        "archived": group.archived,
        "members": [_member(each, leads, leads or not group.hide_ratings) for each in room.inside if inside],
        "tournaments": [
            {"id": each.id, "name": each.name, "status": each.status} for each in room.tournaments if inside
        ],
        "matches": [board.id for board in room.boards if board.begun and inside],
    }
    if leads:
        shown["code"] = shown_code(group.code)
        shown["waiting"] = [{"id": each.id, "name": str(plain_name(each.name))} for each in room.waiting]
        shown["settings"] = {name: getattr(group, name) for name in CHOICES}
    return shown


def _member(member: Member, for_a_leader: bool, rated: bool) -> shapes.Member:
    shown: shapes.Member = {
        "id": member.id,
        "name": str(plain_name(member.name)),
        "label": label_of(plain_name(member.name), member.number, str),
        "role": member.role,
        "rating": round(member.rating.value) if rated else None,
        "provisional": member.rating.provisional if rated else None,
        "here": member.here,
    }
    if for_a_leader:
        shown.update({"won": member.won, "drawn": member.drawn, "lost": member.lost, "made": member.made})
        shown["sight"] = sight_of(member.sight)
    return shown


async def _group(visit: Visit, group_id: str, viewer: Player | None) -> shapes.Group:
    room = await visit.uses.rooms.read(group_id, viewer)
    visit.uses.teaching.look_over(room, viewer)
    return group_of(room, viewer)


async def _in_group(visit: Visit, group_id: str, device: Device) -> shapes.InGroup:
    return {"token": device.token, "group": await _group(visit, group_id, device.player)}


@router.post("/groups", status_code=201, response_model=shapes.InGroup, openapi_extra=OPTIONAL_TOKEN)
async def create_group(visit: Visitor, body: shapes.NewGroupBody) -> Response:
    """The caller is its leader. Without a token, they are a new player."""
    visit.limit(limits.NEW_GROUPS)
    device = visit.device_or_newcomer()
    group_id = await visit.uses.groups.create(device, body.name, body.leader_name)
    return json_answer(await _in_group(visit, group_id, device), 201)


@router.post("/groups/join", response_model=shapes.InGroup, openapi_extra=OPTIONAL_TOKEN)
@open_to_outsiders
async def join_group(visit: Visitor, body: shapes.JoinBody) -> Response:
    visit.limit(limits.JOINS)
    device = visit.device_or_newcomer()
    async with visit.guessing():
        group_id = await visit.uses.groups.join(device, body.code, body.name)
    return json_answer(await _in_group(visit, group_id, device))


@router.get("/groups", response_model=shapes.Groups, openapi_extra=OPTIONAL_TOKEN)
async def list_groups(visit: Visitor) -> Response:
    """The caller's, and the public one if there is one."""
    listed: list[shapes.ListedGroup] = [
        {"id": each.id, "name": each.name, "role": each.role, "public": each.public, "archived": each.archived}
        for each in await visit.uses.groups.of(visit.player)
    ]
    return json_answer({"groups": listed})


@router.get("/groups/{group_id}", response_model=shapes.Group, openapi_extra=OPTIONAL_TOKEN)
async def get_group(visit: Visitor, group_id: str) -> Response:
    return json_answer(await _group(visit, group_id, visit.player))


@router.get("/groups/{group_id}/events", response_class=EventStream, openapi_extra=OPTIONAL_TOKEN)
async def follow_group(visit: Visitor, group_id: str) -> Response:
    """Each `data:` is the group. It counts as the caller being here."""

    async def draw(room: GroupSnapshot) -> str:
        return to_json(group_of(room, visit.player)).decode()

    return EventStream(visit, room_feed(visit, group_id, draw))


@router.patch("/groups/{group_id}", response_model=shapes.Group, openapi_extra=TOKEN)
async def change_group(visit: Visitor, group_id: str, body: shapes.GroupBody) -> Response:
    groups, leader = visit.uses.groups, visit.acting_in_a_group()
    if body.archived is False:
        await groups.archive(group_id, leader, False)
    if changes := body.model_dump(exclude={"archived"}, exclude_none=True):
        await groups.change(group_id, leader, **changes)
    if body.archived:
        await groups.archive(group_id, leader)
    return await get_group(visit, group_id)


@router.post("/groups/{group_id}/code", response_model=shapes.Group, openapi_extra=TOKEN)
async def change_code(visit: Visitor, group_id: str) -> Response:
    await visit.uses.groups.change_code(group_id, visit.acting_in_a_group())
    return await get_group(visit, group_id)


@router.delete("/groups/{group_id}", status_code=204, openapi_extra=TOKEN)
async def delete_group(visit: Visitor, group_id: str) -> None:
    await visit.uses.groups.delete(group_id, visit.acting_in_a_group())


@router.post(
    "/groups/{group_id}/members", status_code=201, response_model=shapes.Pupils, openapi_extra=TOKEN | _LIST_BODY
)
async def add_members(
    visit: Visitor, request: Request, group_id: str, column: str | None = None, namesakes: bool = False
) -> Response:
    """The body is a class list. `column` answers an `ambiguous_column`. `namesakes` adds names that are in already."""
    pupils, leader, say = visit.uses.pupils, visit.known_player(), visit.renderer.say
    await pupils.require_may_add(group_id, leader)
    visit.limit(limits.CLASS_LISTS)
    choice = (await asyncio.to_thread(read_class_list, await request.body())).choice(column)
    visit.limit(limits.NEW_KEYS, len(choice.names))
    added = await pupils.add(group_id, leader, choice.names, None if namesakes else ())
    labels = names_in_room(await visit.uses.rooms.read(group_id, leader), say)
    made = [
        {"id": each.id, "name": name, "label": labels.get(each.id, name), "key": each.key}
        for name, each in added.pupils
    ]
    left_out = [{"text": say(each.text), "why": each.why} for each in choice.left_out]
    left_out += [{"text": name, "why": Why.ALREADY_IN} for name in added.already_in]
    return json_answer({"members": made, "left_out": left_out}, 201)


@router.patch("/groups/{group_id}/members/{player}", response_model=shapes.Group, openapi_extra=TOKEN)
async def change_member(visit: Visitor, group_id: str, player: str, body: shapes.MemberBody) -> Response:
    members, leader = visit.uses.members, visit.acting_in_a_group()
    if body.name is not None:
        await members.rename(group_id, leader, player, body.name)
    if body.role:
        await members.approve(group_id, leader, [player])
        await members.set_leader(group_id, leader, player, body.role == "leader")
    return await get_group(visit, group_id)


@router.delete("/groups/{group_id}/members/{player}", status_code=204, openapi_extra=TOKEN)
async def remove_member(visit: Visitor, group_id: str, player: str) -> None:
    """A member can remove themselves."""
    await visit.uses.members.remove(group_id, visit.acting_in_a_group(), player)


@router.post("/groups/{group_id}/members/{player}/key", status_code=201, response_model=Key, openapi_extra=TOKEN)
async def replace_key(visit: Visitor, group_id: str, player: str) -> Response:
    """Only of a player whom the group made. Their devices are signed out."""
    [issued] = await visit.uses.pupils.replace_keys(group_id, visit.acting_in_a_group(), [player])
    return json_answer({"key": issued.key}, 201)


@router.post(
    "/groups/{group_id}/challenges", status_code=201, response_model=shapes.Found, openapi_extra=OPTIONAL_TOKEN
)
async def challenge_member(visit: Visitor, group_id: str, body: shapes.PlayerBody) -> Response:
    """A rated match on the lobby's terms. If a challenge between the two is waiting already, that is the answer."""
    device = visit.device_or_newcomer()
    visit.limit_lobby(device)
    return await _found(
        visit, device, await visit.uses.lobby.challenge(group_id, device, body.player, visit.today), 201
    )


@router.put("/groups/{group_id}/seek", response_model=shapes.Found, openapi_extra=OPTIONAL_TOKEN)
async def play_anyone(visit: Visitor, group_id: str) -> Response:
    """`match` is `null` while the caller waits. The match then comes to their inbox."""
    device = visit.device_or_newcomer()
    visit.limit_lobby(device)
    return await _found(visit, device, await visit.uses.lobby.play_anyone(group_id, device, visit.today))


@router.delete("/groups/{group_id}/seek", status_code=204, openapi_extra=TOKEN)
async def stop_waiting(visit: Visitor, group_id: str) -> None:
    await visit.uses.lobby.stop_waiting(group_id, visit.acting_in_a_group())


async def _found(visit: Visit, device: Device, match_id: str | None, status: int = 200) -> Response:
    match = visit.uses.states.shown_state(visit, await visit.uses.watching.read(match_id)) if match_id else None
    return json_answer({"token": device.token, "match": match}, status)
