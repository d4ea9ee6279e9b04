"""The pages of those who are kept out: a private site's door, and what a blocked player is told."""

from typing import Annotated

from fastapi import Form
from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.web.http import answers, private_site
from app.web.http.addresses import own_path
from app.web.http.blocking import ShutOut
from app.web.http.errors import refuse
from app.web.http.routing import Router
from app.web.http.visit import Visit, Visitor

router = Router(include_in_schema=False)

Text = Annotated[str, Form()]


@router.get("/enter")
async def ask_for_passphrase(visit: Visitor, then: str = "/") -> Response:
    if await private_site.is_inside(visit):
        return answers.redirect(visit, own_path(then))
    return answers.page(visit, "door/enter.html", then=own_path(then))


@router.post("/enter")
async def enter(visit: Visitor, key: Text = "", then: Text = "/") -> Response:
    """The field is called `key` because one of that name is never kept with a refused form."""
    if visit.site.settings.passphrase:
        async with visit.guessing():
            visit.uses.door.check(key)
        await private_site.give_pass(visit)
    return answers.redirect(visit, own_path(then))


@router.get("/blocked")
async def say_blocked(visit: Visitor) -> Response:
    if not (visit.device and visit.device.blocked):
        return answers.redirect(visit, "/")
    name = await visit.uses.names.usual(visit.player)
    return answers.page(visit, "door/blocked.html", 403, name=name, contact=visit.site.settings.contact)


async def send_to_blocked(request: HTTPConnection, _: Exception) -> Response:
    visit = Visit(request)
    return refuse(request, ShutOut()) if visit.for_api else answers.redirect(visit, "/blocked")
