"""A group's own page, with its lobby and the leader's view, and its projector."""

from functools import lru_cache
from typing import Annotated, Any

from fastapi import Form
from starlette.responses import Response
from starlette.websockets import WebSocket

from app.groups.access import not_a_leader
from app.groups.codes import shown_code
from app.groups.feeds import room_feed
from app.groups.snapshot import GroupSnapshot
from app.groups.views import RoomView, room_view
from app.web import answers
from app.web.addresses import link_to, qr_code
from app.web.routing import Router
from app.web.streams import Opening, serve_socket
from app.web.visit import Visit, Visitor

router = Router(prefix="/g/{group_id}", include_in_schema=False)

Text = Annotated[str, Form()]
_qr_code = lru_cache(maxsize=64)(qr_code)


async def view_of(visit: Visit, group_id: str) -> RoomView:
    return room_view(await visit.uses.rooms.read(group_id, visit.player), visit.player, visit.renderer.say)


async def leaders_view(visit: Visit, group_id: str) -> RoomView:
    return require_leading(await view_of(visit, group_id))


def require_leading(view: RoomView) -> RoomView:
    if not view.leads:
        raise not_a_leader()
    return view


def way_in(visit: Visit, view: RoomView) -> dict[str, Any] | None:
    """What a leader shows to those who are to join."""
    group = view.room.group
    if not view.leads or group.archived or not (group.code_open or group.public):
        return None
    link = link_to(visit, f"/g/{group.id}" if group.public else "/join")
    code = None if group.public else shown_code(group.code)
    return {
        "code": code,
        "address": link.url.partition("://")[2],
        "link": link,
        "qr": _qr_code(f"{link.url}#{code}" if code else link.url),
    }


@router.get("")
async def show(visit: Visitor, group_id: str) -> Response:
    await visit.uses.rooms.arrive(group_id, visit.player)
    view = await view_of(visit, group_id)
    visit.uses.teaching.look_over(view.room, visit.player)
    return answers.page(visit, "groups/page.html", view=view, way_in=way_in(visit, view))


@router.websocket("/live")
async def follow(socket: WebSocket, group_id: str) -> None:
    def opening(visit: Visit) -> Opening:
        async def draw(room: GroupSnapshot) -> str:
            view = room_view(room, visit.player, visit.renderer.say)
            return visit.renderer.render("groups/room.html", visit=visit, view=view, way_in=way_in(visit, view))

        return room_feed(visit, group_id, draw)

    await serve_socket(socket, opening)


@router.post("/play")
async def play(visit: Visitor, group_id: str, player: Text = "", stop: Text = "") -> Response:
    """Against one member, or with none against anyone."""
    lobby, device, match_id = visit.uses.lobby, visit.device_or_newcomer(), None
    visit.limit_lobby(device)
    if stop:
        await lobby.stop_waiting(group_id, visit.known_player())
    elif player:
        match_id = await lobby.challenge(group_id, device, player, visit.today)
    else:
        match_id = await lobby.play_anyone(group_id, device, visit.today)
    visit.become(device)
    return answers.redirect(visit, f"/m/{match_id}" if match_id else f"/g/{group_id}")
