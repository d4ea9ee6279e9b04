"""Drawing the table, for a page, an answer to htmx, or a push."""

from starlette.responses import Response

from app.matches.room import Presence
from app.matches.table import Table
from app.rules import Phrase, Square
from app.web.http import answers
from app.web.http.addresses import invite_for
from app.web.http.visit import Visit
from app.web.views.match.panel import TableView, view_of


def table_answer(
    visit: Visit, table: Table, status: int = 200, note: Phrase | None = None, picked: Square | None = None
) -> Response:
    markup = draw_table(visit, table, picked)
    if visit.from_htmx:
        return answers.fragment(visit, markup, status, note)
    return answers.page(visit, "match/page.html", status, note, view=_view(visit, table, picked), markup=markup)


def draw_table(visit: Visit, table: Table, picked: Square | None = None) -> str:
    """The mover's answer, the push to the mover and those to all spectators are drawn once each."""
    room = visit.service.rooms.find(table.id)
    if room is None or room.table is not table or picked is not None:
        return _draw(visit, table, picked)
    moment = visit.service.time.peek() // 100 if table.game.clocks else 0
    key = (room.stamp, table.seat_of(visit.player_id), visit.renderer, table.game.joined or visit.base_url, moment)
    return visit.site.drawn_tables.get(key, lambda: _draw(visit, table, None))


def _draw(visit: Visit, table: Table, picked: Square | None) -> str:
    return visit.renderer.render(
        "match/panel.html",
        view=_view(visit, table, picked),
        invite=None if table.game.joined else invite_for(visit, table.id),
    )


def _view(visit: Visit, table: Table, picked: Square | None) -> TableView:
    room = visit.service.rooms.find(table.id)
    presence, remark = (room.presence(), room.remark) if room else (Presence(), None)
    seat, now_ms = table.seat_of(visit.player_id), visit.service.time.peek()
    return view_of(table, seat, visit.renderer.say, presence, remark, now_ms, picked)
