"""Who a request from a class's device is from, and which pages that device may open."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from starlette.requests import HTTPConnection

from app.core.db.readers import ReadLane
from app.core.db.store import Store
from app.core.system import is_id
from app.matches.api import routes as match_api
from app.matches.model.seats import not_a_player
from app.matches.pages import actions, page, socket, together
from app.matches.watching import Watching
from app.players.pages import devices, keys, settings
from app.players.visitor import TabletVisitors, Visitor
from app.tablets.sitting import Sitting, stand_in
from app.tablets.snapshot import Tablet
from app.tournaments.queries import pairing_played_at
from app.web.client import Client
from app.web.errors import Detour
from app.web.routing import is_marked

Endpoint = TypeVar("Endpoint", bound=Callable[..., Any])

_AT_THE_BOARD = {
    *(page.show, socket.follow, actions.act, actions.draft, actions.go_on),
    *(match_api.act, match_api.get_match, match_api.follow_match, match_api.get_presence),
}
"""The routes in which a tablet acts for two."""
_CHANGING_PLAYER = {settings.who_is_playing, keys.ask_for_key, keys.sign_in, devices.ask_to_sign_out}
"""A tablet has its names and "I'm done" instead. A key that was typed there would stay in its browser."""


def open_on_tablets(endpoint: Endpoint) -> Endpoint:
    """Marks a page that a class's device may open while nobody is signed in on it."""
    setattr(endpoint, open_on_tablets.__name__, True)
    return endpoint


def finds_the_tablet_itself(endpoint: Endpoint) -> Endpoint:
    """Marks a route that shows nothing and acts for nobody, and is asked too often to read the tablet each time."""
    setattr(endpoint, finds_the_tablet_itself.__name__, True)
    return endpoint


def tablet_of(visitor: Visitor) -> Tablet | None:
    return cast(Tablet | None, visitor.tablet)


class Recogniser(TabletVisitors):
    def __init__(self, store: Store, sitting: Sitting, watching: Watching) -> None:
        self._store, self._sitting, self._watching = store, sitting, watching

    async def recognise(self, visitor: Visitor, token: str) -> None:
        if is_marked(visitor.client.request, finds_the_tablet_itself):
            return
        if visitor.bearer is not None and visitor.device:
            await self._sitting.keep_signed_in(visitor.device)
            return
        tablet = await self._sitting.find(token)
        if tablet is None or tablet.word:
            return
        visitor.tablet, visitor.partner = tablet, None
        if visitor.device and visitor.device.hash not in tablet.pupils:
            visitor.device = None
        request = visitor.client.request
        if request.scope.get("endpoint") in _AT_THE_BOARD and is_id(match_id := request.path_params["match_id"]):
            await (self._side_by_side if visitor.device else self._at_the_table)(visitor, tablet, match_id)

    async def _side_by_side(self, visitor: Visitor, tablet: Tablet, match_id: str) -> None:
        others = [each.id for each in tablet.pupils.values() if each.id != visitor.player_id]
        match = await self._watching.read(match_id) if others else None
        if match and match.terms.group and (seat := match.seat_of(visitor.player_id)):
            visitor.partner = next((stand_in(each) for each in others if match.seat_of(each) is seat.other), None)

    async def _at_the_table(self, visitor: Visitor, tablet: Tablet, match_id: str) -> None:
        """A page waits until both have tapped Ready. A program need not."""
        pairing = None
        if tablet.table and (visitor.bearer is not None or tablet.playing == match_id):
            pairing = await self._store.read_in(
                ReadLane.LOOKUPS, pairing_played_at, tablet.group_id, tablet.table, match_id
            )
        if pairing and pairing.pink_id:
            visitor.device, visitor.partner = stand_in(pairing.orange_id), stand_in(pairing.pink_id)
        elif visitor.bearer is not None and visitor.client.request.scope["method"] == "POST":
            raise not_a_player()


async def keep_to_the_class(request: HTTPConnection) -> None:
    """Runs before every route. With nobody signed in, or a pair called to its table, a tablet shows only its own page.

    So Back shows nothing of the last child, and nobody can become any other player on it.
    """
    client = Client.of(request)
    visitor = Visitor.of(client)
    tablet = tablet_of(visitor)
    if tablet is None or client.for_api or is_marked(request, open_on_tablets):
        return
    if request.scope["endpoint"] is settings.prefer:  # the language
        return
    if visitor.device is None or (visitor.device.token and tablet.called):
        raise Detour("/tablet")
    if request.scope["endpoint"] in _CHANGING_PLAYER:
        raise Detour("/tablet")
    if request.scope["endpoint"] is together.ask:
        raise Detour("/tablet/names")
    if visitor.device.token:
        await client.site.services[Sitting].keep_signed_in(visitor.device)
