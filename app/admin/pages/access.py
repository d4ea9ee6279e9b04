"""The pages of those who are kept out: a private site's door, and what a blocked player is told."""

from typing import Annotated

from fastapi import Form, Request
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response

from app.admin import private_site
from app.players.blocked import ShutOut
from app.web import answers
from app.web.addresses import own_path
from app.web.errors import refuse
from app.web.routing import Router
from app.web.visit import Visit, Visitor

router = Router(include_in_schema=False)

Text = Annotated[str, Form()]


@router.get("/enter")
async def ask_for_passphrase(visit: Visitor, then: str = "/") -> Response:
    if await private_site.is_inside(visit):
        return answers.redirect(visit, own_path(then))
    return answers.page(visit, "admin/enter.html", then=own_path(then))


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
    return answers.page(visit, "admin/blocked.html", 403, name=name, contact=visit.site.settings.contact)


async def send_to_blocked(request: HTTPConnection, _: Exception) -> Response:
    visit = Visit(request)
    return refuse(request, ShutOut()) if visit.for_api else answers.redirect(visit, "/blocked")


@router.get("/healthz")
async def health(request: Request) -> Response:
    await Visit(request).uses.vitals.require_database()
    return JSONResponse({"status": "ok"})
