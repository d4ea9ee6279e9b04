"""A leader's browser may be left within reach of a class, so their dangerous actions ask for the key.

A program is not asked: it sends its token as a bearer, and no pupil sits at it.
"""

from starlette.requests import HTTPConnection

from app.players.keys import KeyNeeded
from app.players.managed import Managed
from app.players.profiles import Profiles
from app.players.visitor import CurrentVisitor, Visitor
from app.web.addresses import with_query
from app.web.client import Client
from app.web.errors import Detour
from app.web.forms import page_to_return_to


async def key_recently_typed(request: HTTPConnection) -> None:
    """Sends a leader to type their key, or to get their first, and then back to the page or to the form's page."""
    client = Client.of(request)
    visitor = Visitor.of(client)
    if not (visitor.device and visitor.device.leads and visitor.in_a_browser):
        return
    profile = await client.site.services[Profiles].at(visitor.device)
    if profile.key_just_typed:
        return
    if client.for_api:
        raise KeyNeeded
    then = await page_to_return_to(client) if request.scope["method"] == "POST" else client.here
    raise Detour(with_query("/key/check" if profile.has_key else "/key", then=then))


async def key_if_there_is_one(visitor: CurrentVisitor) -> None:
    """For a change that a child could make in spite. A leader with no key yet is not sent to get one for it."""
    if visitor.device and visitor.device.has_key:
        await key_recently_typed(visitor.client.request)


async def owner_only(visitor: CurrentVisitor) -> None:
    """For a route that shows or hands out a player's own data, which the next child at that browser must not get."""
    if visitor.device and visitor.device.pupil and visitor.in_a_browser:
        raise Managed
    await key_if_there_is_one(visitor)
