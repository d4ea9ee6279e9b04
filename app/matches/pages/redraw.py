"""A match's panel, for a whole page, an answer to htmx, or a push."""

from collections.abc import Awaitable
from typing import Any

from starlette.responses import Response

from app.core.db.errors import Unavailable
from app.core.refusals import NotFound
from app.matches.model.seats import SeatedMatch
from app.matches.newcomers import Newcomers
from app.matches.pages.dead_ends import DeadEndFinder, DeadEnds
from app.matches.remarks import Remarks
from app.matches.together import Pair, opponent_among
from app.matches.views.panel import view_of
from app.matches.views.viewpoint import viewpoint_of
from app.matches.watching import Latest, Watching
from app.players.this_device import ThisDevice
from app.players.visitor import Visitor
from app.rules import Refusal, Square
from app.web import answers, cookies
from app.web.addresses import invite_for
from app.web.errors import status_of
from app.web.regions import HAS, PAGE_ID, Drawing, unmarked


class Panels:
    def __init__(
        self,
        watching: Watching,
        remarks: Remarks,
        dead_ends: DeadEndFinder,
        this_device: ThisDevice,
        newcomers: Newcomers,
    ) -> None:
        self._newcomers = newcomers
        self._watching, self._remarks, self._dead_ends, self._this_device = watching, remarks, dead_ends, this_device
        self._drawn: Latest[Drawing] = Latest(16)
        self._answering: list[tuple[str | None, str | None]] = []
        """The player and the page of each press that is being carried out."""

    async def find_pair(self, visitor: Visitor, match_id: str) -> Pair | None:
        """If both players are playing it in this browser, set `visitor.partner`, so that panels are drawn for both."""
        if visitor.tablet and visitor.player and visitor.partner:
            return Pair(await self._watching.read(match_id), visitor.player, visitor.partner.player)
        if visitor.player is None or visitor.client.cookies.get(cookies.TOGETHER) != match_id:
            return None
        match = await self._watching.read(match_id)
        visitor.partner = opponent_among(await self._this_device.everyone(visitor), match, visitor.player_id)
        return Pair(match, visitor.player, visitor.partner.player) if visitor.partner else None

    async def after(
        self, visitor: Visitor, match_id: str, doing: Awaitable[SeatedMatch], *, follow_rematch: bool = False
    ) -> Response:
        """The answer to a press on a match's page: the panel redrawn, whether or not `doing` is allowed."""
        client, status, note = visitor.client, 200, None
        page_id = client.request.headers.get(PAGE_ID)
        self._answering.append(press := (visitor.player_id, page_id))
        try:
            match = await doing
        except Refusal as refusal:
            if isinstance(refusal, NotFound | Unavailable) or not client.from_htmx:
                raise
            match, status, note = await self._watching.read(match_id), status_of(refusal), refusal.reason
        else:
            if follow_rematch and match.state.rematch:
                return answers.redirect(client, f"/m/{match.state.rematch}")
            if not client.from_htmx:
                return answers.redirect(client, f"/m/{match_id}")
        finally:
            self._answering.remove(press)
        drawing = self.draw(visitor, match, await self._dead_ends.find(match, visitor.player))
        has = client.request.headers.get(HAS, "").split()
        return answers.fragment(client, drawing.without(has) if page_id else unmarked(drawing.markup), status, note)

    def is_answering(self, visitor: Visitor, page_id: str | None, match: SeatedMatch) -> bool:
        """Whether that page is about to get the match's latest change as the answer to its own press."""
        seat, state = match.seat_of(visitor.player_id), match.state
        if page_id is None or seat is None:
            return False
        both = match.terms.on_one_device or visitor.partner is not None
        own = max(state.acted) if both else state.acted_by(seat)
        return own == state.seq and (visitor.player_id, page_id) in self._answering

    def draw(self, visitor: Visitor, match: SeatedMatch, dead_ends: DeadEnds) -> Drawing:
        """All spectators share one drawing, and so do a player's tabs."""
        client = visitor.client
        viewer = (
            match.seat_of(visitor.player_id) and visitor.player_id,
            visitor.partner is None,
            dead_ends,
            self._newcomers.is_learning(match, visitor.player_id),
            client.renderer,
            match.state.joined or client.base_url,
            client.is_host,
            self._watching.now_ms(match) // 100,
            match.terms.days_per_move and client.zone,
        )

        def draw() -> Drawing:
            return Drawing(client.renderer.render("matches/panel.html", **self.context(visitor, match, dead_ends)))

        return self._drawn.of(self._watching.stamp(match), viewer, draw)

    def context(
        self, visitor: Visitor, match: SeatedMatch, dead_ends: DeadEnds, picked: Square | None = None
    ) -> dict[str, Any]:
        """What the panel's template needs."""
        client, deadline = visitor.client, self._watching.deadline(match)
        view = view_of(
            viewpoint_of(match, visitor.player_id, client.renderer.say, together=visitor.partner is not None),
            client.renderer.say,
            presence=self._watching.presence(match.id),
            remarks=self._remarks.showing(match.id),
            now_ms=self._watching.now_ms(match),
            picked=picked,
            rematch_closed=dead_ends.rematch,
            pupil=visitor.device is not None and visitor.device.pupil,
            group_closed=dead_ends.group,
            learning=self._newcomers.is_learning(match, visitor.player_id),
            deadline=deadline and deadline.astimezone(client.zone),
        )
        invite = None if match.state.joined else invite_for(client, match.id)
        return {"view": view, "invite": invite, "is_host": client.is_host}
