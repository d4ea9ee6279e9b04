"""A match's panel, for a whole page, an answer to htmx, or a push."""

from collections.abc import Awaitable, Mapping
from dataclasses import dataclass

from starlette.responses import Response

from app.core.db.errors import Unavailable
from app.core.refusals import NotFound
from app.matches.model.seats import SeatedMatch
from app.matches.pages import dead_ends
from app.matches.views.panel import MatchView, view_of
from app.matches.views.viewpoint import viewpoint_of
from app.matches.watching import Watching
from app.players.visitor import Visitor
from app.rules import Phrase, Refusal, Square
from app.web import answers
from app.web.addresses import Invite, invite_for
from app.web.errors import status_of
from app.web.visit import Visit


@dataclass(frozen=True, slots=True, kw_only=True)
class Around:
    """What a seated player's page knows beyond the match. It shows or hides parts of the panel."""

    others: int | None = None
    """How many things wait for them in other matches."""
    keyless: bool = False
    pushed: bool = False


class Panels:
    def __init__(self, watching: Watching) -> None:
        self._watching = watching

    async def after(
        self, visitor: Visitor, match_id: str, doing: Awaitable[SeatedMatch], *, follow_rematch: bool = False
    ) -> Response:
        """The answer to a press on a match's page: the panel redrawn, whether or not `doing` is allowed."""
        visit = Visit(visitor.client)
        try:
            match = await doing
        except Refusal as refusal:
            if isinstance(refusal, NotFound | Unavailable) or not visit.from_htmx:
                raise
            match = await self._watching.read(match_id)
            await dead_ends.find(visit, match)
            return panel_answer(visit, match, status_of(refusal), refusal.reason)
        if follow_rematch and match.state.rematch:
            return answers.redirect(visit, f"/m/{match.state.rematch}")
        await dead_ends.find(visit, match)
        return panel_answer(visit, match) if visit.from_htmx else answers.redirect(visit, f"/m/{match_id}")


def match_page(
    visit: Visit, match: SeatedMatch, picked: Square | None, seated_here: Mapping[str, str], around: Around
) -> Response:
    """`seated_here` names the device's other players who have a seat in it."""
    view, invite = _view(visit, match, picked), _invite(visit, match)
    return answers.page_or_panel(visit, "matches", view=view, invite=invite, seated_here=seated_here, around=around)


def panel_answer(visit: Visit, match: SeatedMatch, status: int = 200, note: Phrase | None = None) -> Response:
    return answers.fragment(visit, draw_panel(visit, match), status, note)


def draw_panel(visit: Visit, match: SeatedMatch) -> str:
    """The mover's answer, the push to the mover and those to all spectators are drawn once each."""
    watching, kept = visit.uses.watching, visit.site.drawn_panels
    stamp, tenths = watching.stamp(match), watching.now_ms(match) // 100
    key = (
        stamp,
        match.seat_of(visit.player_id) and visit.player_id,
        visit.partner is None,
        visit.dead_ends,
        visit.renderer,
        match.state.joined or visit.base_url,
        tenths,
        match.terms.days_per_move and visit.zone,
    )
    if key in kept:
        return kept[key]
    markup = visit.renderer.render("matches/panel.html", view=_view(visit, match, None), invite=_invite(visit, match))
    if stamp:
        kept[key] = markup
    return markup


def _invite(visit: Visit, match: SeatedMatch) -> Invite | None:
    return None if match.state.joined else invite_for(visit, match.id)


def _view(visit: Visit, match: SeatedMatch, picked: Square | None) -> MatchView:
    watching = visit.uses.watching
    deadline = watching.deadline(match)
    return view_of(
        viewpoint_of(match, visit.player_id, visit.renderer.say, together=visit.partner is not None),
        visit.renderer.say,
        presence=watching.presence(match.id),
        remarks=visit.uses.remarks.showing(match.id),
        now_ms=watching.now_ms(match),
        picked=picked,
        rematch_closed=dead_ends.REMATCH in visit.dead_ends,
        group_closed=dead_ends.GROUP in visit.dead_ends,
        deadline=deadline and deadline.astimezone(visit.zone),
    )
