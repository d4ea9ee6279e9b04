"""A player's matches and statistics."""

from typing import Annotated, Literal

from fastapi import Form
from starlette.responses import Response

from app.matches.filters import Filters, ResultFilter
from app.players.names import number_namesakes
from app.players.visitor import CurrentPlayer, OptionalPlayer
from app.review.history import History
from app.review.statistics import Figures, Statistics
from app.review.views.charts import sight_chart
from app.web import answers, limits
from app.web.addresses import own_path, with_query
from app.web.dependencies import CurrentClient, Use, limit
from app.web.routing import page_router

router = page_router()

_OPPONENTS = 20


@router.get("/matches")
async def matches(
    client: CurrentClient,
    viewer: OptionalPlayer,
    history: Use[History],
    after: str = "",
    opponent: str = "",
    result: ResultFilter | Literal["", "hidden"] = "",
    undo: str = "",
) -> Response:
    filters = Filters(opponent or None, None if result in ("", "hidden") else result, hidden=result == "hidden")
    summaries, cursor = await history.page(viewer, filters, after) if viewer else ([], None)
    met = await history.opponents(viewer) if viewer else {}
    return answers.page(
        client,
        "review/history.html",
        summaries=summaries,
        after=after,
        cursor=cursor,
        opponent=opponent,
        result=result,
        opponents=number_namesakes(met, client.renderer.say),
        undo=undo if undo.isalnum() else None,
        here=with_query(client.here, undo="", kept=""),
    )


@router.post("/m/{match_id}/hide", dependencies=[limit(limits.SMALL_ACTIONS)])
async def hide(
    client: CurrentClient,
    player: CurrentPlayer,
    history: Use[History],
    match_id: str,
    hidden: Annotated[bool, Form()],
    back: Annotated[str, Form()] = "",
    undoing: Annotated[bool, Form()] = False,
) -> Response:
    """Goes back to the same list, which offers to undo it."""
    await history.hide(match_id, player, hidden)
    return answers.redirect(client, with_query(own_path(back, "/matches"), undo="" if undoing else match_id))


@router.get("/statistics", dependencies=[limit(limits.ANALYSIS)])
async def show_statistics(
    client: CurrentClient, viewer: OptionalPlayer, statistics: Use[Statistics], history: Use[History]
) -> Response:
    stats = await statistics.of(viewer, _OPPONENTS + 1) if viewer else Figures()
    met = await history.as_on_the_pages({each.key: each.name for each in stats.opponents[:_OPPONENTS]})
    names = number_namesakes(met, client.renderer.say)
    return answers.page(
        client, "review/statistics.html", stats=stats, names=names, chart=sight_chart(stats.sight_over_time)
    )
