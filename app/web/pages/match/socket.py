"""The socket that pushes a match's panel to an open page.

A page says `shown` or `hidden`; `brief`, to be told of its own player's actions by their number alone, since it gets
the panel as their answer; `again`, when it lacks that panel after all; and `pong` with the number of a ping.
"""

import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from starlette.websockets import WebSocket

from app.matches.watching import Following
from app.web.http import limits
from app.web.http.routing import Router
from app.web.http.streams import Feed, serve_socket
from app.web.http.visit import Visit
from app.web.pages.match import dead_ends, together
from app.web.pages.match.redraw import draw_panel

router = Router(include_in_schema=False)

_PING_SECONDS = 3
_SLOW_MS = 800


class _Panel(Feed):
    __slots__ = ("_acted", "_brief", "_following", "_pinged", "_slow")

    def __init__(self, visit: Visit, following: Following) -> None:
        super().__init__(visit, following.watcher)
        self._following, self._brief, self._slow = following, False, False
        self._acted: int | None = None
        self._pinged = 0
        """When the latest ping went, in milliseconds. It is negative once that has been answered."""

    async def news(self) -> str | None:
        state, acted = self._following.match.state, self._own_latest()
        text = self.if_new(draw_panel(self.visit, self._following.match))
        own, self._acted = self._acted not in (None, acted), acted
        if text is None:
            return self.heartbeat() if self._ping_is_due() else None
        if self._ping_is_due():
            self.watcher.wake()
        return json.dumps({"seq": state.seq, "version": state.version}) if own and self._brief else text

    def heartbeat(self) -> str | None:
        """It times the link, and corrects the clock, which stands still while the database cannot be written."""
        watching, match, beat = self.visit.uses.watching, self._following.match, dict[str, object]()
        if match.state.clocks and (due_ms := match.state.due_ms) is not None:
            beat |= {"left_ms": max(0, due_ms - watching.now_ms(match)), "runs": watching.time_runs}
        if self._ping_is_due():
            self._pinged = _now_ms()
            beat |= {"ping": self._pinged, "slow": self._slow}
        return json.dumps(beat)

    async def heard(self, said: str) -> None:
        self.visit.limit_player(limits.SOCKET_WORDS)
        uses, match = self.visit.uses, self._following.match
        if said == f"pong {self._pinged}" and self._pinged > 0:
            round_trip_ms, self._pinged = _now_ms() - self._pinged, -self._pinged
            self._slow = round_trip_ms > _SLOW_MS
            uses.lags.note(match, self.visit.own_id, round_trip_ms)
        elif said in ("brief", "again"):
            self._brief = True
            if said == "again":
                self.forget()
            self.watcher.wake()
        elif said in ("hidden", "shown"):
            uses.watching.hide(self._following, said == "hidden")
            if said == "shown":
                await uses.inbox.arrive(match, self.visit.player)

    def _own_latest(self) -> int:
        """The number of the latest entry that someone at this page caused."""
        match = self._following.match
        if (seat := match.seat_of(self.visit.player_id)) is None:
            return 0
        both = match.terms.on_one_device or self.visit.partner is not None
        return max(match.state.acted) if both else match.state.acted_by(seat)

    def _ping_is_due(self) -> bool:
        match = self._following.match
        plays = self._brief and not self.watcher.hidden and match.state.playing and match.seat_of(self.visit.player_id)
        return bool(plays) and _now_ms() - abs(self._pinged) > _PING_SECONDS * 1000


def _now_ms() -> int:
    return time.monotonic_ns() // 1_000_000


@router.websocket("/m/{match_id}/live")
async def follow(socket: WebSocket) -> None:
    await serve_socket(socket, _feed)


@asynccontextmanager
async def _feed(visit: Visit) -> AsyncIterator[Feed]:
    match_id, watching = visit.request.path_params["match_id"], visit.uses.watching
    await together.find_partner(visit, match_id)
    async with watching.follow(match_id, visit.device) as following:
        await dead_ends.find(visit, following.match)
        if visit.partner is None:
            yield _Panel(visit, following)
        else:
            async with watching.follow(match_id, visit.partner):  # they are here too
                yield _Panel(visit, following)
