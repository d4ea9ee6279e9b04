"""A match's own address: the invite, joining, and the board."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from app.matches.model.seats import SeatedMatch
from app.matches.model.state import Status
from app.rules import Malformed, Phrase
from app.text.refusals import Conflict
from app.web.http import answers
from app.web.http.addresses import invite_for, qr_code
from app.web.http.visit import Visit, Visitor
from app.web.pages.match.redraw import match_answer
from app.web.views.showcase import showcase

router = APIRouter(prefix="/m/{match_id}", include_in_schema=False)


@router.get("")
async def show(visit: Visitor, match_id: str) -> Response:
    """Looking never takes a seat."""
    match = await visit.uses.watching.read(match_id)
    if match.state.status is Status.WAITING and match.seat_of(visit.player_id) is None:
        return await _invitation(visit, match)
    return match_answer(visit, match)


@router.post("/join")
async def join(visit: Visitor, match_id: str, name: Annotated[str, Form()] = "") -> Response:
    device = visit.device_or_newcomer()
    try:
        await visit.uses.seating.join(match_id, device, name)
    except Malformed as refusal:
        return await _invitation(visit, await visit.uses.watching.read(match_id), name, refusal.reason)
    except Conflict as refusal:
        return match_answer(visit, await visit.uses.watching.read(match_id), 409, refusal.reason)
    visit.become(device)
    return answers.redirect(visit, f"/m/{match_id}")


@router.get("/qr.svg")
async def qr(visit: Visitor, match_id: str) -> Response:
    match = await visit.uses.watching.read(match_id)
    return Response(qr_code(invite_for(visit, match.id).url), media_type="image/svg+xml")


@router.get("/")
@router.get("/join")
@router.get("/act")
@router.get("/draft")
@router.get("/lost-seat")
@router.get("/seat-link")
async def back_to_match(visit: Visitor, match_id: str) -> Response:
    """The address of a form's answer may be bookmarked or sent on."""
    return answers.redirect(visit, f"/m/{(await visit.uses.watching.read(match_id)).id}")


async def _invitation(
    visit: Visit, match: SeatedMatch, typed: str | None = None, note: Phrase | None = None
) -> Response:
    usual = await visit.uses.names.usual(visit.player)
    return answers.page(
        visit,
        "match/invitation.html",
        422 if note else 200,
        note,
        match=match,
        board=showcase(visit.renderer.say),
        usual=usual,
        name=usual or "" if typed is None else typed,
    )
