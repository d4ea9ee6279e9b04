"""Records in and out, and a position as a picture."""

from typing import Annotated

from fastapi import APIRouter, Form, UploadFile
from starlette.responses import Response

from app.records import MAX_RECORD_BYTES, decode
from app.rules import Illegal, Malformed, Position, Round, Seat, phrase
from app.storage.errors import Unavailable
from app.web.http import answers, limits
from app.web.http.errors import status_of
from app.web.http.limits import TooLarge, TooMany
from app.web.http.visit import Visit, Visitor
from app.web.views.board import board_of, round_at
from app.web.views.match.panel import round_on_show
from app.web.views.showcase import pawn_names

router = APIRouter(include_in_schema=False)


@router.get("/import")
async def import_form(visit: Visitor) -> Response:
    return answers.page(visit, "import.html", text="")


@router.post("/import")
async def import_record(visit: Visitor, text: Annotated[str, Form()] = "", file: UploadFile | None = None) -> Response:
    """A chosen file is what gets read. After a refusal its text is in the form, ready to correct."""
    try:
        visit.limit(limits.IMPORTS)
        upload = await file.read() if file else b""
        if len(upload or text.encode(errors="replace")) > MAX_RECORD_BYTES:
            raise TooLarge(MAX_RECORD_BYTES)
        text = decode(upload) if upload else text
        if not text.strip():
            raise Malformed("invalid_input", phrase("Paste a record, or choose a file."))
        device = visit.device_or_newcomer()
        match = await visit.uses.import_export.import_record(device, text)
    except (Malformed, Illegal, TooLarge, TooMany, Unavailable) as refusal:
        kept = text.encode(errors="replace").decode()
        return answers.page(visit, "import.html", status_of(refusal), refusal.reason, text=kept)
    visit.become(device)
    return answers.redirect(visit, f"/m/{match.id}/replay")


@router.get("/matches.zip")
async def export_all(visit: Visitor) -> Response:
    visit.limit_player(limits.CHORES)
    return answers.download(
        await visit.uses.import_export.zip_of(visit.known_player()), "application/zip", "watch-matches.zip"
    )


@router.get("/picture.svg")
async def picture(visit: Visitor, layout: str, moves: str = "", starter: Seat = Seat.ORANGE) -> Response:
    return _picture(visit, round_at(Position.parse(layout, moves), starter))


@router.get("/m/{match_id}/picture")
async def picture_of_match(visit: Visitor, match_id: str) -> Response:
    match = await visit.uses.watching.read(match_id)
    return _picture(visit, match.state.rounds[round_on_show(match.state, match.seat_of(visit.player_id))])


def _picture(visit: Visit, round_: Round) -> Response:
    svg = visit.renderer.render("board/picture.svg", board=board_of(round_, pawn_names(visit.renderer.say)))
    return answers.download(svg, "image/svg+xml", "watch-position.svg")
