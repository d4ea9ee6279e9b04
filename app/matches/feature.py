"""How matches join the application."""

from app.core.jobs import Background
from app.core.services import Services
from app.matches.api import routes
from app.matches.cache import CHECK_SECONDS, MatchCache
from app.matches.challenges import api as challenge_api
from app.matches.challenges import pages as challenge_pages
from app.matches.challenges.people import keep_acquaintances
from app.matches.pages import actions, invitation, links, page, socket, together
from app.matches.queries import matches
from app.matches.remarks import REACTIONS
from app.matches.timekeeper import Timekeeper
from app.matches.views.names import why_given_up, why_ruled
from app.matches.writer import MatchWriter
from app.players.queries import players
from app.web.feature import Feature

players.renamed.add(matches.rename_seats)


def _connect(services: Services) -> None:
    services[MatchWriter].before_commit(keep_acquaintances)


def _start(services: Services) -> None:
    services[Background].every(CHECK_SECONDS, services[MatchCache].check_watched)
    services[Timekeeper].start()


MATCHES = Feature(
    routers=[
        routes.moves,
        actions.moves,
        routes.router,
        socket.router,
        page.router,
        invitation.router,
        actions.router,
        together.router,
        links.router,
        challenge_pages.router,
        challenge_api.router,
    ],
    template_globals={"reactions": REACTIONS, "why_given_up": why_given_up, "why_ruled": why_ruled},
    connect=_connect,
    start=_start,
)
