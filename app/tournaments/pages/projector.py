"""The projector: a group's latest tournament and its boards, live."""

from functools import partial
from typing import Any

from starlette.responses import Response
from starlette.websockets import WebSocket

from app.groups.feeds import room_feed
from app.groups.pages.lobby import require_leading, way_in
from app.groups.snapshot import GroupSnapshot
from app.groups.views import room_view
from app.matches.views.small_boards import small_board
from app.tournaments.progress import Status
from app.tournaments.views import tournament_view
from app.web import answers
from app.web.routing import Router
from app.web.streams import Opening, serve_socket
from app.web.visit import Visit, Visitor

router = Router(prefix="/g/{group_id}", include_in_schema=False)


async def _on_the_wall(visit: Visit, room: GroupSnapshot) -> dict[str, Any]:
    """The latest tournament that is running, or else the latest."""
    uses, say, group_id = visit.uses, visit.renderer.say, room.group.id
    view = require_leading(room_view(room, visit.player, say))
    shown = min(room.tournaments, key=lambda each: each.status != Status.RUNNING, default=None)
    tournament = None
    if shown:
        sheet = await uses.rooms.shared(
            group_id, shown.id, partial(uses.tournaments.sheet, shown.id), changes_with_moves=False
        )
        tournament = tournament_view(view, sheet, say, uses.tournaments.left_ms(sheet))
    matches = await uses.rooms.matches_of([board for board in room.boards if board.begun])
    boards = [small_board(match, say) for match in matches]
    return {"view": view, "tournament": tournament, "boards": boards, "way_in": way_in(visit, view)}


@router.get("/projector")
async def projector(visit: Visitor, group_id: str) -> Response:
    wall = await _on_the_wall(visit, await visit.uses.rooms.read(group_id, visit.player))
    return answers.page(visit, "tournaments/projector.html", 200, None, **wall)


@router.websocket("/projector/live")
async def follow_projector(socket: WebSocket, group_id: str) -> None:
    def opening(visit: Visit) -> Opening:
        async def draw(room: GroupSnapshot) -> str:
            return visit.renderer.render("tournaments/wall.html", visit=visit, **await _on_the_wall(visit, room))

        return room_feed(visit, group_id, draw, each_move=True)

    await serve_socket(socket, opening)
