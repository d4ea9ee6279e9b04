"""A group's match in which a pupil has a seat does not exist for anyone outside the group."""

from sqlmodel import Session
from starlette.exceptions import WebSocketException
from starlette.requests import HTTPConnection
from starlette.websockets import WebSocket

from app.core.db.readers import ReadLane
from app.core.db.store import Store
from app.core.live.hub import Hub, News
from app.core.live.topics import TopicKind, match_topic
from app.core.refusals import NotFound, Unidentified
from app.core.system import is_id
from app.groups import access
from app.groups.queries import groups, pupil_names
from app.inbox.inbox import Inbox
from app.matches.cache import MatchCache, no_such_match
from app.matches.tables import SeatRow
from app.players.device import Device
from app.players.visitor import Visitor
from app.web.client import Client

LEFT = "left a group"
"""What is announced of a player who may no longer watch a group's matches."""
_RELOAD = 4404


class MatchPrivacy:
    def __init__(self, store: Store, hub: Hub, cache: MatchCache, inbox: Inbox) -> None:
        self._store, self._hub, self._cache, self._inbox = store, hub, cache, inbox
        hub.subscribe(TopicKind.PLAYER, self._player_changed)

    async def require_visible(self, client: Client, match_id: str) -> None:
        """A match in no group, and a move, cost no query once the match is cached."""
        visitor, match = Visitor.of(client), self._cache.at_hand(match_id)
        if match and match.terms.group is None:
            return
        if not visitor.identified:  # a socket
            await visitor.identify()
        if match and match.state.open and not match.state.paused and match.seat_of(visitor.player_id):
            return
        may_be_a_move = client.request.scope.get("method") == "POST"
        lane = ReadLane.LOOKUPS if may_be_a_move else ReadLane.ASKED
        if is_id(match_id) and await self._store.read_in(lane, _is_hidden, match_id, visitor.device):
            if visitor.player:  # or the result of someone who has left would wait in their inbox for ever
                await self._inbox.mark_seen(await self._cache.read(match_id), visitor.player)
            raise no_such_match()

    def _player_changed(self, player_id: str, news: News) -> None:
        """Their streams of groups' matches end. Connecting again tells whether they may still watch."""
        for match_id in self._hub.watched(TopicKind.MATCH) if news == [LEFT] else ():
            match, channel = self._cache.at_hand(match_id), self._hub.channel(match_topic(match_id))
            if match and match.terms.group and channel:
                for watcher in [each for each in channel.watchers if each.player_id == player_id]:
                    watcher.close()


def _is_hidden(session: Session, match_id: str, device: Device | None) -> bool:
    """Whether a group keeps the match from this visitor. A pupil who has been moved keeps their own matches."""
    group_id = pupil_names.group_to_hide_in(session, match_id)
    if group_id is None:
        return False
    group, role = groups.find(session, group_id), access.role_in(session, group_id, device.player if device else None)
    if group and group.erase_after_ms is None and (group.public or role in access.INSIDE):
        return False
    return not (device and device.pupil and session.get(SeatRow, (match_id, device.player.id)))


async def hide_pupils_matches(request: HTTPConnection) -> None:
    """Runs before every feature's routes, so that a new route with a `match_id` needs nothing of its own."""
    if (match_id := request.path_params.get("match_id")) is None:
        return
    client = Client.of(request)
    try:
        await client.site.services[MatchPrivacy].require_visible(client, match_id)
    except (NotFound, Unidentified):
        if not isinstance(request, WebSocket):
            raise
        await request.accept()  # a page cannot read why a handshake failed
        raise WebSocketException(_RELOAD) from None
