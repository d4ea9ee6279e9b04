"""A player's matches and statistics."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form
from starlette.responses import Response

from app.study import statistics
from app.study.history import Filters, Result
from app.web.http import answers, limits
from app.web.http.visit import Visitor
from app.web.views.charts import line_chart

router = APIRouter(include_in_schema=False)


@router.get("/matches")
async def matches(
    visit: Visitor, after: str = "", opponent: str = "", result: Result | Literal["", "hidden"] = ""
) -> Response:
    filters = Filters(opponent or None, None if result in ("", "hidden") else result, hidden=result == "hidden")
    player = visit.player
    summaries, cursor = await visit.uses.history.page(player, filters, after) if player else ([], None)
    return answers.page(
        visit,
        "history.html",
        summaries=summaries,
        after=after,
        cursor=cursor,
        opponent=opponent,
        result=result,
        opponents=await visit.uses.history.opponents(player) if player else {},
    )


@router.post("/m/{match_id}/hide")
async def hide(visit: Visitor, match_id: str, hidden: Annotated[bool, Form()]) -> Response:
    visit.limit_player(limits.SMALL_ACTIONS)
    await visit.uses.history.hide(match_id, visit.known_player(), hidden)
    return answers.redirect(visit, "/matches")


@router.get("/statistics")
async def show_statistics(visit: Visitor) -> Response:
    visit.limit(limits.ANALYSIS)
    stats = await visit.uses.statistics.of(visit.player) if visit.player else statistics.Figures()
    chart = line_chart([each.percent for each in stats.accuracy], 0, 100, 320, 120) if stats.accuracy else None
    return answers.page(visit, "statistics.html", stats=stats, chart=chart)
