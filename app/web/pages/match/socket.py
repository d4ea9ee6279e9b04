"""The socket that pushes a match's panel to an open page."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import APIRouter
from starlette.websockets import WebSocket

from app.matches.watching import Following
from app.web.http import limits
from app.web.http.streams import Feed, serve_socket
from app.web.http.visit import Visit
from app.web.pages.match import together
from app.web.pages.match.redraw import draw_panel

router = APIRouter(include_in_schema=False)


class _Panel(Feed):
    __slots__ = ("_following",)

    def __init__(self, visit: Visit, following: Following) -> None:
        super().__init__(visit, following.watcher)
        self._following = following

    async def news(self) -> str | None:
        return self.if_new(draw_panel(self.visit, self._following.match))

    def heartbeat(self) -> str | None:
        """It corrects the running clock, which stands still while the database cannot be written."""
        watching, match = self.visit.uses.watching, self._following.match
        if match.state.clocks is None or (due_ms := match.state.due_ms) is None:
            return None
        return json.dumps({"left_ms": max(0, due_ms - watching.now_ms(match)), "runs": watching.time_runs})

    async def heard(self, said: str) -> None:
        """A page says "hidden" or "shown" on connecting, and whenever that changes."""
        self.visit.limit_player(limits.SMALL_ACTIONS)
        self.visit.uses.watching.hide(self._following, said == "hidden")
        if said == "shown":
            await self.visit.uses.inbox.arrive(self._following.match, self.visit.player)


@router.websocket("/m/{match_id}/live")
async def follow(socket: WebSocket) -> None:
    await serve_socket(socket, _feed)


@asynccontextmanager
async def _feed(visit: Visit) -> AsyncIterator[Feed]:
    match_id, watching = visit.request.path_params["match_id"], visit.uses.watching
    await together.find_partner(visit, match_id)
    async with watching.follow(match_id, visit.device) as following:
        if visit.partner is None:
            yield _Panel(visit, following)
        else:
            async with watching.follow(match_id, visit.partner):  # they are here too
                yield _Panel(visit, following)
