"""Private links. The secret follows a `#`, which browsers send to no server, proxy or referrer."""

import secrets
from dataclasses import replace
from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.matches.model.seat_sharing import require_shareable
from app.matches.model.seats import SeatedMatch
from app.matches.seat_links import SEAT_LINK_HOURS
from app.players.links import DEVICE_LINK_MINUTES, DeviceLink, SeatLink, link_secret
from app.rules import Seat, phrase
from app.text.refusals import NotFound
from app.web.http import answers, cookies, limits
from app.web.http.addresses import link_to, qr_code
from app.web.http.routing import Router
from app.web.http.visit import Visit, Visitor
from app.web.pages.player.this_device import everyone, hand_over, mark_shared, require_a_way_back, require_room
from app.web.views.names import names_in

router = Router(include_in_schema=False)

_CONFIRM_SECONDS = 15 * 60


@router.post("/link/device")
async def make_device_link(visit: Visitor, key: Annotated[str, Form()] = "") -> Response:
    visit.limit_player(limits.CHORES)
    device, nonce = visit.known_device(), secrets.token_hex(8)
    async with visit.proving(key) as proof:
        await visit.uses.private_links.make_device_link(proof, link_secret(device, nonce))
    return answers.redirect(visit, f"/link/made?n={nonce}")


@router.post("/m/{match_id}/seat-link")
async def make_seat_link(visit: Visitor, match_id: str) -> Response:
    visit.limit_player(limits.CHORES)
    device, nonce = visit.known_device(), secrets.token_hex(8)
    await visit.uses.seat_links.make(match_id, device.player, link_secret(device, nonce))
    return answers.redirect(visit, f"/link/made?n={nonce}")


@router.get("/link/device")
async def back_to_settings(visit: Visitor) -> Response:
    return answers.redirect(visit, "/settings" + visit.query)


@router.get("/link/made")
async def show_link(visit: Visitor, n: str = "") -> Response:
    """Only on the device that made it, and only while it can be used."""
    try:
        link = await visit.uses.private_links.look_up(link_secret(visit.device_or_newcomer(), n))
    except NotFound:
        reason = phrase("That link has been used, has expired, or was made by another player.")
        raise NotFound("no_such_link", reason) from None
    invite = link_to(visit, f"/link#{link.secret}")
    return await _secret_page(
        visit,
        "links/made.html",
        link,
        invite=invite,
        qr=qr_code(invite.url),
        minutes=DEVICE_LINK_MINUTES,
        hours=SEAT_LINK_HOURS,
    )


@router.get("/link")
async def open_link(visit: Visitor) -> Response:
    return answers.page(visit, "links/open.html", back="/link")


@router.post("/link")
async def use_link(
    visit: Visitor,
    link: Annotated[str, Form()] = "",
    confirmed: Annotated[bool, Form()] = False,
    shared: Annotated[str, Form()] = "",
) -> Response:
    """`link` is the secret, or the whole link as pasted. Nothing is used up before it is confirmed."""
    found = await visit.uses.private_links.look_up(link)
    if not confirmed:
        if isinstance(found, SeatLink):
            require_shareable(await visit.uses.watching.read(found.match_id))
        visit.cookies.set(cookies.OPENED_LINK, found.secret, _CONFIRM_SECONDS)
        return answers.redirect(visit, "/link/confirm")
    visit.cookies.delete(cookies.OPENED_LINK)
    if isinstance(found, DeviceLink):
        if found.maker != visit.player:
            require_a_way_back(visit)
        await require_room(visit, found.maker)
        if shared:
            mark_shared(visit)
        await hand_over(
            visit, await visit.uses.private_links.add_device(replace(found, shared=found.shared or bool(shared)))
        )
        return answers.redirect(visit, "/")
    device = visit.device_or_newcomer()
    match = await visit.uses.seat_links.use(found, device)
    visit.become(device)
    return answers.redirect(visit, f"/m/{match.id}")


@router.get("/link/confirm")
async def confirm_link(visit: Visitor) -> Response:
    secret = visit.cookies.get(cookies.OPENED_LINK)
    if secret is None:  # Back has led here after the link was used
        return answers.redirect(visit, "/")
    link = await visit.uses.private_links.look_up(secret)
    return await _secret_page(visit, "links/confirm.html", link, name=await visit.uses.names.usual(link.maker))


async def _secret_page(visit: Visit, template: str, link: DeviceLink | SeatLink, **context: object) -> Response:
    match: SeatedMatch | None = await visit.uses.watching.read(link.match_id) if isinstance(link, SeatLink) else None
    names = names_in(match, visit.renderer.say) if match else None
    visit.holds_secret = True
    return answers.page(visit, template, 200, None, link=link, match=match, names=names, **context)


@router.post("/m/{match_id}/lost-seat")
async def ask_for_seat(visit: Visitor, match_id: str, seat: Annotated[Seat, Form()]) -> Response:
    """If one of this device's own players has that seat, there is nobody to ask."""
    visit.limit(limits.SEAT_REQUESTS)
    match = await visit.uses.watching.read(match_id)
    if here := next((each for each in await everyone(visit) if match.seat_of(each.player.id) is seat), None):
        await hand_over(visit, here)
        return answers.redirect(visit, f"/m/{match_id}")
    await visit.uses.remarks.ask_for_seat(match_id, seat)
    return answers.redirect(visit, f"/m/{match_id}/lost-seat?seat={seat}")


@router.get("/m/{match_id}/lost-seat")
async def asked_for_seat(visit: Visitor, match_id: str, seat: Seat | None = None) -> Response:
    match = await visit.uses.watching.read(match_id)
    if seat is None or match.seat_of(visit.player_id):
        return answers.redirect(visit, f"/m/{match.id}")
    require_shareable(match)
    return answers.page(visit, "links/asked.html", match=match, names=names_in(match, visit.renderer.say), seat=seat)
