"""What waits for a player: live on the home page, and one tap from any match."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from starlette.responses import Response
from starlette.websockets import WebSocket

from app.inbox.items import Item
from app.inbox.kinds import Kind
from app.inbox.words import sentence_of
from app.matches.views.small_boards import small_board
from app.rules import Phrase
from app.web import answers
from app.web.board.cells import Say
from app.web.routing import Router
from app.web.streams import Feed, Redrawn, serve_socket
from app.web.visit import Visit, Visitor

router = Router(include_in_schema=False)

_OPEN_MATCHES = 6
_MOST_BOARDS = 12


async def waiting(visit: Visit) -> dict[str, Any]:
    """What `home/waiting.html` shows: the inbox, and the other matches that are open."""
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
        return visit.renderer.render("home/waiting.html", visit=visit, **await waiting(visit))

    with visit.uses.inbox.follow(visit.known_device()) as watcher:
        yield Redrawn(visit, watcher, draw)


@router.get("/next")
async def next_match(visit: Visitor, after: str = "") -> Response:
    """The most pressing of the other matches that wait for the player, or else the home page."""
    others = (item for item in await visit.uses.inbox.of(visit.player) if item.counts and item.match_id != after)
    return answers.redirect(visit, next((f"/m/{item.match_id}" for item in others), "/"))


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    item: Item
    heading: Phrase
    also: tuple[Phrase, ...]
    asks: bool


def lines_of(items: Sequence[Item], say: Say) -> list[Line]:
    """Each is headed by the most pressing thing in its match."""
    by_match: dict[str, list[Item]] = {}
    for item in items:
        by_match.setdefault(item.match_id, []).append(item)
    lines = []
    for together in by_match.values():
        heading, *also = (sentence_of(item, say(item.their_name)) for item in together)
        first = next((item for item in together if item.deadline), together[0])
        asks = together[0].kind in (Kind.PAIRING, Kind.TAKEBACK, Kind.TURN, Kind.CHALLENGE, Kind.REMATCH)
        lines.append(Line(item=first, heading=heading, also=tuple(also), asks=asks))
    return lines
