"""A group's own page, with its lobby and the leader's view."""

from functools import lru_cache
from typing import Any

from starlette.responses import Response
from starlette.websockets import WebSocket

from app.groups.codes import shown_code
from app.groups.dependencies import group_feed, view_for
from app.groups.groups import Groups
from app.groups.lobby import Lobby
from app.groups.presence import GroupPresence
from app.groups.snapshot import GroupSnapshot
from app.groups.views import GroupView
from app.players.visitor import CurrentVisitor, OptionalPlayer
from app.web import answers
from app.web.addresses import link_to, qr_code
from app.web.client import Client
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.limits import LOBBY, NEW_PLAYERS
from app.web.routing import page_router
from app.web.streams import Opening, serve_socket

router = page_router("/g/{group_id}")

_qr_code = lru_cache(maxsize=64)(qr_code)


def way_in(client: Client, view: GroupView) -> dict[str, Any] | None:
    """What a leader shows to those who are to join."""
    group = view.snapshot.group
    if not view.leads or group.archived or not (group.code_open or group.public):
        return None
    link = link_to(client, f"/g/{group.id}" if group.public else "/join")
    code = None if group.public else shown_code(group.code)
    return {
        "code": code,
        "address": link.url.partition("://")[2],
        "link": link,
        "qr": _qr_code(f"{link.url}#{code}" if code else link.url),
    }


@router.get("")
async def show(
    client: CurrentClient, viewer: OptionalPlayer, groups: Use[Groups], presence: Use[GroupPresence], group_id: str
) -> Response:
    await presence.arrive(group_id, viewer)
    view = view_for(client, await groups.open(group_id, viewer))
    return answers.page(client, "groups/page.html", view=view, way_in=way_in(client, view))


@router.websocket("/live")
async def follow(socket: WebSocket, presence: Use[GroupPresence], group_id: str) -> None:
    def opening(client: Client) -> Opening:
        async def draw(snapshot: GroupSnapshot) -> str:
            view = view_for(client, snapshot)
            return client.render("groups/live.html", view=view, way_in=way_in(client, view))

        return group_feed(client, presence, group_id, draw)

    await serve_socket(socket, opening)


@router.post("/play", dependencies=[limit(NEW_PLAYERS), limit(LOBBY)])
async def play(
    client: CurrentClient, visitor: CurrentVisitor, lobby: Use[Lobby], group_id: str, player: Text = "", stop: Text = ""
) -> Response:
    """Against one member, or with none against anyone."""
    device, match_id = visitor.device_or_newcomer(), None
    if stop:
        await lobby.stop_waiting(group_id, visitor.known_device().player)
    elif player:
        match_id = await lobby.challenge(group_id, device, player, client.today)
    else:
        match_id = await lobby.play_anyone(group_id, device, client.today)
    visitor.become(device)
    return answers.redirect(client, f"/m/{match_id}" if match_id else f"/g/{group_id}")
