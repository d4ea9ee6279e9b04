"""The page on which a leader lets devices in, and what else they do about the class's tablets."""

from contextlib import suppress
from functools import lru_cache
from typing import Any

from fastapi import Depends
from starlette.responses import Response
from starlette.websockets import WebSocket

from app.core.refusals import NotFound
from app.groups.codes import shown_code
from app.groups.dependencies import LedGroup, group_feed, view_for
from app.groups.presence import GroupPresence
from app.groups.snapshot import GroupSnapshot
from app.groups.tables import GroupRow
from app.players.devices import Devices
from app.players.recent_key import key_if_there_is_one, key_recently_typed
from app.players.visitor import CurrentPlayer, CurrentVisitor, Visitor
from app.tablets.cards import PupilCards
from app.tablets.pages.asking import give_to_the_class, require_a_way_back
from app.tablets.tablets import Tablets
from app.web import answers
from app.web.addresses import link_to, own_path, qr_code
from app.web.client import Client
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.limits import SMALL_ACTIONS
from app.web.routing import page_router
from app.web.streams import Opening, serve_socket

router = page_router("/g/{group_id}")

_qr_code = lru_cache(maxsize=64)(qr_code)


def way_in_for_tablets(client: Client, group: GroupRow) -> dict[str, Any]:
    link, code = link_to(client, "/tablet"), shown_code(group.code)
    return {"code": code, "address": link.url.partition("://")[2], "link": link, "qr": _qr_code(f"{link.url}#{code}")}


@router.get("/tablets")
async def show(client: CurrentClient, leader: CurrentPlayer, view: LedGroup, tablets: Use[Tablets]) -> Response:
    group = view.snapshot.group
    listed, way_in = await tablets.of_group(group.id, leader), way_in_for_tablets(client, group)
    return answers.page(client, "tablets/list.html", view=view, tablets=listed, way_in=way_in)


@router.websocket("/tablets/live")
async def follow(socket: WebSocket, presence: Use[GroupPresence], tablets: Use[Tablets], group_id: str) -> None:
    def opening(client: Client) -> Opening:
        leader = Visitor.of(client).known_device().player

        async def draw(snapshot: GroupSnapshot) -> str:
            listed, way_in = await tablets.of_group(group_id, leader), way_in_for_tablets(client, snapshot.group)
            return client.render(
                "tablets/list_live.html", view=view_for(client, snapshot), tablets=listed, way_in=way_in
            )

        return group_feed(client, presence, group_id, draw)

    await serve_socket(socket, opening)


@router.post("/tablets", dependencies=[limit(SMALL_ACTIONS), Depends(key_recently_typed)])
async def change(
    client: CurrentClient,
    leader: CurrentPlayer,
    tablets: Use[Tablets],
    group_id: str,
    let_in: Text = "",
    remove: Text = "",
) -> Response:
    """`let_in` lists those that were on the screen, so that none gets in unseen."""
    if remove:
        with suppress(NotFound):  # a second tap
            await tablets.remove(group_id, leader, remove)
    else:
        await tablets.let_in(group_id, leader, let_in.split())
    return answers.redirect(client, f"/g/{group_id}/tablets")


@router.post("/projector", dependencies=[limit(SMALL_ACTIONS), Depends(require_a_way_back)])
async def become_the_projector(
    visitor: CurrentVisitor, leader: CurrentPlayer, tablets: Use[Tablets], devices: Use[Devices], group_id: str
) -> Response:
    """It needs no key, since the device only loses power."""
    _, token = await tablets.make(group_id, leader, projector=True)
    return await give_to_the_class(visitor, devices, token)


@router.post("/unlock", dependencies=[limit(SMALL_ACTIONS), Depends(key_if_there_is_one)])
async def unlock(
    client: CurrentClient, leader: CurrentPlayer, cards: Use[PupilCards], group_id: str, player: Text, back: Text = ""
) -> Response:
    await cards.unlock(group_id, leader, [player])
    return answers.redirect(client, own_path(back, f"/g/{group_id}"))


@router.post("/end-lesson", dependencies=[limit(SMALL_ACTIONS)])
async def end_lesson(client: CurrentClient, leader: CurrentPlayer, tablets: Use[Tablets], group_id: str) -> Response:
    await tablets.end_lesson(group_id, leader)
    return answers.redirect(client, f"/g/{group_id}")
