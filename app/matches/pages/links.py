"""Private links. The secret follows a `#`, which browsers send to no server, proxy or referrer."""

import secrets
from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.core.refusals import NotFound
from app.matches.model.seat_sharing import require_shareable
from app.matches.remarks import Remarks
from app.matches.seat_links import SEAT_LINK_HOURS, SeatLinks
from app.matches.views.names import names_in
from app.matches.watching import Watching
from app.players.links import DEVICE_LINK_MINUTES, DeviceLink, PrivateLinks, SeatLink, link_secret
from app.players.names import Names
from app.players.recent_key import owner_only
from app.players.this_device import ThisDevice
from app.players.visitor import CurrentVisitor
from app.rules import Seat, phrase
from app.web import answers, cookies, limits
from app.web.addresses import link_to, qr_code
from app.web.client import Client
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.routing import open_to_outsiders, page_router

router = page_router()

_CONFIRM_SECONDS = 15 * 60


@router.post("/link/device", dependencies=[limit(limits.CHORES), limit(limits.WRONG_GUESSES)])
async def make_device_link(visitor: CurrentVisitor, private_links: Use[PrivateLinks], key: Text = "") -> Response:
    device, nonce = visitor.known_device(), secrets.token_hex(8)
    await private_links.make_device_link(await visitor.proof(key), link_secret(device, nonce))
    return answers.redirect(visitor.client, f"/link/made?n={nonce}")


@router.post("/m/{match_id}/seat-link", dependencies=[limit(limits.CHORES)])
async def make_seat_link(visitor: CurrentVisitor, seat_links: Use[SeatLinks], match_id: str) -> Response:
    device, nonce = visitor.known_device(), secrets.token_hex(8)
    await seat_links.make(match_id, device.player, link_secret(device, nonce))
    return answers.redirect(visitor.client, f"/link/made?n={nonce}")


@router.get("/link/device")
async def back_to_devices(client: CurrentClient) -> Response:
    """A refused form comes back to its own address, and this form is on the page of devices."""
    return answers.redirect(client, "/devices" + client.query)


@router.get("/link/made")
async def show_link(
    visitor: CurrentVisitor, private_links: Use[PrivateLinks], watching: Use[Watching], n: str = ""
) -> Response:
    """Only on the device that made it, and only while it can be used."""
    try:
        link = await private_links.look_up(link_secret(visitor.device_or_newcomer(), n))
    except NotFound:
        reason = phrase("That link has been used, has expired, or was made by another player.")
        raise NotFound("no_such_link", reason) from None
    if isinstance(link, DeviceLink):
        await owner_only(visitor)
    invite = link_to(visitor.client, f"/link#{link.secret}")
    return await _secret_page(
        visitor.client,
        watching,
        "matches/links/made.html",
        link,
        invite=invite,
        qr=qr_code(invite.url),
        minutes=DEVICE_LINK_MINUTES,
        hours=SEAT_LINK_HOURS,
    )


@router.get("/link")
@open_to_outsiders
async def open_link(client: CurrentClient) -> Response:
    return answers.page(client, "matches/links/open.html", back="/link")


@router.post("/link")
@open_to_outsiders
async def use_link(
    visitor: CurrentVisitor,
    private_links: Use[PrivateLinks],
    seat_links: Use[SeatLinks],
    watching: Use[Watching],
    this_device: Use[ThisDevice],
    link: Text = "",
    confirmed: Annotated[bool, Form()] = False,
) -> Response:
    """`link` is the secret, or the whole link as pasted. Nothing is used up before it is confirmed."""
    found = await private_links.look_up(link)
    if not confirmed:
        if isinstance(found, SeatLink):
            require_shareable(await watching.read(found.match_id))
        visitor.client.cookies.set(cookies.OPENED_LINK, found.secret, _CONFIRM_SECONDS)
        return answers.redirect(visitor.client, "/link/confirm")
    visitor.client.cookies.delete(cookies.OPENED_LINK)
    if isinstance(found, DeviceLink):
        await this_device.require_may_hand_over(visitor, found.maker)
        await this_device.hand_over(visitor, await private_links.add_device(found))
        return answers.redirect(visitor.client, "/")
    device = visitor.device_or_newcomer()
    match = await seat_links.use(found, device)
    visitor.become(device)
    return answers.redirect(visitor.client, f"/m/{match.id}")


@router.get("/link/confirm")
@open_to_outsiders
async def confirm_link(
    client: CurrentClient, private_links: Use[PrivateLinks], watching: Use[Watching], names: Use[Names]
) -> Response:
    secret = client.cookies.get(cookies.OPENED_LINK)
    if secret is None:  # Back has led here after the link was used
        return answers.redirect(client, "/")
    link = await private_links.look_up(secret)
    return await _secret_page(client, watching, "matches/links/confirm.html", link, name=await names.usual(link.maker))


async def _secret_page(
    client: Client, watching: Watching, template: str, link: DeviceLink | SeatLink, **context: object
) -> Response:
    match = await watching.read(link.match_id) if isinstance(link, SeatLink) else None
    names = names_in(match, client.renderer.say) if match else None
    client.holds_secret = True
    return answers.page(client, template, 200, None, link=link, match=match, names=names, **context)


@router.post("/m/{match_id}/lost-seat", dependencies=[limit(limits.SEAT_REQUESTS)])
async def ask_for_seat(
    visitor: CurrentVisitor,
    watching: Use[Watching],
    this_device: Use[ThisDevice],
    remarks: Use[Remarks],
    match_id: str,
    seat: Annotated[Seat, Form()],
) -> Response:
    """If one of this device's own players has that seat, there is nobody to ask."""
    match = await watching.read(match_id)
    everyone = await this_device.everyone(visitor)
    if here := next((each for each in everyone if match.seat_of(each.player.id) is seat), None):
        await this_device.hand_over(visitor, here)
        return answers.redirect(visitor.client, f"/m/{match_id}")
    await remarks.ask_for_seat(match_id, seat)
    return answers.redirect(visitor.client, f"/m/{match_id}/lost-seat?seat={seat}")


@router.get("/m/{match_id}/lost-seat")
async def asked_for_seat(
    visitor: CurrentVisitor, watching: Use[Watching], match_id: str, seat: Seat | None = None
) -> Response:
    match = await watching.read(match_id)
    if seat is None or match.seat_of(visitor.player_id):
        return answers.redirect(visitor.client, f"/m/{match.id}")
    require_shareable(match)
    return answers.page(
        visitor.client,
        "matches/links/asked.html",
        match=match,
        names=names_in(match, visitor.client.renderer.say),
        seat=seat,
    )
