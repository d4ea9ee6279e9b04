"""The fresh link that a shared server's host sends to a friend. Its secret follows a `#`, as in any private link."""

import secrets

from starlette.responses import Response

from app.admin.return_links import ReturnLinks, require_not_its_maker
from app.core.refusals import NotFound
from app.core.system import new_secret
from app.matches.seat_links import SEAT_LINK_HOURS, SeatLinks
from app.matches.views.names import names_in
from app.matches.watching import Watching
from app.players.links import link_secret
from app.players.this_device import ThisDevice
from app.players.visitor import CurrentDevice, CurrentVisitor
from app.web import answers
from app.web.addresses import link_to, qr_code
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.limits import CHORES, WRONG_GUESSES
from app.web.routing import open_to_outsiders, page_router

router = page_router("/m/{match_id}")


@router.post("/fresh-link", dependencies=[limit(CHORES)])
async def make_link(
    client: CurrentClient,
    device: CurrentDevice,
    return_links: Use[ReturnLinks],
    seat_links: Use[SeatLinks],
    match_id: str,
) -> Response:
    """A friend who has more to lose gets a link to this one seat."""
    nonce = secrets.token_hex(8)
    secret = link_secret(device, nonce)
    if client.is_host and await return_links.make(match_id, device.player, secret):
        return answers.redirect(client, f"/m/{match_id}/fresh-link?n={nonce}")
    await seat_links.make(match_id, device.player, secret)
    return answers.redirect(client, f"/link/made?n={nonce}")


@router.get("/fresh-link")
async def show_link(
    visitor: CurrentVisitor, return_links: Use[ReturnLinks], watching: Use[Watching], match_id: str, n: str = ""
) -> Response:
    client, match = visitor.client, await watching.read(match_id)
    try:
        link, _ = await return_links.look_up(match.id, link_secret(visitor.device_or_newcomer(), n))
    except NotFound:  # most likely the friend has used it
        return answers.redirect(client, f"/m/{match.id}")
    invite, client.holds_secret = link_to(client, f"/m/{match.id}/return#{link.secret}"), True
    return answers.page(
        client,
        "admin/fresh_link.html",
        match=match,
        name=names_in(match, client.renderer.say)[link.seat],
        invite=invite,
        qr=qr_code(invite.url),
        hours=SEAT_LINK_HOURS,
    )


@router.get("/return")
@open_to_outsiders
async def open_link(client: CurrentClient, match_id: str) -> Response:
    """It tells an outsider nothing, not even whether there is such a match."""
    return answers.page(client, "admin/return.html", match_id=match_id)


@router.post("/return", dependencies=[limit(WRONG_GUESSES)])
@open_to_outsiders
async def use_link(
    visitor: CurrentVisitor,
    return_links: Use[ReturnLinks],
    watching: Use[Watching],
    this_device: Use[ThisDevice],
    match_id: str,
    link: Text = "",
) -> Response:
    try:
        found, friend = await return_links.look_up(match_id, link)
    except NotFound:
        if visitor.device is None or not (await watching.read(match_id)).seat_of(visitor.player_id):
            raise
        visitor.become(visitor.device)  # a second tap, or the same link opened again
    else:
        require_not_its_maker(found, visitor.player)
        if visitor.player != friend:
            await this_device.require_may_hand_over(visitor, friend)
            token = new_secret() if visitor.device else visitor.device_or_newcomer().token
            await this_device.hand_over(visitor, await return_links.use(found, friend, token))
    return answers.redirect(visitor.client, f"/m/{match_id}")
