"""The projector: a group's latest tournament, who sits where, and its boards. It shows, and can change nothing."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

from starlette.responses import Response
from starlette.websockets import WebSocket

from app.core.refusals import Unidentified
from app.groups.dependencies import group_feed, view_for
from app.groups.pages.lobby import way_in
from app.groups.presence import GroupPresence
from app.groups.snapshot import GroupSnapshot
from app.groups.views import GroupView, names_in_group
from app.matches.views.small_boards import small_board
from app.players.visitor import CurrentVisitor, Visitor
from app.tablets.pages.leading import way_in_for_tablets
from app.tablets.sitting import Sitting
from app.tablets.visitors import open_on_tablets, tablet_of
from app.tournaments.tournaments import Tournaments
from app.tournaments.views import tournament_view
from app.web import answers, cookies
from app.web.client import Client
from app.web.dependencies import Use
from app.web.errors import Detour
from app.web.routing import page_router
from app.web.streams import Feed, Redrawn, serve_socket

router = page_router("/g/{group_id}")


def _is_projector_of(visitor: Visitor, group_id: str) -> bool:
    tablet = tablet_of(visitor)
    return tablet is not None and tablet.projector and tablet.group_id == group_id


class Wall:
    """What is projected, for the group's own projector or for a leader's browser."""

    def __init__(self, presence: GroupPresence, tournaments: Tournaments, sitting: Sitting) -> None:
        self._presence, self._tournaments, self._sitting = presence, tournaments, sitting

    async def context(self, client: Client, group: GroupSnapshot) -> dict[str, Any]:
        """It shows the latest tournament that is running, or else the latest."""
        say, group_id = client.renderer.say, group.group.id
        if not _is_projector_of(Visitor.of(client), group_id):
            view_for(client, group).for_a_leader()
        names = names_in_group(group, say)
        view = GroupView(snapshot=group, names=names, me=None, leads=True, mine=[], go_to=None, free=[], playing={})
        shown = min(group.tournaments, key=lambda each: each.status != "running", default=None)
        tournament = None
        if shown:
            snapshot = await self._tournaments.shared(group_id, shown.id)
            tournament = tournament_view(view, snapshot, say, self._tournaments.left_ms(snapshot))
        matches = await self._presence.matches_of([board for board in group.boards if board.begun])
        seated = tournament.snapshot.open if tournament and tournament.snapshot.at_tables else []
        begun = {match.id for match in matches if match.state.movers}
        return {
            "view": view,
            "tournament": tournament,
            "boards": [small_board(match, say) for match in matches],
            "seating": seated if any(each.match not in begun for each in seated) else [],
            "way_in": way_in(client, view),
            "for_tablets": way_in_for_tablets(client, group.group)
            if any(each.pupil for each in group.inside)
            else None,
        }

    @asynccontextmanager
    async def feed(self, group_id: str, client: Client) -> AsyncIterator[Feed]:
        async def draw(group: GroupSnapshot) -> str:
            return client.render("tablets/wall.html", **await self.context(client, group))

        async def draw_while_let_in() -> str:
            if await self._sitting.find(client.cookies.get(cookies.TABLET)) is None:
                raise Unidentified
            return await draw(await self._presence.shared(group_id, "group", read))

        read = partial(self._presence.read_for_all, group_id)
        if _is_projector_of(Visitor.of(client), group_id):
            with self._presence.follow(group_id, None, each_move=True) as watcher:
                yield Redrawn(client, watcher, draw_while_let_in)
        else:
            async with group_feed(client, self._presence, group_id, draw, each_move=True) as feed:
                yield feed


@router.get("/projector")
@open_on_tablets
async def projector(visitor: CurrentVisitor, presence: Use[GroupPresence], wall: Use[Wall], group_id: str) -> Response:
    if _is_projector_of(visitor, group_id):
        group = await presence.read_for_all(group_id)
    elif tablet_of(visitor):
        raise Detour("/tablet")
    else:
        group = await presence.read(group_id, visitor.player)
    return answers.page(
        visitor.client, "tablets/projector.html", 200, None, **await wall.context(visitor.client, group)
    )


@router.websocket("/projector/live")
async def follow_projector(socket: WebSocket, wall: Use[Wall], group_id: str) -> None:
    await serve_socket(socket, partial(wall.feed, group_id))
