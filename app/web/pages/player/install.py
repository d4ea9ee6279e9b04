"""Adding the app to an iPhone's home screen, where it has cookies of its own, and carrying the player there.

The page's manifest names no start address, so the app opens at the page's own, which ends in a device link.
"""

import secrets
from typing import Annotated

from fastapi import Form
from starlette.responses import Response

from app.players.links import DEVICE_LINK_MINUTES, link_secret
from app.text.refusals import NotFound
from app.web.http import answers, limits
from app.web.http.routing import Router
from app.web.http.visit import Visitor

router = Router(include_in_schema=False)


@router.get("/install")
async def about_installing(visit: Visitor) -> Response:
    if visit.device is None:
        return answers.redirect(visit, "/")
    return answers.page(visit, "player/install.html", profile=await visit.profile())


@router.post("/install")
async def get_ready(visit: Visitor, key: Annotated[str, Form()] = "") -> Response:
    visit.limit_player(limits.CHORES)
    nonce = secrets.token_hex(8)
    secret = link_secret(visit.known_device(), nonce)
    async with visit.proving(key) as proof:
        await visit.uses.private_links.make_device_link(proof, secret)
    return answers.redirect(visit, f"/home-screen?n={nonce}#{secret}")


@router.get("/home-screen")
async def open_app(visit: Visitor, n: str = "") -> Response:
    """In the browser, the steps. In the app, the link the first time, and the home page ever after."""
    if visit.device is None:
        return answers.page(visit, "links/open.html", back="/sign-in")
    try:
        await visit.uses.private_links.look_up(link_secret(visit.device, n))
    except NotFound:
        return answers.redirect(visit, "/#")
    return answers.page(visit, "player/install_steps.html", minutes=DEVICE_LINK_MINUTES)
