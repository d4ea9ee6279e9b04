"""Private links. The secret follows a `#`, which browsers send to no server, proxy or referrer."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from app.matches.seat_links import SEAT_LINK_HOURS
from app.players.links import DEVICE_LINK_MINUTES, DeviceLink, SeatLink
from app.rules import Seat
from app.web.http import answers, limits
from app.web.http.addresses import link_to, qr_code
from app.web.http.visit import Visit, Visitor
from app.web.pages.player.settings import hand_over

router = APIRouter(include_in_schema=False)


@router.post("/link/device")
async def make_device_link(visit: Visitor) -> Response:
    visit.limit_player(limits.CHORES)
    return await _made(visit, await visit.uses.private_links.make_device_link(visit.known_player()))


@router.post("/m/{match_id}/seat-link")
async def make_seat_link(visit: Visitor, match_id: str) -> Response:
    visit.limit_player(limits.CHORES)
    return await _made(visit, await visit.uses.seat_links.make(match_id, visit.known_player()))


@router.get("/link/device")
async def back_to_settings(visit: Visitor) -> Response:
    return answers.redirect(visit, "/settings")


async def _made(visit: Visit, link: DeviceLink | SeatLink) -> Response:
    invite = link_to(visit, f"/link#{link.secret}")
    return answers.page(
        visit,
        "links/made.html",
        invite=invite,
        qr=qr_code(invite.url),
        link=link,
        match=await visit.uses.watching.read(link.match_id) if isinstance(link, SeatLink) else None,
        minutes=DEVICE_LINK_MINUTES,
        hours=SEAT_LINK_HOURS,
    )


@router.get("/link")
async def open_link(visit: Visitor) -> Response:
    return answers.page(visit, "links/open.html")


@router.post("/link")
async def use_link(
    visit: Visitor, link: Annotated[str, Form()] = "", confirmed: Annotated[bool, Form()] = False
) -> Response:
    """`link` is the secret, or the whole link as pasted. Nothing is used up before it is confirmed."""
    secret = link.strip().rpartition("#")[2]
    found = await visit.uses.private_links.look_up(secret)
    if not confirmed:
        match = await visit.uses.watching.read(found.match_id) if isinstance(found, SeatLink) else None
        name = await visit.uses.names.usual(found.maker)
        return answers.page(visit, "links/confirm.html", link=found, match=match, name=name)
    if isinstance(found, DeviceLink):
        await hand_over(visit, await visit.uses.private_links.add_device(found))
        return answers.redirect(visit, "/")
    device = visit.device_or_newcomer()
    match = await visit.uses.seat_links.use(found, device)
    visit.become(device)
    return answers.redirect(visit, f"/m/{match.id}")


@router.post("/m/{match_id}/lost-seat")
async def ask_for_seat(visit: Visitor, match_id: str, seat: Annotated[Seat, Form()]) -> Response:
    visit.limit(limits.SEAT_REQUESTS)
    match = await visit.uses.remarks.ask_for_seat(match_id, seat)
    return answers.page(visit, "links/asked.html", match=match, seat=seat)
