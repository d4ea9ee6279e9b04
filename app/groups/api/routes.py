"""The API's routes for groups, their members and their lobby."""

from typing import Annotated

from fastapi import Depends
from pydantic_core import to_json
from starlette.requests import Request
from starlette.responses import Response

from app.core.processes import parse
from app.groups.access import Role
from app.groups.api import shapes
from app.groups.cards import Cards
from app.groups.class_lists import MAX_LIST_BYTES, Why, read_class_list
from app.groups.codes import shown_code
from app.groups.dependencies import group_feed
from app.groups.groups import CHOICES, Groups
from app.groups.lobby import Lobby
from app.groups.members import Members
from app.groups.presence import GroupPresence
from app.groups.pupils import Pupils
from app.groups.snapshot import GroupSnapshot, Member
from app.groups.tables import Kind
from app.groups.views import label_of, names_in_group, plain_name
from app.matches.api.shapes import State
from app.matches.api.states import MatchStates
from app.matches.watching import Watching
from app.players.device import Device
from app.players.player import Player
from app.players.recent_key import key_if_there_is_one, key_recently_typed
from app.players.visitor import CurrentPlayer, CurrentVisitor, OptionalPlayer
from app.review.api.states import sight_of
from app.web.client import Client
from app.web.dependencies import CurrentClient, Spend, Use, budget, limit
from app.web.json_api import OPTIONAL_TOKEN, TOKEN, Key, api_router, json_answer
from app.web.limits import CLASS_LISTS, JOINS, LOBBY, NEW_GROUPS, NEW_KEYS, NEW_PLAYERS, SMALL_ACTIONS, WRONG_GUESSES
from app.web.routing import open_to_outsiders
from app.web.streams import EventStream

router = api_router()

_LIST_BODY = {"requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}}


def group_of(snapshot: GroupSnapshot, viewer: Player | None) -> shapes.Group:
    """Someone who is waiting for approval learns its name and nothing more."""
    group, role = snapshot.group, snapshot.role_of(viewer)
    leads, inside = role is Role.LEADER, role is not Role.WAITING
    shown: shapes.Group = {
        "id": group.id,
        "name": group.name,
        "kind": Kind(group.kind),
        "role": role,
        "public": group.public,
        "archived": group.archived,
        "members": [_member(each, leads, leads or not group.hide_ratings) for each in snapshot.inside if inside],
        "tournaments": [
            {"id": each.id, "name": each.name, "status": each.status} for each in snapshot.tournaments if inside
        ],
        "matches": [board.id for board in snapshot.boards if board.begun and inside],
    }
    if leads:
        shown["code"] = shown_code(group.code)
        shown["waiting"] = [{"id": each.id, "name": str(plain_name(each.name))} for each in snapshot.waiting]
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
    if member.pupil:
        shown["pupil"] = True
    if for_a_leader:
        shown.update({"won": member.won, "drawn": member.drawn, "lost": member.lost, "made": member.pupil})
        shown["sight"] = sight_of(member.sight)
    return shown


async def answer_with_group(groups: Groups, group_id: str, viewer: Player | None) -> Response:
    return json_answer(group_of(await groups.open(group_id, viewer), viewer))


async def _in_group(groups: Groups, group_id: str, device: Device) -> shapes.InGroup:
    return {"token": device.token, "group": group_of(await groups.open(group_id, device.player), device.player)}


@router.post(
    "/groups",
    status_code=201,
    response_model=shapes.InGroup,
    openapi_extra=OPTIONAL_TOKEN,
    dependencies=[limit(NEW_GROUPS)],
)
async def create_group(visitor: CurrentVisitor, groups: Use[Groups], body: shapes.NewGroupBody) -> Response:
    """The caller is its leader. Without a token, they are a new player."""
    device = visitor.device_or_newcomer()
    group_id = await groups.create(device, body.name, body.leader_name, kind=body.kind)
    return json_answer(await _in_group(groups, group_id, device), 201)


@router.post(
    "/groups/join",
    response_model=shapes.InGroup,
    openapi_extra=OPTIONAL_TOKEN,
    dependencies=[limit(JOINS), limit(WRONG_GUESSES)],
)
@open_to_outsiders
async def join_group(visitor: CurrentVisitor, groups: Use[Groups], body: shapes.JoinBody) -> Response:
    device = visitor.device_or_newcomer()
    group_id = await groups.join(device, body.code, body.name)
    return json_answer(await _in_group(groups, group_id, device))


@router.get("/groups", response_model=shapes.Groups, openapi_extra=OPTIONAL_TOKEN)
async def list_groups(viewer: OptionalPlayer, groups: Use[Groups]) -> Response:
    """The caller's, and the public one if there is one."""
    listed: list[shapes.ListedGroup] = [
        {
            "id": each.id,
            "name": each.name,
            "kind": each.kind,
            "role": each.role,
            "public": each.public,
            "archived": each.archived,
        }
        for each in await groups.of(viewer)
    ]
    return json_answer({"groups": listed})


@router.get("/groups/{group_id}", response_model=shapes.Group, openapi_extra=OPTIONAL_TOKEN)
async def get_group(viewer: OptionalPlayer, groups: Use[Groups], group_id: str) -> Response:
    return await answer_with_group(groups, group_id, viewer)


@router.get("/groups/{group_id}/events", response_class=EventStream, openapi_extra=OPTIONAL_TOKEN)
async def follow_group(
    client: CurrentClient, viewer: OptionalPlayer, presence: Use[GroupPresence], group_id: str
) -> Response:
    """Each `data:` is the group. It counts as the caller being here."""

    async def draw(snapshot: GroupSnapshot) -> str:
        return to_json(group_of(snapshot, viewer)).decode()

    return EventStream(client, group_feed(client, presence, group_id, draw))


@router.patch(
    "/groups/{group_id}",
    response_model=shapes.Group,
    openapi_extra=TOKEN,
    dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)],
)
async def change_group(leader: CurrentPlayer, groups: Use[Groups], group_id: str, body: shapes.GroupBody) -> Response:
    if body.archived is False:
        await groups.archive(group_id, leader, False)
    if changes := body.model_dump(exclude={"archived"}, exclude_none=True):
        await groups.change(group_id, leader, **changes)
    if body.archived:
        await groups.archive(group_id, leader)
    return await answer_with_group(groups, group_id, leader)


@router.post(
    "/groups/{group_id}/code",
    response_model=shapes.Group,
    openapi_extra=TOKEN,
    dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)],
)
async def change_code(leader: CurrentPlayer, groups: Use[Groups], group_id: str) -> Response:
    await groups.change_code(group_id, leader)
    return await answer_with_group(groups, group_id, leader)


@router.delete(
    "/groups/{group_id}",
    status_code=204,
    openapi_extra=TOKEN,
    dependencies=[Depends(key_recently_typed), limit(SMALL_ACTIONS)],
)
async def delete_group(leader: CurrentPlayer, groups: Use[Groups], group_id: str) -> None:
    """It can be restored for 30 days. Then it is erased, with its pupils."""
    await groups.delete(group_id, leader)


@router.post(
    "/groups/{group_id}/restore", response_model=shapes.Group, openapi_extra=TOKEN, dependencies=[limit(SMALL_ACTIONS)]
)
async def restore_group(leader: CurrentPlayer, groups: Use[Groups], group_id: str) -> Response:
    await groups.restore(group_id, leader)
    return await answer_with_group(groups, group_id, leader)


@router.post(
    "/groups/{group_id}/members",
    status_code=201,
    response_model=shapes.Pupils,
    openapi_extra=TOKEN | _LIST_BODY,
    max_body_size=MAX_LIST_BYTES,
    dependencies=[Depends(key_recently_typed), limit(CLASS_LISTS)],
)
async def add_members(
    client: CurrentClient,
    leader: CurrentPlayer,
    pupils: Use[Pupils],
    presence: Use[GroupPresence],
    spend_keys: Annotated[Spend, budget(NEW_KEYS)],
    request: Request,
    group_id: str,
    column: str | None = None,
    namesakes: bool = False,
) -> Response:
    """The body is a class list. `column` answers an `ambiguous_column`. `namesakes` adds names that are in already."""
    say = client.renderer.say
    await pupils.require_may_add(group_id, leader)
    choice = (await parse(read_class_list, await request.body())).choice(column)
    spend_keys(len(choice.names))
    added = await pupils.add(group_id, leader, choice.names, None if namesakes else ())
    labels = names_in_group(await presence.read(group_id, leader), say)
    made = [
        {"id": each.id, "name": name, "label": labels.get(each.id, name), "key": each.key}
        for name, each in added.pupils
    ]
    left_out = [{"text": say(each.text), "why": each.why} for each in choice.left_out]
    left_out += [{"text": name, "why": Why.ALREADY_IN} for name in added.already_in]
    return json_answer({"members": made, "left_out": left_out}, 201)


@router.patch(
    "/groups/{group_id}/members/{player}",
    response_model=shapes.Group,
    openapi_extra=TOKEN,
    dependencies=[Depends(key_recently_typed), limit(SMALL_ACTIONS)],
)
async def change_member(
    leader: CurrentPlayer,
    groups: Use[Groups],
    members: Use[Members],
    group_id: str,
    player: str,
    body: shapes.MemberBody,
) -> Response:
    if body.name is not None:
        await members.rename(group_id, leader, player, body.name)
    if body.role:
        await members.approve(group_id, leader, [player])
        await members.set_leader(group_id, leader, player, body.role == "leader")
    return await answer_with_group(groups, group_id, leader)


@router.delete(
    "/groups/{group_id}/members/{player}",
    status_code=204,
    openapi_extra=TOKEN,
    dependencies=[Depends(key_recently_typed), limit(SMALL_ACTIONS)],
)
async def remove_member(member: CurrentPlayer, members: Use[Members], group_id: str, player: str) -> None:
    """A member can remove themselves, unless they are a pupil. A pupil can be restored for 30 days."""
    await members.remove(group_id, member, player)


@router.post(
    "/groups/{group_id}/members/{player}/key",
    status_code=201,
    response_model=Key,
    openapi_extra=TOKEN,
    dependencies=[Depends(key_recently_typed), limit(SMALL_ACTIONS)],
)
async def replace_key(leader: CurrentPlayer, cards: Use[Cards], group_id: str, player: str) -> Response:
    """Only of a pupil. Their devices are signed out."""
    [issued] = await cards.replace_keys(group_id, leader, [player])
    return json_answer({"key": issued.key}, 201)


@router.post(
    "/groups/{group_id}/challenges",
    status_code=201,
    response_model=shapes.Found,
    openapi_extra=OPTIONAL_TOKEN,
    dependencies=[limit(NEW_PLAYERS), limit(LOBBY)],
)
async def challenge_member(
    client: CurrentClient,
    visitor: CurrentVisitor,
    lobby: Use[Lobby],
    states: Use[MatchStates],
    watching: Use[Watching],
    group_id: str,
    body: shapes.PlayerBody,
) -> Response:
    """A rated match on the lobby's terms. If a challenge between the two is waiting already, that is the answer."""
    device = visitor.device_or_newcomer()
    match_id = await lobby.challenge(group_id, device, body.player, client.today)
    return json_answer(await _found(client, states, watching, device, match_id), 201)


@router.put(
    "/groups/{group_id}/seek",
    response_model=shapes.Found,
    openapi_extra=OPTIONAL_TOKEN,
    dependencies=[limit(NEW_PLAYERS), limit(LOBBY)],
)
async def play_anyone(
    client: CurrentClient,
    visitor: CurrentVisitor,
    lobby: Use[Lobby],
    states: Use[MatchStates],
    watching: Use[Watching],
    group_id: str,
) -> Response:
    """`match` is `null` while the caller waits. The match then comes to their inbox."""
    device = visitor.device_or_newcomer()
    match_id = await lobby.play_anyone(group_id, device, client.today)
    return json_answer(await _found(client, states, watching, device, match_id))


@router.delete("/groups/{group_id}/seek", status_code=204, openapi_extra=TOKEN, dependencies=[limit(SMALL_ACTIONS)])
async def stop_waiting(member: CurrentPlayer, lobby: Use[Lobby], group_id: str) -> None:
    await lobby.stop_waiting(group_id, member)


@router.post(
    "/groups/{group_id}/matches/{match}/end",
    response_model=State,
    openapi_extra=TOKEN,
    dependencies=[Depends(key_if_there_is_one), limit(SMALL_ACTIONS)],
)
async def end_match(
    client: CurrentClient,
    leader: CurrentPlayer,
    groups: Use[Groups],
    states: Use[MatchStates],
    watching: Use[Watching],
    group_id: str,
    match: str,
) -> Response:
    """Any match of the group that is under way. It counts for nobody."""
    await groups.end_match(group_id, leader, match)
    return json_answer(states.shown_state(client, await watching.read(match)))


async def _found(
    client: Client, states: MatchStates, watching: Watching, device: Device, match_id: str | None
) -> shapes.Found:
    match = states.shown_state(client, await watching.read(match_id)) if match_id else None
    return {"token": device.token, "match": match}
