"""The socket that pushes a match's panel to an open page.

A page says `page` with its id, to be sent only the regions that it lacks, and nothing of a move that it gets as an
answer; `again`, when it lacks the panel after all; `shown` or `hidden`; and `pong` with the number of a ping.
"""

import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass
from functools import partial

from starlette.websockets import WebSocket

from app.matches.lags import Lags
from app.matches.newcomers import Newcomers
from app.matches.pages.dead_ends import DeadEndFinder, DeadEnds
from app.matches.pages.redraw import Panels
from app.matches.watching import Elsewhere, Following, Inboxes, Watching
from app.players.visitor import Visitor
from app.web import limits
from app.web.client import Client
from app.web.dependencies import Use, spend
from app.web.routing import page_router
from app.web.streams import Feed, serve_socket

router = page_router()

_PING_SECONDS = 3
_SLOW_MS = 800


class _PanelFeed(Feed):
    __slots__ = (
        *("_dead_ends", "_feeds", "_following", "_visitor"),
        *("_elsewhere", "_has", "_page_id", "_pinged", "_slow", "_told_elsewhere"),
    )

    def __init__(self, feeds: "PanelFeeds", visitor: Visitor, following: Following, dead_ends: DeadEnds) -> None:
        super().__init__(visitor.client, following.watcher)
        self._feeds, self._visitor, self._following, self._dead_ends = feeds, visitor, following, dead_ends
        self._page_id: str | None = None
        self._has = ""
        """The names of the regions in the latest push."""
        self._elsewhere: Elsewhere | None = None
        self._told_elsewhere: Elsewhere | None = None
        self._slow = False
        self._pinged = 0
        """When the latest ping went, in milliseconds. It is negative once that has been answered."""

    @property
    def match_id(self) -> str:
        return self._following.slot.id

    @property
    def awaits_pairing(self) -> bool:
        match = self._following.slot.match
        return match is not None and match.state.gives_way_to_a_pairing

    def tell(self, elsewhere: Elsewhere) -> None:
        self._elsewhere = elsewhere
        self.watcher.release()

    async def news(self) -> str | None:
        panels = self._feeds.panels
        if panels.is_answering(self._visitor, self._page_id, self._following.match):
            self.forget()
            return None
        drawing = panels.draw(self._visitor, self._following.match, self._dead_ends)
        if self.if_new(drawing.markup) is None:
            return None
        has, self._has = self._has, " ".join(drawing.names)
        return drawing.without(has.split()) if self._page_id else drawing.markup

    def aside(self) -> str | None:
        if self._page_id and self._elsewhere and self._elsewhere != self._told_elsewhere:
            self._told_elsewhere = self._elsewhere
            return json.dumps(self._elsewhere._asdict())
        return self.heartbeat() if self._ping_is_due() else None

    def heartbeat(self) -> str | None:
        """It times the link, heals a lost answer, and corrects the clock, which stands still in an outage."""
        watching, match = self._feeds.watching, self._following.match
        beat: dict[str, object] = {"seq": match.state.seq}
        if match.state.clocks and (due_ms := match.state.due_ms) is not None:
            beat |= {"left_ms": max(0, due_ms - watching.now_ms(match)), "runs": watching.time_runs}
        if self._ping_is_due():
            self._pinged = _now_ms()
            beat |= {"ping": self._pinged, "slow": self._slow}
        return json.dumps(beat)

    async def heard(self, said: str) -> None:
        player, match = self._visitor.player, self._following.match
        if said.startswith("page ") and self._page_id is None:
            self._page_id = said.removeprefix("page ")
            self.watcher.release()
        if player is None:
            return
        spend(self.client, limits.SOCKET_WORDS)
        if said == f"pong {self._pinged}" and self._pinged > 0:
            round_trip_ms, self._pinged = _now_ms() - self._pinged, -self._pinged
            self._slow = round_trip_ms > _SLOW_MS
            self._feeds.lags.note(match, player.id, round_trip_ms)
        elif said == "again":
            self.forget()
            self.watcher.wake()
        elif said in ("hidden", "shown"):
            self._feeds.watching.hide(self._following, said == "hidden")
            if said == "shown":
                await self._feeds.inboxes.mark_seen(match, player)

    def _ping_is_due(self) -> bool:
        if not self._page_id or self.watcher.hidden or _now_ms() - abs(self._pinged) <= _PING_SECONDS * 1000:
            return False
        match = self._following.match
        return match.state.playing and match.seat_of(self._visitor.player_id) is not None


def _now_ms() -> int:
    return time.monotonic_ns() // 1_000_000


@dataclass
class PanelFeeds:
    """Opens each page's feed, and holds the services that all of them share."""

    panels: Panels
    watching: Watching
    dead_ends: DeadEndFinder
    lags: Lags
    inboxes: Inboxes
    newcomers: Newcomers

    @asynccontextmanager
    async def open(self, match_id: str, client: Client) -> AsyncIterator[Feed]:
        visitor = Visitor.of(client)
        await self.panels.find_pair(visitor, match_id)
        async with self.watching.follow(match_id, visitor.device) as following:
            dead_ends = await self.dead_ends.find(following.match, visitor.player)
            await self.newcomers.notice(following.match, visitor.player)
            # A partner at the same screen shows as being here too.
            async with self.watching.follow(match_id, visitor.partner) if visitor.partner else nullcontext():
                feed = _PanelFeed(self, visitor, following, dead_ends)
                player = visitor.player if visitor.device and visitor.device.token else None  # a table has no inbox
                seated = following.match.seat_of(visitor.player_id)
                with self.inboxes.follow_at(feed, player) if player and seated else nullcontext():
                    yield feed


@router.websocket("/m/{match_id}/live")
async def follow(socket: WebSocket, feeds: Use[PanelFeeds], match_id: str) -> None:
    await serve_socket(socket, partial(feeds.open, match_id))
