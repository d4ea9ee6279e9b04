"""A player's matches and statistics."""

from typing import Annotated, Literal

from fastapi import Form
from starlette.responses import Response

from app.matches.queries.history import Filters, Result
from app.players.names import told_apart
from app.review import statistics
from app.review.views.charts import sight_chart
from app.web import answers, limits
from app.web.addresses import own_path, with_query
from app.web.routing import Router
from app.web.visit import Visit, Visitor

router = Router(include_in_schema=False)

_OPPONENTS = 20


@router.get("/matches")
async def matches(
    visit: Visitor, after: str = "", opponent: str = "", result: Result | Literal["", "hidden"] = "", undo: str = ""
) -> Response:
    filters = Filters(opponent or None, None if result in ("", "hidden") else result, hidden=result == "hidden")
    player = visit.player
    summaries, cursor = await visit.uses.history.page(player, filters, after) if player else ([], None)
    return answers.page(
        visit,
        "review/history.html",
        summaries=summaries,
        after=after,
        cursor=cursor,
        opponent=opponent,
        result=result,
        opponents=await _opponents(visit),
        undo=undo if undo.isalnum() else None,
        here=with_query(visit.here, undo="", kept=""),
    )


@router.post("/m/{match_id}/hide")
async def hide(
    visit: Visitor,
    match_id: str,
    hidden: Annotated[bool, Form()],
    back: Annotated[str, Form()] = "",
    undoing: Annotated[bool, Form()] = False,
) -> Response:
    """Goes back to the same list, which offers to undo it."""
    visit.limit_player(limits.SMALL_ACTIONS)
    await visit.uses.history.hide(match_id, visit.known_player(), hidden)
    return answers.redirect(visit, with_query(own_path(back, "/matches"), undo="" if undoing else match_id))


@router.get("/statistics")
async def show_statistics(visit: Visitor) -> Response:
    visit.limit(limits.ANALYSIS)
    stats = await visit.uses.statistics.of(visit.player, _OPPONENTS + 1) if visit.player else statistics.Figures()
    names = told_apart({each.key: each.name for each in stats.opponents[:_OPPONENTS]}, visit.renderer.say)
    return answers.page(
        visit, "review/statistics.html", stats=stats, names=names, chart=sight_chart(stats.sight_over_time)
    )


async def _opponents(visit: Visit) -> dict[str, str]:
    met = await visit.uses.history.opponents(visit.player) if visit.player else {}
    return told_apart(met, visit.renderer.say)
