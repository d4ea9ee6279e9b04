"""Private links. The secret follows a `#`, which browsers send to no server, proxy or referrer."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from app.matches import links, table_talk
from app.matches.links import DEVICE_LINK_MINUTES, SEAT_LINK_HOURS, DeviceLink, SeatLink
from app.rules import Seat
from app.web.http import answers, limits
from app.web.http.addresses import link_to, qr_code
from app.web.http.visit import Visit, Visitor
from app.web.pages.player.settings import hand_over

router = APIRouter(include_in_schema=False)


@router.post("/link/device")
async def make_device_link(visit: Visitor) -> Response:
    visit.limit_player(limits.CHORES)
    return _made(visit, await links.make_device_link(visit.service, visit.known_player()), None)


@router.post("/m/{match_id}/seat-link")
async def make_seat_link(visit: Visitor, match_id: str) -> Response:
    visit.limit_player(limits.CHORES)
    return _made(visit, *await links.make_seat_link(visit.service, match_id, visit.known_player()))


@router.get("/link/device")
async def back_to_settings(visit: Visitor) -> Response:
    return answers.redirect(visit, "/settings")


def _made(visit: Visit, secret: str, seat_link: SeatLink | None) -> Response:
    invite = link_to(visit, f"/link#{secret}")
    return answers.page(
        visit,
        "links/made.html",
        invite=invite,
        qr=qr_code(invite.url),
        seat_link=seat_link,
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
    found = await links.look_up(visit.service, secret)
    if not confirmed:
        return answers.page(
            visit, "links/confirm.html", secret=secret, link=found, device=isinstance(found, DeviceLink)
        )
    if isinstance(found, DeviceLink):
        await hand_over(visit, await links.add_device(visit.service, secret, found))
        return answers.redirect(visit, "/")
    player = visit.player_or_newcomer()
    table = await links.take_seat(visit.service, secret, found, player)
    visit.become(player)
    return answers.redirect(visit, f"/m/{table.id}")


@router.post("/m/{match_id}/lost-seat")
async def ask_for_seat(visit: Visitor, match_id: str, seat: Annotated[Seat, Form()]) -> Response:
    visit.limit(limits.SEAT_REQUESTS)
    table = await table_talk.ask_for_seat(visit.service, match_id, seat)
    return answers.page(visit, "links/asked.html", table=table, seat=seat)
