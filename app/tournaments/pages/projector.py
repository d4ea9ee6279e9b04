"""The projector: a group's latest tournament and its boards, live."""

from typing import Any

from starlette.responses import Response
from starlette.websockets import WebSocket

from app.groups.dependencies import group_feed, view_for
from app.groups.pages.lobby import way_in
from app.groups.presence import GroupPresence
from app.groups.snapshot import GroupSnapshot
from app.matches.views.small_boards import small_board
from app.players.visitor import OptionalPlayer
from app.tournaments.tournaments import Tournaments
from app.tournaments.views import tournament_view
from app.web import answers
from app.web.client import Client
from app.web.dependencies import CurrentClient, Use
from app.web.routing import page_router
from app.web.streams import Opening, serve_socket

router = page_router("/g/{group_id}")


async def _projected(
    client: Client, presence: GroupPresence, tournaments: Tournaments, group_snapshot: GroupSnapshot
) -> dict[str, Any]:
    """The latest tournament that is running, or else the latest."""
    say, group_id = client.renderer.say, group_snapshot.group.id
    view = view_for(client, group_snapshot).for_a_leader()
    shown = min(group_snapshot.tournaments, key=lambda each: each.status != "running", default=None)
    tournament = None
    if shown:
        snapshot = await tournaments.shared(group_id, shown.id)
        tournament = tournament_view(view, snapshot, say, tournaments.left_ms(snapshot))
    matches = await presence.matches_of([board for board in group_snapshot.boards if board.begun])
    boards = [small_board(match, say) for match in matches]
    return {"view": view, "tournament": tournament, "boards": boards, "way_in": way_in(client, view)}


@router.get("/projector")
async def projector(
    client: CurrentClient,
    viewer: OptionalPlayer,
    presence: Use[GroupPresence],
    tournaments: Use[Tournaments],
    group_id: str,
) -> Response:
    wall = await _projected(client, presence, tournaments, await presence.read(group_id, viewer))
    return answers.page(client, "tournaments/projector.html", 200, None, **wall)


@router.websocket("/projector/live")
async def follow_projector(
    socket: WebSocket, presence: Use[GroupPresence], tournaments: Use[Tournaments], group_id: str
) -> None:
    def opening(client: Client) -> Opening:
        async def draw(group_snapshot: GroupSnapshot) -> str:
            return client.render(
                "tournaments/wall.html", **await _projected(client, presence, tournaments, group_snapshot)
            )

        return group_feed(client, presence, group_id, draw, each_move=True)

    await serve_socket(socket, opening)
