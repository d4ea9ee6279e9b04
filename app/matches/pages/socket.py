"""The socket that pushes a match's panel to an open page.

A page says `shown` or `hidden`; `brief`, to be told of its own player's actions by their number alone, since it gets
the panel as their answer; `again`, when it lacks that panel after all; and `pong` with the number of a ping.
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
from app.matches.watching import Following, Inboxes, Watching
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
    __slots__ = ("_acted", "_brief", "_dead_ends", "_feeds", "_following", "_pinged", "_slow", "_visitor")

    def __init__(self, feeds: "PanelFeeds", visitor: Visitor, following: Following, dead_ends: DeadEnds) -> None:
        super().__init__(visitor.client, following.watcher)
        self._feeds, self._visitor, self._following, self._dead_ends = feeds, visitor, following, dead_ends
        self._brief = self._slow = False
        self._acted: int | None = None
        self._pinged = 0
        """When the latest ping went, in milliseconds. It is negative once that has been answered."""

    async def news(self) -> str | None:
        state, acted = self._following.match.state, self._own_latest()
        text = self.if_new(self._feeds.panels.draw(self._visitor, self._following.match, self._dead_ends))
        own, self._acted = self._acted not in (None, acted), acted
        if text is None:
            return self.heartbeat() if self._ping_is_due() else None
        if self._ping_is_due():
            self.watcher.wake()
        return json.dumps({"seq": state.seq, "version": state.version}) if own and self._brief else text

    def heartbeat(self) -> str | None:
        """It times the link, and corrects the clock, which stands still while the database cannot be written."""
        watching, match, beat = self._feeds.watching, self._following.match, dict[str, object]()
        if match.state.clocks and (due_ms := match.state.due_ms) is not None:
            beat |= {"left_ms": max(0, due_ms - watching.now_ms(match)), "runs": watching.time_runs}
        if self._ping_is_due():
            self._pinged = _now_ms()
            beat |= {"ping": self._pinged, "slow": self._slow}
        return json.dumps(beat)

    async def heard(self, said: str) -> None:
        player, match = self._visitor.player, self._following.match
        if player is None:
            return
        spend(self.client, limits.SOCKET_WORDS)
        if said == f"pong {self._pinged}" and self._pinged > 0:
            round_trip_ms, self._pinged = _now_ms() - self._pinged, -self._pinged
            self._slow = round_trip_ms > _SLOW_MS
            self._feeds.lags.note(match, player.id, round_trip_ms)
        elif said in ("brief", "again"):
            self._brief = True
            if said == "again":
                self.forget()
            self.watcher.wake()
        elif said in ("hidden", "shown"):
            self._feeds.watching.hide(self._following, said == "hidden")
            if said == "shown":
                await self._feeds.inboxes.mark_seen(match, player)

    def _own_latest(self) -> int:
        """The number of the latest entry that someone at this page caused."""
        match = self._following.match
        if (seat := match.seat_of(self._visitor.player_id)) is None:
            return 0
        both = match.terms.on_one_device or self._visitor.partner is not None
        return max(match.state.acted) if both else match.state.acted_by(seat)

    def _ping_is_due(self) -> bool:
        match = self._following.match
        plays = (
            self._brief and not self.watcher.hidden and match.state.playing and match.seat_of(self._visitor.player_id)
        )
        return bool(plays) and _now_ms() - abs(self._pinged) > _PING_SECONDS * 1000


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
                yield _PanelFeed(self, visitor, following, dead_ends)


@router.websocket("/m/{match_id}/live")
async def follow(socket: WebSocket, feeds: Use[PanelFeeds], match_id: str) -> None:
    await serve_socket(socket, partial(feeds.open, match_id))
