"""The pages of those who are kept out: a private site's entrance, and what a blocked player is told."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from app.admin.private_site import SiteAccess
from app.players.names import Names
from app.players.visitor import CurrentVisitor, VisitorBlocked
from app.web import answers
from app.web.addresses import own_path
from app.web.client import Client
from app.web.dependencies import CurrentClient, Text, Use, limit
from app.web.errors import refuse
from app.web.limits import WRONG_GUESSES
from app.web.routing import open_to_blocked, open_to_outsiders, page_router

router = page_router()


@router.get("/enter")
@open_to_outsiders
@open_to_blocked
async def ask_for_passphrase(visitor: CurrentVisitor, access: Use[SiteAccess], then: str = "/") -> Response:
    if await access.is_inside(visitor):
        return answers.redirect(visitor.client, own_path(then))
    return answers.page(visitor.client, "admin/enter.html", then=own_path(then))


@router.post("/enter", dependencies=[limit(WRONG_GUESSES)])
@open_to_outsiders
@open_to_blocked
async def enter(client: CurrentClient, access: Use[SiteAccess], key: Text = "", then: Text = "/") -> Response:
    """The field is called `key` because one of that name is never kept with a refused form."""
    await access.let_in(client, key)
    return answers.redirect(client, own_path(then))


@router.get("/blocked")
@open_to_blocked
async def say_blocked(client: CurrentClient, visitor: CurrentVisitor, names: Use[Names]) -> Response:
    if not visitor.blocked:
        return answers.redirect(client, "/")
    name = await names.usual(visitor.player)
    return answers.page(client, "admin/blocked.html", 403, name=name, contact=client.site.settings.contact)


async def send_to_blocked(request: HTTPConnection, _: Exception) -> Response:
    client = Client.of(request)
    return refuse(request, VisitorBlocked()) if client.for_api else answers.redirect(client, "/blocked")
