"""What waits for a player: live on the home page, and one tap from any match."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from starlette.responses import Response
from starlette.websockets import WebSocket

from app.inbox.inbox import Inbox
from app.inbox.items import Item
from app.inbox.kinds import Kind
from app.inbox.words import sentence_of
from app.matches.views.small_boards import small_board
from app.matches.watching import Watching
from app.players.player import Player
from app.players.visitor import OptionalPlayer, Visitor
from app.review.history import History
from app.rules import Phrase
from app.web import answers
from app.web.board.cells import Say
from app.web.client import Client
from app.web.dependencies import CurrentClient, Use
from app.web.routing import page_router
from app.web.streams import Feed, Redrawn, serve_socket

router = page_router()

_OPEN_MATCHES = 6
_MOST_BOARDS = 12


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    item: Item
    heading: Phrase
    also: tuple[Phrase, ...]
    asks: bool


def _lines_of(items: Sequence[Item], say: Say) -> list[Line]:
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


class Waiting:
    def __init__(self, inbox: Inbox, history: History, watching: Watching) -> None:
        self._inbox, self._history, self._watching = inbox, history, watching

    async def context(self, player: Player | None, say: Say) -> dict[str, Any]:
        """What `home/waiting.html` shows: the inbox, and the other matches that are open."""
        player_id, items = player.id if player else None, await self._inbox.of(player)
        listed = {item.match_id for item in items if item.counts}
        open_matches = await self._history.open_matches(player, _OPEN_MATCHES + len(listed)) if player else []
        others = [each for each in open_matches if each.id not in listed][:_OPEN_MATCHES]
        seqs = {item.match_id: item.seq for item in items[:_MOST_BOARDS]} | {each.id: each.seq for each in others}
        matches = [each for each in await self._watching.as_of(seqs) if each.seat_of(player_id)]
        live_pairings = (each for each in items if each.kind is Kind.PAIRING and not each.terms.days_per_move)
        return {
            "boards": {each.id: small_board(each, say, player_id).miniature for each in matches},
            "lines": _lines_of(items, say),
            "go_to": next((each.match_id for each in live_pairings), None),
            "count": sum(item.counts for item in items),
            "open_matches": others,
        }


@router.websocket("/inbox/live")
async def follow(socket: WebSocket, inbox: Use[Inbox], waiting: Use[Waiting]) -> None:
    @asynccontextmanager
    async def feed(client: Client) -> AsyncIterator[Feed]:
        device = Visitor.of(client).known_device()

        async def draw() -> str:
            return client.render("home/waiting.html", **await waiting.context(device.player, client.renderer.say))

        with inbox.follow(device) as watcher:
            yield Redrawn(client, watcher, draw)

    await serve_socket(socket, feed)


@router.get("/next")
async def next_match(client: CurrentClient, viewer: OptionalPlayer, inbox: Use[Inbox], after: str = "") -> Response:
    """The most pressing of the other matches that wait for the player, or else the home page."""
    others = (item for item in await inbox.of(viewer) if item.counts and item.match_id != after)
    return answers.redirect(client, next((f"/m/{item.match_id}" for item in others), "/"))
