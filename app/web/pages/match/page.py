"""A match's own address: the invite, joining, and the table."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from app.matches import lobby
from app.matches.errors import Conflict
from app.matches.game import Status
from app.matches.table import Table
from app.rules import Malformed, Phrase
from app.web.http import answers
from app.web.http.addresses import invite_for, qr_code
from app.web.http.visit import Visit, Visitor
from app.web.pages.match.panel import table_answer
from app.web.views.showcase import showcase

router = APIRouter(prefix="/m/{match_id}", include_in_schema=False)


@router.get("")
async def show(visit: Visitor, match_id: str) -> Response:
    """Looking never takes a seat."""
    table = await visit.service.table(match_id)
    if table.game.status is Status.WAITING and table.seat_of(visit.player_id) is None:
        return await _invitation(visit, table)
    return table_answer(visit, table)


@router.post("/join")
async def join(visit: Visitor, match_id: str, name: Annotated[str, Form()] = "") -> Response:
    player = visit.player_or_newcomer()
    try:
        await lobby.join(visit.service, match_id, player, name)
    except Malformed as refusal:
        return await _invitation(visit, await visit.service.table(match_id), name, refusal.reason)
    except Conflict as refusal:
        return table_answer(visit, await visit.service.table(match_id), 409, refusal.reason)
    visit.become(player)
    return answers.redirect(visit, f"/m/{match_id}")


@router.get("/qr.svg")
async def qr(visit: Visitor, match_id: str) -> Response:
    table = await visit.service.table(match_id)
    return Response(qr_code(invite_for(visit, table.id).url), media_type="image/svg+xml")


@router.get("/")
@router.get("/join")
@router.get("/act")
@router.get("/draft")
@router.get("/lost-seat")
@router.get("/seat-link")
async def back_to_table(visit: Visitor, match_id: str) -> Response:
    """The address of a form's answer may be bookmarked or sent on."""
    return answers.redirect(visit, f"/m/{(await visit.service.table(match_id)).id}")


async def _invitation(visit: Visit, table: Table, typed: str | None = None, note: Phrase | None = None) -> Response:
    usual = await lobby.usual_name(visit.service, visit.player)
    return answers.page(
        visit,
        "match/invitation.html",
        422 if note else 200,
        note,
        table=table,
        board=showcase(visit.renderer.say),
        usual=usual,
        name=usual or "" if typed is None else typed,
    )
