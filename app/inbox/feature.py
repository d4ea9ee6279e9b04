"""How the inbox joins the application."""

from app.core.jobs import Background
from app.core.services import Services
from app.inbox import api, queries
from app.inbox.inbox import REREAD_SECONDS, Inbox
from app.inbox.notifier import Notifier
from app.inbox.push import queries as push_queries
from app.inbox.push.sender import ROUND_SECONDS, PushSender
from app.inbox.push.subscriptions import Subscriptions
from app.matches.challenges.challenges import challenges_stopped
from app.matches.remarks import Remarks
from app.matches.watching import Inboxes
from app.matches.writer import MatchWriter
from app.players.devices import Pushes, devices_set_aside
from app.web.feature import Feature

challenges_stopped.add(queries.withdraw_rematches)
devices_set_aside.add(push_queries.unsubscribe)


def _connect(services: Services) -> None:
    services[Inboxes] = services[Inbox]
    services[Pushes] = services[Subscriptions]
    services[Notifier].follow(services[MatchWriter], services[Remarks])


def _start(services: Services) -> None:
    services[Background].every(REREAD_SECONDS, services[Inbox].reread_watched)
    services[Background].start("push key", services[Subscriptions].server_key)
    services[Background].every(ROUND_SECONDS, services[PushSender].send_due)


INBOX = Feature(
    routers=[api.router],
    connect=_connect,
    start=_start,
)
