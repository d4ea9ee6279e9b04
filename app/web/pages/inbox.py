"""What waits for a player: live on the home page, and one tap from any match."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from starlette.responses import Response
from starlette.websockets import WebSocket

from app.inbox.kinds import Kind
from app.web.http import answers
from app.web.http.routing import Router
from app.web.http.streams import Feed, Redrawn, serve_socket
from app.web.http.visit import Visit, Visitor
from app.web.views.inbox import lines_of
from app.web.views.small_boards import small_board

router = Router(include_in_schema=False)

_OPEN_MATCHES = 6
_MOST_BOARDS = 12


async def waiting(visit: Visit) -> dict[str, Any]:
    """What `parts/waiting.html` shows: the inbox, and the other matches that are open."""
    player = visit.player
    items = await visit.uses.inbox.of(player)
    listed = {item.match_id for item in items if item.counts}
    open_matches = await visit.uses.history.open_matches(player, _OPEN_MATCHES + len(listed)) if player else []
    others = [each for each in open_matches if each.id not in listed][:_OPEN_MATCHES]
    seqs = {item.match_id: item.seq for item in items[:_MOST_BOARDS]} | {each.id: each.seq for each in others}
    matches = [each for each in await visit.uses.watching.as_of(seqs) if each.seat_of(visit.player_id)]
    return {
        "boards": {each.id: small_board(each, visit.renderer.say, visit.player_id).miniature for each in matches},
        "lines": lines_of(items, visit.renderer.say),
        "go_to": next(
            (each.match_id for each in items if each.kind is Kind.PAIRING and not each.terms.days_per_move), None
        ),
        "count": sum(item.counts for item in items),
        "open_matches": others,
    }


@router.websocket("/inbox/live")
async def follow(socket: WebSocket) -> None:
    await serve_socket(socket, _feed)


@asynccontextmanager
async def _feed(visit: Visit) -> AsyncIterator[Feed]:
    async def draw() -> str:
        return visit.renderer.render("parts/waiting.html", visit=visit, **await waiting(visit))

    with visit.uses.inbox.follow(visit.known_device()) as watcher:
        yield Redrawn(visit, watcher, draw)


@router.get("/next")
async def next_match(visit: Visitor, after: str = "") -> Response:
    """The most pressing of the other matches that wait for the player, or else the home page."""
    others = (item for item in await visit.uses.inbox.of(visit.player) if item.counts and item.match_id != after)
    return answers.redirect(visit, next((f"/m/{item.match_id}" for item in others), "/"))
