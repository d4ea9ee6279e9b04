"""The socket that pushes the table to an open page."""

from contextlib import suppress

from fastapi import APIRouter
from starlette.websockets import WebSocket, WebSocketDisconnect

from app.matches.errors import NotFound
from app.rules import Refusal
from app.web.http.streams import stream
from app.web.http.visit import Visit
from app.web.pages.match.panel import draw_table

router = APIRouter(include_in_schema=False)

_GONE, _TRY_AGAIN = 4404, 1013


async def follow(socket: WebSocket) -> None:
    visit = Visit(socket)
    last = 0

    def news() -> str | None:
        nonlocal last
        assert room.table
        markup = draw_table(visit, room.table)
        told, last = last, hash(markup)
        return None if told == last else markup

    await socket.accept()
    with suppress(WebSocketDisconnect, RuntimeError):  # the page has already gone
        try:
            with visit.site.limits.stream(visit.address):
                await visit.identify()
                async with visit.service.live.watching(socket.path_params["match_id"], visit.player_id) as (
                    room,
                    watcher,
                ):
                    await stream(watcher, socket.receive, socket.send_text, news, heartbeat="{}")
        except Refusal as refusal:
            await socket.close(_GONE if isinstance(refusal, NotFound) else _TRY_AGAIN)
        else:
            if watcher.closed:
                await socket.close(_TRY_AGAIN)


# A plain Starlette route: FastAPI's own would hold its dependency machinery for as long as the page is open.
router.add_websocket_route("/m/{match_id}/live", follow)
