"""The socket that pushes a match's panel to an open page."""

import json
from contextlib import suppress

from fastapi import APIRouter
from starlette.websockets import WebSocket, WebSocketDisconnect

from app.rules import Refusal
from app.text.refusals import NotFound
from app.web.http.streams import stream
from app.web.http.visit import Visit
from app.web.pages.match.redraw import draw_panel

router = APIRouter(include_in_schema=False)

_GONE, _TRY_AGAIN = 4404, 1013


@router.websocket("/m/{match_id}/live")
async def follow(socket: WebSocket, match_id: str) -> None:
    """It is accepted before anything can be refused, because a page cannot read why a handshake failed."""
    visit = Visit(socket)
    last = 0

    def news() -> str | None:
        nonlocal last
        markup = draw_panel(visit, following.match)
        told, last = last, hash(markup)
        return None if told == last else markup

    def heartbeat() -> str:
        """It corrects the running clock, which stands still while the database cannot be written."""
        watching, due_ms = visit.uses.watching, following.match.state.due_ms
        if due_ms is None:
            return "{}"
        return json.dumps({"left_ms": max(0, due_ms - watching.now_ms(following.match)), "runs": watching.time_runs})

    await socket.accept()
    with suppress(WebSocketDisconnect, RuntimeError):  # the page has already gone
        try:
            with visit.site.limits.stream(visit.address):
                await visit.identify()
                async with visit.uses.watching.follow(match_id, visit.player_id) as following:
                    await stream(following.watcher, socket.receive, socket.send_text, news, heartbeat)
        except Refusal as refusal:
            await socket.close(_GONE if isinstance(refusal, NotFound) else _TRY_AGAIN)
        else:
            if following.watcher.closed:
                await socket.close(_TRY_AGAIN)
