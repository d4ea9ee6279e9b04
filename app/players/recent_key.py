"""A leader's browser may be left within reach of a class, so their dangerous pages ask for the key."""

from starlette.requests import HTTPConnection

from app.players.profiles import Profiles
from app.players.visitor import Visitor
from app.web.addresses import with_query
from app.web.client import Client
from app.web.errors import Detour
from app.web.forms import page_to_return_to


async def key_recently_typed(request: HTTPConnection) -> None:
    """Sends a leader to type their key, or to get their first, and then back to the page or to the form's page."""
    client = Client.of(request)
    device = Visitor.of(client).device
    if device is None or not device.leads:
        return
    profile = await client.site.services[Profiles].at(device)
    if not profile.key_just_typed:
        then = await page_to_return_to(client) if request.scope["method"] == "POST" else client.here
        raise Detour(with_query("/key/check" if profile.has_key else "/key", then=then))
