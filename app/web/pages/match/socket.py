"""The socket that pushes a match's panel to an open page."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from fastapi import APIRouter
from starlette.websockets import WebSocket

from app.matches.watching import Following
from app.web.http import limits
from app.web.http.streams import Feed, serve_socket, when_changed
from app.web.http.visit import Visit
from app.web.pages.match.redraw import draw_panel

router = APIRouter(include_in_schema=False)


@router.websocket("/m/{match_id}/live")
async def follow(socket: WebSocket, match_id: str) -> None:
    await serve_socket(socket, partial(_feed, match_id))


@asynccontextmanager
async def _feed(match_id: str, visit: Visit) -> AsyncIterator[Feed]:
    async with visit.uses.watching.follow(match_id, visit.device) as following:
        news = when_changed(partial(_panel, visit, following))
        yield Feed(following.watcher, news, partial(_heartbeat, visit, following), partial(_heard, visit, following))


async def _panel(visit: Visit, following: Following) -> str:
    return draw_panel(visit, following.match)


def _heartbeat(visit: Visit, following: Following) -> str:
    """It corrects the running clock, which stands still while the database cannot be written."""
    watching, match = visit.uses.watching, following.match
    if match.state.clocks is None or (due_ms := match.state.due_ms) is None:
        return "{}"
    return json.dumps({"left_ms": max(0, due_ms - watching.now_ms(match)), "runs": watching.time_runs})


async def _heard(visit: Visit, following: Following, said: str) -> None:
    """A page says "hidden" or "shown" on connecting, and whenever that changes."""
    visit.limit_player(limits.SMALL_ACTIONS)
    visit.uses.watching.hide(following, said == "hidden")
    if said == "shown":
        await visit.uses.inbox.arrive(following.match, visit.player)
